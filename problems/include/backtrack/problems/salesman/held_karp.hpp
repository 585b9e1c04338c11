#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/give_up.hpp"
#include "backtrack/problems/salesman/distances.hpp"
#include "backtrack/problems/salesman/edge_choices.hpp"
#include "backtrack/problems/salesman/quick_tour.hpp"

namespace backtrack::salesman {

/// Tours as choices of edges, with Held and Karp's bound.
///
/// A 1-tree is a spanning tree of all vertices but the first, and two edges at the first. Every tour is one, so the
/// shortest 1-tree is a bound. A penalty on a vertex adds the same to every tour, but changes the shortest 1-tree, and
/// penalties are sought that make it long. A move requires or forbids an edge at a vertex where it has more than two.
///
/// The root has two moves: to a tour that is known beforehand, and to the search for a shorter one. In that search an
/// edge is decided as soon as the other choice would lift the bound to the known length, and a move that does so fails.
/// An asymmetric instance gets two vertices for each city, one to enter and one to leave by.
class HeldKarp {
public:
    struct Move {
        enum class Kind { known_tour, shorter_tour, require, forbid };

        Kind kind;
        int edge = 0;
    };

    struct State {
        EdgeChoices edges;
        std::vector<std::int64_t> penalties;
        Length least_length = 0;  ///< of the tours that make these choices
        int branch_edge = -1;     ///< the edge to decide next; none at the root or at a solution
        std::vector<int> tour;    ///< of a solution, from city 0
    };

    /// `known_tour` has each city once, and the fixed edges. The shorter it is, the more edges can be ruled out.
    /// Finding the first bound takes seconds for thousands of cities; it throws GaveUp if it `gives_up`.
    HeldKarp(const Distances& distances, std::vector<int> known_tour, const GivesUp& gives_up = {},
             const FixedEdges& fixed = {});

    State root() const {
        State s;
        s.least_length = shorter_ ? shorter_->least_length : known_.least_length;
        return s;
    }

    bool is_solution(const State& s) const { return !s.tour.empty(); }

    void for_each_move(const State& s, auto&& yield) const {
        if (s.branch_edge >= 0) {
            yield(Move{Move::Kind::forbid, s.branch_edge});
            yield(Move{Move::Kind::require, s.branch_edge});
        } else if (!is_solution(s)) {
            yield(Move{Move::Kind::known_tour});
            yield(Move{Move::Kind::shorter_tour});
        }
    }

    /// Nothing if no tour with these choices beats the known one.
    std::optional<State> child(const State& s, Move move) const;

    /// The cities that an edge joins; in an asymmetric instance, from the first to the second.
    std::pair<int, int> cities_of(int edge) const {
        return {graph_.edges[edge].first % cities_, graph_.edges[edge].second % cities_};
    }

    /// The pairs of cities that may follow each other in a tour that beats the known one.
    std::vector<std::pair<int, int>> open_pairs() const;

private:
    /// Raises the bound, decides the edges that it can, and picks the next.
    std::optional<State> tighten(State s, const GivesUp& gives_up = {}) const;

    int cities_;
    TourGraph graph_;  ///< without the edges that the first bound rules out
    State known_;
    std::optional<State> shorter_;
};

/// The cost for `minimize`: for a solution it is the tour's length.
inline constexpr auto held_karp_bound = [](const HeldKarp::State& s) { return s.least_length; };

/// Tours with the pruner `bound`.
inline auto held_karp(HeldKarp model) {
    return search(std::move(model)).prune_state_if("bound", [](const HeldKarp::State& s, const Bounds& bounds) {
        return !bounds.can_improve(s.least_length);
    });
}

/// The same, starting from a `quick_tour`.
inline auto held_karp(const Distances& distances) { return held_karp(HeldKarp(distances, quick_tour(distances))); }

}  // namespace backtrack::salesman
