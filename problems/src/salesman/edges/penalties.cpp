#include "penalties.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace backtrack::salesman {

namespace {

/// Only the required edges, the tour's, and the lightest few at each vertex.
EdgeChoices short_edges(const TourGraph& graph, const EdgeChoices& choices, const std::vector<int>& tour,
                        const Penalties& penalties) {
    constexpr std::size_t edges_a_vertex = 8;
    std::vector<int> next(graph.size);
    for (std::size_t step = 0; step < tour.size(); ++step) {
        next[tour[step]] = tour[(step + 1) % tour.size()];
    }
    EdgeChoices few{choices.required, choices.required};
    std::vector<std::vector<std::pair<OneTree::Weight, int>>> lightest(graph.size);
    for (int index = 0; index < std::ssize(graph.edges); ++index) {
        const auto [first, second, length] = graph.edges[index];
        if (next[first] == second || next[second] == first) {
            few.allowed[index] = true;
        }
        const OneTree::Weight weight = length * OneTree::scale + penalties[first] + penalties[second];
        for (const int end : {first, second}) {
            auto& list = lightest[end];
            if (list.size() < edges_a_vertex || weight < list.back().first) {
                list.insert(std::ranges::upper_bound(list, std::pair(weight, index)), {weight, index});
                list.resize(std::min(list.size(), edges_a_vertex));
            }
        }
    }
    for (const auto& list : lightest) {
        for (const auto& [weight, index] : list) {
            few.allowed[index] = true;
        }
    }
    return few;
}

}  // namespace

bool ascend(OneTree& tree, Penalties& penalties, OneTree::Weight limit, int rounds, double momentum,
            const GivesUp& gives_up) {
    const int patience = std::max(rounds / 8, 2);
    Penalties best_penalties = penalties;
    auto best_bound = std::numeric_limits<OneTree::Weight>::min();
    std::vector<double> direction(penalties.size());
    double share = 2;  // of the step that would reach the limit, if the bound were linear
    for (int round = 0, stalled = 0; round < rounds; ++round) {
        heed(gives_up);
        if (!tree.find(penalties) || tree.bound() > limit) {
            return false;
        }
        if (tree.is_tour()) {
            return true;
        }
        if (tree.bound() > best_bound) {
            best_bound = tree.bound();
            best_penalties = penalties;
            stalled = 0;
        } else if (++stalled == patience) {
            share /= 2;
            stalled = 0;
        }
        double squares = 0;
        for (int vertex = 0; vertex < std::ssize(penalties); ++vertex) {
            direction[vertex] = momentum * direction[vertex] + (tree.degree(vertex) - 2);
            squares += direction[vertex] * direction[vertex];
        }
        const double step = share * static_cast<double>(limit + OneTree::scale - best_bound) / std::max(squares, 1.0);
        for (std::size_t vertex = 0; vertex < penalties.size(); ++vertex) {
            penalties[vertex] = std::clamp(penalties[vertex] + static_cast<OneTree::Weight>(step * direction[vertex]),
                                           -OneTree::greatest_penalty, OneTree::greatest_penalty);
        }
    }
    penalties = std::move(best_penalties);
    return tree.find(penalties);
}

Penalties ascend_on_short_edges(const TourGraph& graph, const EdgeChoices& choices, const std::vector<int>& tour,
                                Penalties penalties, OneTree::Weight limit, const GivesUp& gives_up) {
    constexpr int passes = 8;
    constexpr double momentum = 0.9;
    const int rounds = std::min({4 * graph.size + 30, 300, 400'000 / graph.size});
    heed(gives_up);
    OneTree whole(graph, choices);
    heed(gives_up);
    EdgeChoices few = short_edges(graph, choices, tour, penalties);
    Penalties best_penalties = penalties;
    auto best_bound = std::numeric_limits<OneTree::Weight>::min();
    for (int pass = 0; whole.find(penalties); ++pass) {
        if (whole.bound() > best_bound) {
            best_bound = whole.bound();
            best_penalties = penalties;
        }
        if (pass == passes || best_bound > limit) {
            break;
        }
        // The edges that the last pass lacked.
        for (const int edge : whole.edges()) {
            few.allowed[edge] = true;
        }
        OneTree sparse(graph, few);
        ascend(sparse, penalties, limit, rounds, momentum, gives_up);
    }
    return best_penalties;
}

}  // namespace backtrack::salesman
