// A seeded random graph of states, as a problem in two styles, with its answers by plain recursion.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "backtrack/backtrack.hpp"

namespace test {

/// A walk starts at place 0, and is a solution at each goal. Its cost is the sum of its edges and the last place's
/// toll.
struct StateGraph {
    static constexpr int no_cost = 1'000'000;

    struct Edge {
        int to;
        int cost;
        int weight;  ///< as a symmetry
        bool fails;
        bool operator==(const Edge&) const = default;
    };

    struct Place {
        std::vector<Edge> edges;
        bool is_goal;
        int toll;
    };

    struct State {
        int place;
        int spent;
        bool operator==(const State&) const = default;
    };

    /// Without `cycles`, every edge leads to a later place.
    StateGraph(std::uint64_t seed, bool cycles) {
        backtrack::detail::Random random(seed);
        const auto below = [&](int bound) { return static_cast<int>(random.below(static_cast<std::uint64_t>(bound))); };
        const int size = 1 + below(cycles ? 9 : 16);
        for (int from = 0; from < size; ++from) {
            Place& place = places.emplace_back(Place{{}, below(from < size / 2 ? 12 : 3) == 0, below(9)});
            const int first = cycles ? 0 : from + 1;
            for (int edge = first < size ? 1 + below(3) : 0; edge != 0; --edge) {
                place.edges.push_back({first + below(cycles ? size : std::min(size - first, 4)), below(5),
                                       1 + below(7) / 5, below(12) == 0});
            }
        }
    }

    State root() const { return {0, 0}; }
    bool is_solution(const State& s) const { return places[s.place].is_goal; }
    std::span<const Edge> moves(const State& s) const { return places[s.place].edges; }
    int cost(const State& s) const { return s.spent + places[s.place].toll; }

    /// At most the cost of any solution at or below the state, but not monotone.
    int bound(const State& s) const { return s.spent + (s.place % 2 == 0 && !is_solution(s) ? cheapest_edge(s) : 0); }

    /// Of the walks of at most `moves` moves from `place`.
    // NOLINTNEXTLINE(misc-no-recursion)
    std::uint64_t count(int moves, bool weighs, int place = 0) const {
        std::uint64_t total = places[place].is_goal ? 1 : 0;
        for (const Edge& edge : places[place].edges) {
            total += moves != 0 && !edge.fails ? (weighs ? edge.weight : 1) * count(moves - 1, weighs, edge.to) : 0;
        }
        return total;
    }

    struct Walk {
        std::vector<Edge> moves;
        int cost;
    };

    /// The solutions that repeat no place, in depth-first order.
    std::vector<Walk> simple_solutions(std::size_t most_moves = SIZE_MAX) const {
        std::vector<Walk> found;
        std::vector<Edge> path;
        extend(root(), 1, most_moves, path, found);
        return found;
    }

    std::vector<Place> places;

private:
    int cheapest_edge(const State& s) const {
        return moves(s).empty() ? 0 : std::ranges::min(moves(s), {}, &Edge::cost).cost;
    }

    // NOLINTNEXTLINE(misc-no-recursion)
    void extend(const State& s, unsigned visited, std::size_t most_moves, std::vector<Edge>& path,
                std::vector<Walk>& found) const {
        if (is_solution(s)) {
            found.push_back({path, cost(s)});
        }
        for (const Edge& edge : moves(s)) {
            if (!edge.fails && (visited >> edge.to & 1U) == 0 && path.size() < most_moves) {
                path.push_back(edge);
                extend({edge.to, s.spent + edge.cost}, visited | 1U << edge.to, most_moves, path, found);
                path.pop_back();
            }
        }
    }
};

struct CopiedGraph : StateGraph {
    static std::optional<State> child(const State& s, const Edge& edge) {
        return edge.fails ? std::nullopt : std::optional(State{edge.to, s.spent + edge.cost});
    }
};

/// Its state owns memory.
struct InPlaceGraph : StateGraph {
    using States = std::vector<State>;

    States root() const { return {StateGraph::root()}; }
    bool is_solution(const States& s) const { return StateGraph::is_solution(s.back()); }
    std::span<const Edge> moves(const States& s) const { return StateGraph::moves(s.back()); }
    static bool try_apply(States& s, const Edge& edge) {
        s.push_back({edge.to, s.back().spent + edge.cost});
        return !edge.fails;
    }
    static void undo(States& s, const Edge& /*edge*/) { s.pop_back(); }
};

inline StateGraph::State last_of(const StateGraph::State& s) { return s; }
inline StateGraph::State last_of(const InPlaceGraph::States& s) { return s.back(); }

/// With all three tables, whose key is the place.
template <backtrack::Problem P>
auto with_tables(P graph) {
    const auto key = [](const backtrack::StateOf<P>& s) {
        if constexpr (backtrack::InPlaceProblem<P>) {
            return std::vector{last_of(s).place};
        } else {
            return last_of(s).place;
        }
    };
    return backtrack::search(std::move(graph))
        .memoize(key)
        .transpositions(key)
        .dominance(key, [](const auto& one, const auto& other) { return last_of(one).spent <= last_of(other).spent; });
}

template <backtrack::AnySearch S>
auto cost_of(const S& search) {
    return [&graph = search.problem()](const backtrack::StateOf<typename S::ProblemType>& s) {
        return graph.cost(last_of(s));
    };
}

template <backtrack::AnySearch S>
auto bound_of(const S& search) {
    return [&graph = search.problem()](const backtrack::StateOf<typename S::ProblemType>& s) {
        return graph.bound(last_of(s));
    };
}

/// With threads, a division of work and a size of table that the seed chooses, down to no entry at all.
template <backtrack::AnySearch S>
S strained(const S& search, std::uint64_t seed) {
    S result = search.threads(static_cast<unsigned>(1 + seed % 3));
    backtrack::detail::Access::settings(result).forced_slice = seed / 3 % 4;
    return seed % 5 < 3 ? result.memory_limit(1 + seed * 7 % 400) : result;
}

/// The first of the cheapest, or of the shortest.
inline std::optional<StateGraph::Walk> best_of(const std::vector<StateGraph::Walk>& walks, bool by_moves = false) {
    const auto measure = [&](const StateGraph::Walk& walk) {
        return by_moves ? static_cast<int>(walk.moves.size()) : walk.cost;
    };
    return walks.empty() ? std::nullopt : std::optional(std::ranges::min(walks, {}, measure));
}

/// Whether both are missing, or have the same moves.
template <class Solution>
bool is_same(const std::optional<Solution>& found, const std::optional<StateGraph::Walk>& walk) {
    return found && walk ? found->moves == walk->moves : !found && !walk;
}

}  // namespace test
