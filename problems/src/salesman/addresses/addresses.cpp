#include "backtrack/problems/salesman/addresses.hpp"

#include <algorithm>

namespace backtrack::salesman {

namespace {

bool are_alike(const Distances& distances, int first, int second) {
    const std::int32_t between = distances[first][second];
    for (int other = 0; other < distances.size(); ++other) {
        if (other != first && other != second &&
            (distances[first][other] != distances[second][other] ||
             distances[other][first] != distances[other][second] ||
             std::min(distances[first][other], distances[other][first]) < between)) {
            return false;
        }
    }
    return distances[second][first] == between;
}

}  // namespace

std::vector<std::vector<int>> find_addresses(const Distances& distances, const FixedEdges& fixed) {
    std::vector<std::vector<int>> addresses;
    for (int city = 0; city < distances.size(); ++city) {
        const auto shared = std::ranges::find_if(addresses, [&](const std::vector<int>& address) {
            return are_alike(distances, address.front(), city) && !fixed.touches(city) &&
                   !fixed.touches(address.front());
        });
        (shared != addresses.end() ? *shared : addresses.emplace_back()).push_back(city);
    }
    return addresses;
}

MergedAddresses::MergedAddresses(const Distances& distances, const FixedEdges& fixed, const GivesUp& gives_up)
    : members_(find_addresses(distances, fixed)) {
    if (members_.size() < 3 || members_.size() > max_size) {
        members_.clear();
        for (int city = 0; city < distances.size(); ++city) {
            members_.push_back({city});
        }
    }
    for (bool is_settled = false; !is_settled;) {
        FixedEdges own = fixed;
        for (auto& [from, to] : own.pairs) {
            for (int* city : {&from, &to}) {
                *city = static_cast<int>(std::ranges::find(members_, std::vector{*city}) - members_.begin());
            }
        }
        const Distances ways = shortest_ways(distances, own, gives_up);
        const std::vector<int> tour = quick_tour(ways, gives_up, own);
        heed(gives_up);  // then the tour is not the one that a checkpoint's tree starts from
        model_.emplace(ways, tour, gives_up, own);
        is_settled = !split_crowded(tour);
    }
}

// Floyd and Warshall's method. A city that is passed through is not visited beside another of its address.
Distances MergedAddresses::shortest_ways(const Distances& distances, const FixedEdges& fixed, const GivesUp& gives_up) {
    const auto size = static_cast<int>(members_.size());
    Distances ways(size);
    const auto direct = [&](int from, int to) { return distances[original(from)][original(to)]; };
    for (int from = 0; from < size; ++from) {
        for (int to = 0; to < size; ++to) {
            ways[from][to] = direct(from, to);
        }
    }
    via_ = SquareMatrix<int>(size, -1);
    added_length_ = 0;
    for (int stop = 0; stop < size; ++stop) {
        if (members_[stop].size() == 1) {
            continue;
        }
        heed(gives_up);
        const Length within = distances[members_[stop][0]][members_[stop][1]];
        added_length_ += within * (std::ssize(members_[stop]) - 1);
        for (int from = 0; from < size; ++from) {
            for (int to = 0; to < size; ++to) {
                const Length through = Length{ways[from][stop]} + ways[stop][to] - within;
                if (through < ways[from][to] && from != stop && to != stop) {
                    ways[from][to] = static_cast<std::int32_t>(through);
                    via_[from][to] = stop;
                }
            }
        }
    }
    for (const auto& [first, second] : fixed.pairs) {
        for (const auto& [from, to] :
             {std::pair(first, second), fixed.are_directed ? std::pair(first, second) : std::pair(second, first)}) {
            ways[from][to] = direct(from, to);
            via_[from][to] = -1;
        }
    }
    return ways;
}

void MergedAddresses::add_stops(int from, int to, std::vector<int>& stops) const {
    if (const int stop = via_[from][to]; stop >= 0) {
        add_stops(from, stop, stops);
        stops.push_back(stop);
        add_stops(stop, to, stops);
    }
}

/// False if no address has too few cities for the ways through it.
bool MergedAddresses::split_crowded(const std::vector<int>& known_tour) {
    std::vector<int> on_known;
    for (std::size_t step = 0; step < known_tour.size(); ++step) {
        add_stops(known_tour[step], known_tour[(step + 1) % known_tour.size()], on_known);
    }
    std::vector<int> on_others;
    for (const auto& [from, to] : model_->open_pairs()) {
        add_stops(from, to, on_others);
    }
    const std::size_t size = members_.size();
    for (std::size_t address = 0; address < size; ++address) {
        const auto visits = 1 + std::max(std::ranges::count(on_known, address), std::ranges::count(on_others, address));
        if (visits > std::ssize(members_[address])) {
            for (; members_[address].size() > 1; members_[address].pop_back()) {
                members_.push_back({members_[address].back()});
            }
        }
    }
    return members_.size() > size;
}

std::vector<int> MergedAddresses::expand(const std::vector<int>& tour) const {
    std::vector<int> visits;
    for (std::size_t step = 0; step < tour.size(); ++step) {
        visits.push_back(tour[step]);
        add_stops(tour[step], tour[(step + 1) % tour.size()], visits);
    }
    return cities_along(visits, members_);
}

std::vector<int> cities_along(const std::vector<int>& visits, const std::vector<std::vector<int>>& addresses) {
    std::vector<std::size_t> visits_left(addresses.size());
    std::ranges::for_each(visits, [&](int address) { ++visits_left[address]; });
    std::vector<std::size_t> taken(addresses.size());
    std::vector<int> tour;
    for (const int address : visits) {
        // Each later visit is left one city.
        for (--visits_left[address]; taken[address] + visits_left[address] < addresses[address].size();) {
            tour.push_back(addresses[address][taken[address]++]);
        }
    }
    return tour;
}

}  // namespace backtrack::salesman
