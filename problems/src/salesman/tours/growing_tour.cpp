#include "backtrack/problems/salesman/growing_tour.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>

namespace backtrack::salesman {

GrowingTour::GrowingTour(Distances distances) : distances_(std::move(distances)) {
    validate(distances_);
    if (distances_.size() > PlaceSet::capacity) {
        throw std::invalid_argument("a growing tour has at most 256 cities");
    }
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
