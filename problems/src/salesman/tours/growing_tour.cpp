#include "backtrack/problems/salesman/growing_tour.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>

namespace backtrack::salesman {

GrowingTour::GrowingTour(Distances distances, FixedEdges fixed)
    : distances_(std::move(distances)), fixed_(std::move(fixed)) {
    validate(distances_);
    validate(fixed_, distances_.size());
    if (distances_.size() > PlaceSet::capacity) {
        throw std::invalid_argument("a growing tour has at most 256 cities");
    }
}

PlaceSet GrowingTour::next_cities(const State& s) const {
    PlaceSet allowed;
    s.unvisited.for_each([&](int next) {
        const PlaceSet left = s.unvisited.without(next);
        // Whether the tour can go from one city to the other: by this step, or by a later one.
        const auto can_go = [&](int from, int to) {
            return (from == s.city && to == next) ||
                   (s.unvisited.contains(from) && (left.contains(to) || (to == 0 && (from != next || left.empty()))));
        };
        const auto keeps = [&](const std::pair<int, int>& pair) {
            const auto [from, to] = pair;
            const bool is_done = !s.unvisited.contains(from) && !s.unvisited.contains(to);
            return is_done || can_go(from, to) || (!fixed_.are_directed && can_go(to, from));
        };
        if (std::ranges::all_of(fixed_.pairs, keeps)) {
            allowed.insert(next);
        }
    });
    return allowed;
}

Length GrowingTour::spanning_tree_bound(const State& s) const {
    if (is_solution(s)) {
        return s.length;
    }
    struct Outside {
        int city;
        Length distance;  ///< from the tree
    };
    constexpr Length far = std::numeric_limits<Length>::max();
    std::array<Outside, PlaceSet::capacity> outside;
    std::size_t count = 0;
    Length entering = far;
    Length leaving = far;
    s.unvisited.for_each([&](int city) {
        outside[count++] = {city, far};
        entering = std::min(entering, distance(s.city, city));
        leaving = std::min(leaving, distance(city, 0));
    });

    // Prim's method, with the shorter direction of each edge.
    Length tree = 0;
    for (int added = outside[--count].city; count > 0;) {
        std::size_t nearest = 0;
        for (std::size_t index = 0; index < count; ++index) {
            Outside& each = outside[index];
            each.distance = std::min({each.distance, distance(added, each.city), distance(each.city, added)});
            nearest = each.distance < outside[nearest].distance ? index : nearest;
        }
        tree += outside[nearest].distance;
        added = outside[nearest].city;
        outside[nearest] = outside[--count];
    }
    return s.length + entering + tree + leaving;
}

}  // namespace backtrack::salesman
