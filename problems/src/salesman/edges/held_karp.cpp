#include "backtrack/problems/salesman/held_karp.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <set>
#include <stdexcept>
#include <tuple>

#include "backtrack/problems/salesman/assignment.hpp"
#include "one_tree.hpp"
#include "penalties.hpp"

namespace backtrack::salesman {

namespace {

/// In an asymmetric instance, city c is entered at vertex c and left at vertex c + cities. The edges that join the two
/// come first.
TourGraph complete_graph(const Distances& distances, const FixedEdges& fixed) {
    const int cities = distances.size();
    const bool symmetric = is_symmetric(distances) && (fixed.pairs.empty() || !fixed.are_directed);
    TourGraph graph{symmetric ? cities : 2 * cities, {}};
    graph.edges.reserve(static_cast<std::size_t>(cities) * graph.size / 2);
    for (int city = 0; city < graph.size - cities; ++city) {
        graph.edges.push_back({city, city + cities, 0});
    }
    for (int from = 0; from < cities; ++from) {
        for (int to = symmetric ? from + 1 : 0; to < cities; ++to) {
            if (from != to) {
                graph.edges.push_back({symmetric ? from : from + cities, to, distances[from][to]});
            }
        }
    }
    return graph;
}

/// In an asymmetric instance, those that make the bound at least the cheapest assignment's length.
Penalties starting_penalties(const Distances& distances, const TourGraph& graph, const GivesUp& gives_up) {
    Penalties penalties(graph.size);
    if (const int cities = distances.size(); graph.size > cities) {
        const Assignment assignment(distances, gives_up);
        const auto penalty = [](Length share) {
            return std::clamp(-share * OneTree::scale, -OneTree::greatest_penalty, OneTree::greatest_penalty);
        };
        std::ranges::transform(assignment.entering, penalties.begin(), penalty);
        std::ranges::transform(assignment.leaving, penalties.begin() + cities, penalty);
    }
    return penalties;
}

std::vector<int> vertices_of(const std::vector<int>& tour, const TourGraph& graph) {
    std::vector<int> vertices;
    for (const int city : tour) {
        for (int vertex = city; vertex < graph.size; vertex += static_cast<int>(tour.size())) {
            vertices.push_back(vertex);
        }
    }
    return vertices;
}

/// The cities of a 1-tree that is a cycle, from city 0.
std::vector<int> tour_of(const OneTree& tree, const TourGraph& graph, int cities) {
    std::vector<int> neighbor_sums(graph.size);
    int previous = graph.size;
    for (const int index : tree.edges()) {
        const auto [first, second, length] = graph.edges[index];
        neighbor_sums[first] += second;
        neighbor_sums[second] += first;
        if ((first == 0 || second == 0) && first + second != cities) {
            previous = first + second;
        }
    }
    std::vector<int> tour;
    for (int vertex = 0; std::ssize(tour) < cities;
         previous = std::exchange(vertex, neighbor_sums[vertex] - previous)) {
        if (vertex < cities) {
            tour.push_back(vertex);
        }
    }
    return tour;
}

/// Of the tree's open edges at a vertex with more than two, the longest at the vertex with the fewest allowed edges.
int edge_to_decide(const OneTree& tree, const TourGraph& graph, const EdgeChoices& choices) {
    std::vector<int> allowed_at(graph.size);
    for (std::size_t index = 0; index < graph.edges.size(); ++index) {
        if (choices.allowed[index]) {
            ++allowed_at[graph.edges[index].first];
            ++allowed_at[graph.edges[index].second];
        }
    }
    std::tuple best{false, std::numeric_limits<int>::min(), 0, -1};
    for (const int index : tree.edges()) {
        const auto [first, second, length] = graph.edges[index];
        for (const int end : {first, second}) {
            if (!choices.required[index]) {
                best = std::max(best, {tree.degree(end) > 2, -allowed_at[end], length, index});
            }
        }
    }
    return std::get<3>(best);
}

/// Takes the forbidden edges out of the graph.
void drop_forbidden(TourGraph& graph, EdgeChoices& choices) {
    std::vector<Edge> kept;
    std::vector<bool> required;
    for (std::size_t index = 0; index < graph.edges.size(); ++index) {
        if (choices.allowed[index]) {
            kept.push_back(graph.edges[index]);
            required.push_back(choices.required[index]);
        }
    }
    choices = {std::vector(kept.size(), true), std::move(required)};
    graph.edges = std::move(kept);
}

OneTree::Weight limit_below(Length length) { return (length - 1) * OneTree::scale; }

}  // namespace

HeldKarp::HeldKarp(const Distances& distances, std::vector<int> known_tour, const GivesUp& gives_up,
                   const FixedEdges& fixed)
    : cities_(distances.size()) {
    validate(distances);
    std::vector<int> sorted = known_tour;
    std::ranges::sort(sorted);
    if (!std::ranges::equal(sorted, std::views::iota(0, cities_))) {
        throw std::invalid_argument("the known tour must have each city once");
    }
    validate(fixed, cities_);
    if (!fixed.are_in(known_tour) || (!fixed.pairs.empty() && !fixed.are_directed && !is_symmetric(distances))) {
        throw std::invalid_argument(
            "the known tour must have the fixed edges, and those need directions if the distances have");
    }
    std::ranges::rotate(known_tour, std::ranges::find(known_tour, 0));
    known_.least_length = tour_length(distances, known_tour);
    known_.tour = std::move(known_tour);
    if (cities_ < 3) {
        return;
    }

    heed(gives_up);
    graph_ = complete_graph(distances, fixed);
    State s;
    s.edges = {std::vector(graph_.edges.size(), true), std::vector(graph_.edges.size(), false)};
    std::fill_n(s.edges.required.begin(), graph_.size - cities_, true);
    if (const std::set<std::pair<int, int>> pairs(fixed.pairs.begin(), fixed.pairs.end()); !pairs.empty()) {
        for (int edge = graph_.size - cities_; edge < std::ssize(graph_.edges); ++edge) {
            const auto [from, to] = cities_of(edge);
            s.edges.required[edge] =
                pairs.contains({from, to}) || (graph_.size == cities_ && pairs.contains({to, from}));
        }
    }
    const OneTree::Weight limit = limit_below(known_.least_length);
    s.penalties = ascend_on_short_edges(graph_, s.edges, vertices_of(known_.tour, graph_),
                                        starting_penalties(distances, graph_, gives_up), limit, gives_up);
    if (OneTree tree(graph_, s.edges); tree.find(s.penalties) && tree.bound() <= limit) {
        heed(gives_up);
        tree.decide_edges(s.penalties, limit, s.edges);
        drop_forbidden(graph_, s.edges);
        shorter_ = tighten(std::move(s), gives_up);
    }
}

std::vector<std::pair<int, int>> HeldKarp::open_pairs() const {
    std::vector<std::pair<int, int>> pairs;
    for (int edge = 0; shorter_ && edge < std::ssize(graph_.edges); ++edge) {
        if (shorter_->edges.allowed[edge]) {
            pairs.push_back(cities_of(edge));
        }
    }
    return pairs;
}

std::optional<HeldKarp::State> HeldKarp::child(const State& s, Move move) const {
    if (s.branch_edge < 0) {
        return move.kind == Move::Kind::known_tour ? known_ : shorter_;
    }
    State next = s;
    next.edges.allowed[move.edge] = next.edges.required[move.edge] = move.kind == Move::Kind::require;
    return tighten(std::move(next));
}

std::optional<HeldKarp::State> HeldKarp::tighten(State s, const GivesUp& gives_up) const {
    constexpr double momentum = 0.6;
    constexpr std::ptrdiff_t most_edge_visits = 20'000'000;
    const auto rounds =
        static_cast<int>(std::clamp<std::ptrdiff_t>(most_edge_visits / (std::ssize(graph_.edges) + 1), 2, 40));
    const OneTree::Weight limit = limit_below(known_.least_length);
    if (!s.edges.propagate(graph_)) {
        return std::nullopt;
    }
    for (s.branch_edge = -1; s.branch_edge < 0;) {
        OneTree tree(graph_, s.edges);
        if (!ascend(tree, s.penalties, limit, rounds, momentum, gives_up)) {
            return std::nullopt;
        }
        s.least_length = std::max(s.least_length, (tree.bound() + OneTree::scale - 1) / OneTree::scale);
        if (tree.is_tour()) {
            s.tour = tour_of(tree, graph_, cities_);
            break;
        }
        tree.decide_edges(s.penalties, limit, s.edges);
        if (!s.edges.propagate(graph_)) {
            return std::nullopt;
        }
        // If that has ruled the tree out, another is needed.
        if (std::ranges::all_of(tree.edges(), [&](int edge) -> bool { return s.edges.allowed[edge]; })) {
            s.branch_edge = edge_to_decide(tree, graph_, s.edges);
        }
    }
    return s;
}

}  // namespace backtrack::salesman
