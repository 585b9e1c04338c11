#include "backtrack/problems/salesman/assigned_tour.hpp"

#include <algorithm>
#include <stdexcept>

#include "backtrack/problems/salesman/addresses.hpp"

namespace backtrack::salesman {

AssignedTour::AssignedTour(Distances distances, const FixedEdges& fixed)
    : distances_(std::move(distances)), address_of_(distances_.size()) {
    validate(distances_);
    validate(fixed, distances_.size());
    if (distances_.size() > PlaceSet::capacity || (!fixed.pairs.empty() && !fixed.are_directed)) {
        throw std::invalid_argument(
            "it takes at most 256 cities, and no fixed edges or ends unless distances have directions");
    }
    addresses_ = find_addresses(distances_, fixed);
    const PlaceSet all = PlaceSet::range(0, static_cast<int>(addresses_.size()));
    root_ = {std::vector(distances_.size(), all), Assignment(distances_.size())};
    for (int address = 0; address < std::ssize(addresses_); ++address) {
        std::ranges::for_each(addresses_[address], [&](int city) { address_of_[city] = address; });
        root_.allowed[addresses_[address].front()] = addresses_.size() > 1 ? all.without(address) : all;
    }
    for (const auto& [from, to] : fixed.pairs) {
        root_.allowed[from] = PlaceSet::range(address_of_[to], address_of_[to] + 1);
    }
    complete(root_);
}

/// Replaces the successors that are no longer allowed. False if that cannot be done.
bool AssignedTour::complete(State& s) const {
    const auto distance = [&](int from, int to) -> Length {
        const std::vector<int>& address = addresses_[address_of_[to]];
        return !s.allowed[from].contains(address_of_[to]) ? Assignment::forbidden
               : from == to                               ? distances_[address.front()][address.back()]
                                                          : distances_[from][to];
    };
    std::vector<int>& successors = s.assignment.successors;
    std::vector<int> predecessors(successors.size(), -1);
    for (int city = 0; city < distances_.size(); ++city) {
        if (successors[city] >= 0 && distance(city, successors[city]) != Assignment::forbidden) {
            predecessors[successors[city]] = city;
        } else {
            successors[city] = -1;
        }
    }
    for (int city = 0; city < distances_.size(); ++city) {
        if (successors[city] < 0) {
            s.assignment.augment(distance, city, predecessors);
        }
    }
    s.length = 0;
    for (int city = 0; city < distances_.size(); ++city) {
        s.length += distance(city, successors[city]);
    }

    // Of the groups of addresses that are connected, the smallest has the fewest moves.
    s.cut_off = {};
    PlaceSet seen;
    for (int first = 0; first < std::ssize(addresses_); ++first) {
        PlaceSet group;
        for (std::vector<int> open{first}; !open.empty();) {
            const int address = open.back();
            open.pop_back();
            if (!seen.contains(address)) {
                seen.insert(address);
                group.insert(address);
                std::ranges::for_each(addresses_[address],
                                      [&](int city) { open.push_back(address_of_[successors[city]]); });
            }
        }
        if (!group.empty() && group.size() < (s.cut_off.empty() ? std::ssize(addresses_) : s.cut_off.size())) {
            s.cut_off = group;
        }
    }
    return s.length < Assignment::forbidden;
}

std::vector<int> AssignedTour::moves(const State& s) const {
    std::vector<int> cities;
    s.cut_off.for_each([&](int address) {
        for (const int city : addresses_[address]) {
            // Another city serves as well if it has the same ways out, and no other that this one lacks.
            const auto serves = [&](int other) {
                const PlaceSet& own = s.allowed[city];
                const PlaceSet& others = s.allowed[other];
                return (own | s.cut_off) == (others | s.cut_off) && (own | others) == own &&
                       (own != others || other < city);
            };
            if ((s.allowed[city] | s.cut_off) != s.cut_off && std::ranges::none_of(addresses_[address], serves)) {
                cities.push_back(city);
            }
        }
    });
    return cities;
}

std::optional<AssignedTour::State> AssignedTour::child(const State& s, int city) const {
    State next = s;
    s.cut_off.for_each([&](int address) {
        next.allowed[city] = next.allowed[city].without(address);
        for (const int earlier :
             address < address_of_[city] ? std::span(addresses_[address]) : std::span<const int>()) {
            next.allowed[earlier] = next.allowed[earlier] & s.cut_off;
        }
    });
    return complete(next) ? std::optional(std::move(next)) : std::nullopt;
}

// Hierholzer's method finds a round that uses each step between two addresses.
std::vector<int> AssignedTour::tour(const State& s) const {
    std::vector<std::vector<int>> steps(addresses_.size());
    for (int city = 0; city < distances_.size(); ++city) {
        if (const int next = address_of_[s.assignment.successors[city]]; next != address_of_[city]) {
            steps[address_of_[city]].push_back(next);
        }
    }
    std::vector<int> visits;
    for (std::vector<int> path{0}; !path.empty();) {
        if (std::vector<int>& left = steps[path.back()]; left.empty()) {
            visits.push_back(path.back());
            path.pop_back();
        } else {
            path.push_back(left.back());
            left.pop_back();
        }
    }
    std::ranges::reverse(visits);
    visits.resize(std::max<std::size_t>(visits.size() - 1, 1));
    return cities_along(visits, addresses_);
}

bool suits_assignments(const Distances& distances, const FixedEdges& fixed) {
    const int size = distances.size();
    if (size > PlaceSet::capacity || (!fixed.pairs.empty() && !fixed.are_directed) || is_symmetric(distances) ||
        std::ssize(find_addresses(distances, fixed)) == size) {
        return false;
    }
    constexpr int work_of_trial = 20'000'000;  // a node takes about the square of the size
    const auto trial = assigned_tours(AssignedTour(distances, fixed)).node_limit(work_of_trial / (size * size + 1000));
    return trial.minimize(assigned_length, assigned_length).status() == Status::complete;
}

}  // namespace backtrack::salesman
