#pragma once

// Colourings with K labelled colours. In both models a move is a colour for the vertex whose turn it is, and
// `state.colors` has each vertex's colour, or -1.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <ranges>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/problems/graphs/graph.hpp"

namespace backtrack::graphs {

/// What both models keep.
struct PartialColoring {
    std::vector<int> colors;
    std::vector<int> in_use{0};  ///< after each move, one more than the highest colour so far

    int colored() const { return static_cast<int>(in_use.size()) - 1; }
    bool complete() const { return in_use.size() > colors.size(); }

    void paint(int vertex, int color) {
        colors[vertex] = color;
        in_use.push_back(std::max(in_use.back(), color + 1));
    }
    void wipe(int vertex) {
        colors[vertex] = -1;
        in_use.pop_back();
    }

    bool suits(const Graph& graph, int vertex, int color) const {
        return std::ranges::none_of(graph.neighbors(vertex), [&](int other) { return colors[other] == color; });
    }
};

/// Colours that no vertex has yet are interchangeable: the lowest stands for all.
inline auto color_symmetry(int colors) {
    return [colors](const PartialColoring& s, int color) {
        const int in_use = s.in_use.back();
        return color < in_use ? 1 : color == in_use ? colors - in_use : 0;
    };
}

/// The textbook model: vertices take their turns in the graph's order.
class SequentialColoring {
public:
    using State = PartialColoring;

    SequentialColoring(Graph graph, int colors) : graph_(std::move(graph)), colors_(std::max(colors, 0)) {}

    State root() const { return {std::vector<int>(graph_.size(), -1)}; }
    bool is_solution(const State& s) const { return s.complete(); }

    auto moves(const State& s) const {
        return std::views::iota(0, s.complete() ? 0 : colors_) |
               std::views::filter([this, &s](int color) { return s.suits(graph_, s.colored(), color); });
    }

    void apply(State& s, int color) const { s.paint(s.colored(), color); }
    void undo(State& s, int /*color*/) const { s.wipe(s.colored() - 1); }

    /// Whether the last move left a later neighbour with no colour.
    bool wiped_out(const State& s) const;

private:
    Graph graph_;
    int colors_;
};

/// The textbook model with the pruners `symmetry` and `forward-check`.
inline auto sequential_coloring(const Graph& graph, int colors) {
    const SequentialColoring model(graph, colors);
    return search(model)
        .symmetry("symmetry", color_symmetry(colors))
        .prune_state_if("forward-check", [model](const PartialColoring& s) { return model.wiped_out(s); });
}

/// What DSATUR learns of a graph before it knows the number of colours. Copies share their data.
class ColoringPlan {
public:
    /// Looks briefly for a large clique, and for a colouring with few colours.
    explicit ColoringPlan(const Graph& graph);

    const Graph& graph() const { return data_->graph; }
    const std::vector<int>& smallest_last() const { return data_->smallest_last; }
    const std::vector<int>& clique() const { return data_->clique; }

    /// A proper colouring, and how many colours it has.
    const std::vector<int>& greedy() const { return data_->greedy; }
    int greedy_colors() const { return greedy().empty() ? 0 : std::ranges::max(greedy()) + 1; }

private:
    struct Data {
        Graph graph;
        std::vector<int> smallest_last;
        std::vector<int> clique;
        std::vector<int> greedy;
    };

    void improve_greedy();

    std::shared_ptr<Data> data_;
};

/// Brelaz's DSATUR: the clique goes first, and then always the vertex whose neighbours have the most colours.
///
/// A vertex with more colours left than neighbours still to colour cannot fail. It is put off until after them,
/// which may let them be put off too. Those outside the K-core are put off from the start, and cost no memory.
class Dsatur {
public:
    struct State : PartialColoring {
        std::vector<int> turns;       ///< the vertex of each move so far and of the next, as its place in `order`
        std::vector<int> blockers;    ///< for each core vertex and colour, its neighbours of that colour
        std::vector<int> saturation;  ///< for each core vertex, the colours that it cannot have
        std::vector<int>
            degrees;  ///< and its neighbours that are to go before those put off; negative unless it is one itself
        std::vector<int> put_off;        ///< the last goes first
        std::vector<std::size_t> marks;  ///< how many there were before each move
    };

    Dsatur(const ColoringPlan& plan, int colors);

    State root() const;
    bool is_solution(const State& s) const { return s.complete(); }

    auto moves(const State& s) const {
        return std::views::iota(0, s.complete() ? 0 : colors_) | std::views::filter([this, &s](int color) {
                   const int turn = s.turns.back();
                   return turn < core_.size() ? s.blockers[cell(turn, color)] == 0
                                              : s.suits(graph_, order_[turn], color);
               });
    }

    void apply(State& s, int color) const;
    void undo(State& s, int color) const;

    /// How many neighbours would lose `color` by this move.
    int constrains(const State& s, int color) const;

    /// Whether a clique of K vertices has no place left for some colour.
    bool clique_lacks_color(const State& s) const;

private:
    std::size_t cell(int vertex, int color) const { return static_cast<std::size_t>(vertex) * colors_ + color; }
    bool is_open(const State& s, int vertex) const { return s.colors[order_[vertex]] < 0; }
    void withdraw(State& s, int vertex) const;
    void reinstate(State& s, int vertex) const;
    int next_turn(const State& s) const;
    void find_full_cliques();

    Graph graph_;
    int colors_;
    std::vector<int> order_;    ///< the core, then the rest
    Graph core_;                ///< numbered as in `order_`
    std::vector<int> openers_;  ///< the clique's vertices in the core
    std::vector<std::vector<int>> full_cliques_;
    std::vector<std::vector<int>> cliques_of_;  ///< for each core vertex
};

/// DSATUR with the pruners `symmetry`, `clique` and `full-cliques`, and the ordering `least-constraining`, which is
/// not in use.
inline auto dsatur(const ColoringPlan& plan, int colors) {
    const auto bare = search(Dsatur(plan, colors));
    const Dsatur* model = &bare.problem();
    return bare.symmetry("symmetry", color_symmetry(colors))
        .prune_state_if(
            "clique", [too_few = std::cmp_less(colors, plan.clique().size())](const Dsatur::State&) { return too_few; })
        .prune_state_if("full-cliques", [model](const Dsatur::State& s) { return model->clique_lacks_color(s); })
        .order_by("least-constraining",
                  [model](const Dsatur::State& s, int color) { return model->constrains(s, color); })
        .use_ordering("natural");
}

}  // namespace backtrack::graphs
