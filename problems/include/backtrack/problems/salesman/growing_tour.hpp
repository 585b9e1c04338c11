#pragma once

#include <utility>

#include "backtrack/backtrack.hpp"
#include "backtrack/problems/salesman/cities.hpp"
#include "backtrack/problems/salesman/place_set.hpp"

namespace backtrack::salesman {

/// A tour that grows from city 0, for up to 256 cities. A move is the next city; the last one includes the way back.
class GrowingTour {
public:
    using Move = int;

    struct State {
        PlaceSet unvisited;
        int city;
        Length length;
    };

    explicit GrowingTour(Distances distances, FixedEdges fixed = {});

    State root() const { return {PlaceSet::range(1, distances_.size()), 0, 0}; }
    bool is_solution(const State& s) const { return s.unvisited.empty(); }
    void for_each_move(const State& s, auto&& yield) const {
        (fixed_.pairs.empty() ? s.unvisited : next_cities(s)).for_each(yield);
    }

    State child(const State& s, int next) const {
        const PlaceSet unvisited = s.unvisited.without(next);
        return {unvisited, next, s.length + distance(s.city, next) + (unvisited.empty() ? distance(next, 0) : 0)};
    }

    Length distance(int from, int to) const { return distances_[from][to]; }

    /// A bound on every tour that begins so: the rest enters the unvisited cities, spans them, and leaves for city 0.
    Length spanning_tree_bound(const State& s) const;

private:
    /// The unvisited cities that the fixed edges allow.
    PlaceSet next_cities(const State& s) const;

    Distances distances_;
    FixedEdges fixed_;
};

/// The cost for `minimize`, and the plainest bound.
inline constexpr auto length_so_far = [](const GrowingTour::State& s) { return s.length; };

/// Tours with the table `dominance` and the ordering `nearest`.
inline auto growing_tours(Distances distances, FixedEdges fixed = {}) {
    using State = GrowingTour::State;
    const auto bare = search(GrowingTour(std::move(distances), std::move(fixed)));
    const GrowingTour* tour = &bare.problem();
    return bare
        .dominance(
            "dominance", [](const State& s) { return std::pair(s.unvisited, s.city); },
            [](const State& a, const State& b) { return a.length <= b.length; })
        .order_by("nearest", [tour](const State& s, int next) { return tour->distance(s.city, next); });
}

}  // namespace backtrack::salesman
