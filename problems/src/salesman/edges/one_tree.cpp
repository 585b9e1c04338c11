#include "one_tree.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <ranges>
#include <utility>

namespace backtrack::salesman {

namespace {

constexpr OneTree::Weight no_edge = OneTree::Weight{1} << 61;
constexpr OneTree::Weight required_weight = -no_edge;

}  // namespace

OneTree::OneTree(const TourGraph& graph, const EdgeChoices& choices) : graph_(&graph), starts_(graph.size + 2) {
    std::vector<int> allowed;
    for (int index = 0; index < std::ssize(graph.edges); ++index) {
        if (choices.allowed[index]) {
            allowed.push_back(index);
            ++starts_[graph.edges[index].first + 2];
            ++starts_[graph.edges[index].second + 2];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    arcs_.resize(starts_.back());
    for (const int index : allowed) {
        const auto [first, second, length] = graph.edges[index];
        const Weight weight = choices.required[index] ? required_weight : length * scale;
        arcs_[starts_[first + 1]++] = {weight, second, index};
        arcs_[starts_[second + 1]++] = {weight, first, index};
    }
}

void OneTree::add_edge(int edge, std::span<const Weight> penalties) {
    const auto [first, second, length] = graph_->edges[edge];
    edges_.push_back(edge);
    ++degrees_[first];
    ++degrees_[second];
    bound_ += length * scale + penalties[first] + penalties[second];
}

// Prim's method.
bool OneTree::find(std::span<const Weight> penalties) {
    const int size = graph_->size;
    bound_ = -2 * std::accumulate(penalties.begin(), penalties.end(), Weight{0});
    edges_.clear();
    degrees_.assign(size, 0);
    order_.clear();
    parents_.resize(size);
    fringe_.assign(1, {0, 1});
    constexpr Weight in_tree = 2 * required_weight;
    keys_.assign(size, no_edge);
    keys_[0] = in_tree;
    while (!fringe_.empty()) {
        std::ranges::pop_heap(fringe_, std::greater());
        const int vertex = fringe_.back().second;
        fringe_.pop_back();
        if (keys_[vertex] == in_tree) {
            continue;
        }
        order_.push_back(vertex);
        keys_[vertex] = in_tree;
        if (vertex != 1) {
            add_edge(parents_[vertex].edge, penalties);
        }
        for (const auto& [weight, target, edge] : arcs_from(vertex)) {
            if (const Weight key = weight + penalties[vertex] + penalties[target]; key < keys_[target]) {
                keys_[target] = key;
                fringe_.emplace_back(key, target);
                std::ranges::push_heap(fringe_, std::greater());
                parents_[target] = {key, vertex, edge};
            }
        }
    }

    at_zero_.clear();
    for (const auto& [weight, target, edge] : arcs_from(0)) {
        at_zero_.push_back({weight + penalties[target], target, edge});
    }
    if (std::ssize(order_) < size - 1 || at_zero_.size() < 2) {
        return false;
    }
    at_zero_.push_back({no_edge, 0, 0});
    std::ranges::partial_sort(at_zero_, at_zero_.begin() + 3, {},
                              [](const Arc& arc) { return std::pair(arc.weight, arc.edge); });
    add_edge(at_zero_[0].edge, penalties);
    add_edge(at_zero_[1].edge, penalties);
    return true;
}

bool OneTree::is_tour() const { return std::ranges::max(degrees_) == 2; }

void OneTree::decide_edges(std::span<const Weight> penalties, Weight limit, EdgeChoices& choices) const {
    const Weight slack = limit - bound_;
    for (const auto& [weight, target, edge] : arcs_from(0)) {
        if (edge == at_zero_[0].edge || edge == at_zero_[1].edge) {
            if (at_zero_[2].weight - weight - penalties[target] > slack) {
                choices.required[edge] = true;
            }
        } else if (weight + penalties[target] - at_zero_[1].weight > slack) {
            choices.allowed[edge] = false;
        }
    }

    // An edge outside the tree closes a cycle, and can replace any other edge of that cycle.
    const int size = graph_->size;
    std::vector<Weight> heaviest(size);              // on the tree's path from `source` to each vertex
    std::vector<Weight> lightest(size);              // of the edges from `source` into each vertex's subtree
    std::vector<Weight> replacement(size, no_edge);  // for each vertex's edge to its parent
    std::vector<int> ancestor_of(size);
    const auto below_root = std::span(order_).subspan(1);
    for (const int source : order_) {
        heaviest[source] = required_weight;
        ancestor_of[source] = source;
        for (int vertex = source; vertex != 1; vertex = parents_[vertex].target) {
            heaviest[parents_[vertex].target] = std::max(heaviest[vertex], parents_[vertex].weight);
            ancestor_of[parents_[vertex].target] = source;
        }
        for (const int vertex : below_root) {
            if (ancestor_of[vertex] != source) {
                heaviest[vertex] = std::max(heaviest[parents_[vertex].target], parents_[vertex].weight);
            }
        }
        std::ranges::fill(lightest, no_edge);
        for (const auto& [plain_weight, target, edge] : arcs_from(source)) {
            const auto hangs_by_it = [&, index = edge](int vertex) {
                return vertex != 1 && parents_[vertex].edge == index;
            };
            if (target != 0 && !hangs_by_it(source) && !hangs_by_it(target)) {
                lightest[target] = plain_weight + penalties[source] + penalties[target];
                if (lightest[target] - heaviest[target] > slack) {
                    choices.allowed[edge] = false;
                }
            }
        }
        for (const int vertex : std::views::reverse(below_root)) {
            if (ancestor_of[vertex] != source) {
                Weight& above = lightest[parents_[vertex].target];
                above = std::min(above, lightest[vertex]);
                replacement[vertex] = std::min(replacement[vertex], lightest[vertex]);
            }
        }
    }
    for (const int vertex : below_root) {
        if (replacement[vertex] - parents_[vertex].weight > slack) {
            choices.required[parents_[vertex].edge] = true;
        }
    }
}

}  // namespace backtrack::salesman
