#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/problems/salesman/edge_choices.hpp"

namespace backtrack::salesman {

/// The shortest 1-tree that keeps to some choices of edges: a spanning tree of the vertices from 1 on, and two edges at
/// vertex 0. An edge weighs its length times `scale`, plus the penalties of its ends.
class OneTree {
public:
    using Weight = std::int64_t;

    static constexpr Weight scale = 1024;
    static constexpr Weight greatest_penalty = Weight{1} << 46;

    /// The required edges must form paths or a tour, and `graph` must outlive the tree.
    OneTree(const TourGraph& graph, const EdgeChoices& choices);

    /// Finds it for these penalties. False if there is none.
    bool find(std::span<const Weight> penalties);

    /// Its weight less twice the penalties, which no tour's length times `scale` is below.
    Weight bound() const { return bound_; }

    std::span<const int> edges() const { return edges_; }
    int degree(int vertex) const { return degrees_[vertex]; }
    bool is_tour() const;

    /// Forbids each edge that would raise the bound above `limit` if it were in the tree, and requires each that would
    /// if it were not. `penalties` are those of the last `find`.
    void decide_edges(std::span<const Weight> penalties, Weight limit, EdgeChoices& choices) const;

private:
    struct Arc {
        Weight weight;  ///< without penalties; far below any other if the edge is required
        int target;
        int edge;
    };

    std::span<const Arc> arcs_from(int vertex) const {
        return std::span(arcs_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
    }

    void add_edge(int edge, std::span<const Weight> penalties);

    const TourGraph* graph_;
    std::vector<Arc> arcs_;
    std::vector<std::size_t> starts_;

    Weight bound_ = 0;
    std::vector<int> edges_;
    std::vector<int> degrees_;
    std::vector<int> order_;    ///< the vertices from 1 on, each after its parent
    std::vector<Arc> parents_;  ///< the arc from each towards vertex 1, with penalties
    std::vector<Arc> at_zero_;  ///< the arcs of vertex 0 with penalties, the lightest three first

    // While the tree grows: the weight of the lightest edge from it to each vertex, and a heap of those.
    std::vector<Weight> keys_;
    std::vector<std::pair<Weight, int>> fringe_;
};

}  // namespace backtrack::salesman
