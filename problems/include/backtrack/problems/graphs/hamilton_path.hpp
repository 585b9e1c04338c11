#pragma once

#include <memory>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/problems/graphs/graph.hpp"
#include "backtrack/problems/graphs/tour.hpp"

namespace backtrack::graphs {

/// Whether a search meets each tour once, as a count needs, or in both directions, which finds one sooner.
enum class Directions { one, both };

/// The textbook model of Hamiltonian tours: a path grows at one end, and a move is its next vertex. A cycle starts at
/// vertex 0.
class GrowingPath {
public:
    struct State {
        std::vector<int> path;
        std::vector<int> visited;

        /// For each vertex, its neighbours that can still be next to it: those not visited, the path's growing end,
        /// and the start of a cycle.
        std::vector<int> links;

        int ends = 0;  ///< unvisited vertices with one link, and twice those with none
    };

    GrowingPath(Graph graph, Tour tour, Directions directions)
        : graph_(std::move(graph)), tour_(tour), directions_(directions), starts_(graph_.size()) {
        std::iota(starts_.begin(), starts_.end(), 0);
        if (tour == Tour::cycle) {
            starts_.resize(graph_.size() < 3 ? 0 : 1);
        }
    }

    State root() const {
        State s{{}, std::vector<int>(graph_.size()), {}};
        for (int vertex = 0; vertex < graph_.size(); ++vertex) {
            s.links.push_back(graph_.degree(vertex));
            s.ends += shortfall(s, vertex);
        }
        return s;
    }

    bool is_solution(const State& s) const {
        if (s.path.empty() || std::ssize(s.path) != graph_.size()) {
            return false;
        }
        const bool forwards = s.path[tour_ == Tour::cycle ? 1 : 0] <= s.path.back();
        return (forwards || directions_ == Directions::both) &&
               (tour_ == Tour::path || graph_.adjacent(s.path.back(), s.path.front()));
    }

    auto moves(const State& s) const {
        return (s.path.empty() ? std::span<const int>(starts_) : graph_.neighbors(s.path.back())) |
               std::views::filter([&s](int vertex) { return s.visited[vertex] == 0; });
    }

    void apply(State& s, int vertex) const {
        s.ends -= shortfall(s, vertex);
        s.visited[vertex] = 1;
        relink(s, -1);
        s.path.push_back(vertex);
    }

    void undo(State& s, int vertex) const {
        s.path.pop_back();
        relink(s, 1);
        s.visited[vertex] = 0;
        s.ends += shortfall(s, vertex);
    }

    /// Whether more vertices could only be ends than the tour has ends left.
    bool is_dead_end(const State& s) const { return !s.path.empty() && s.ends > (tour_ == Tour::path ? 1 : 0); }

private:
    static int shortfall(const State& s, int vertex) {
        return s.visited[vertex] != 0 ? 0 : std::max(2 - s.links[vertex], 0);
    }

    /// Takes away, or gives back, the links to the path's last vertex.
    void relink(State& s, int change) const {
        if (std::ssize(s.path) <= (tour_ == Tour::cycle ? 1 : 0)) {
            return;
        }
        for (const int vertex : graph_.neighbors(s.path.back())) {
            s.ends -= shortfall(s, vertex);
            s.links[vertex] += change;
            s.ends += shortfall(s, vertex);
        }
    }

    Graph graph_;
    Tour tour_;
    Directions directions_;
    std::vector<int> starts_;
};

/// The textbook model with the pruners `structure` and `dead-end`, and the ordering `warnsdorff`: the vertex with
/// the fewest ways on goes first. Its ties go to the least of `tie_breaks`, one for each vertex, if there are any.
inline auto growing_path(const Graph& graph, Tour tour, Directions directions = Directions::one,
                         std::vector<int> tie_breaks = {}) {
    using State = GrowingPath::State;
    const auto bare = search(GrowingPath(graph, tour, directions));
    const GrowingPath* model = &bare.problem();
    tie_breaks.resize(graph.size());
    const auto ties = std::make_shared<const std::vector<int>>(std::move(tie_breaks));
    return bare
        .prune_state_if("structure", [allowed = structure_allows(graph, tour)](const State&) { return !allowed; })
        .prune_state_if("dead-end", [model](const State& s) { return model->is_dead_end(s); })
        .order_by("warnsdorff",
                  [ties](const State& s, int vertex) { return std::pair(s.links[vertex], (*ties)[vertex]); });
}

}  // namespace backtrack::graphs
