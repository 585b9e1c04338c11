// The commands hamilton and knights, which share their models.

#include <functional>

#include "backtrack/cli/cli.hpp"
#include "backtrack/problems/graphs/hamilton_edges.hpp"
#include "backtrack/problems/graphs/hamilton_path.hpp"
#include "backtrack/problems/graphs/knights.hpp"
#include "backtrack/problems/graphs/restricted_tours.hpp"
#include "commands.hpp"
#include "graph_input.hpp"
#include "numbering.hpp"

namespace backtrack::app {

namespace {

using graphs::Directions;
using graphs::Tour;

/// Prints a tour's vertices.
struct TourPrinter {
    std::function<std::string(const std::vector<int>&)> text;
    std::function<cli::Value(const std::vector<int>&)> json;
    std::function<std::string(int)> vertex;
    std::function<cli::Fields(const std::vector<int>&)> extra = [](const auto&) { return cli::Fields(); };

    template <class P, class Vertices>
    cli::Printer<P> of(const Vertices& vertices) const {
        return {.text = [text = text, vertices](const auto& solution) { return text(vertices(solution)); },
                .json = [json = json, vertices](const auto& solution) { return json(vertices(solution)); },
                .extra = [extra = extra, vertices](const auto& solution) { return extra(vertices(solution)); }};
    }
};

TourPrinter names_printer(const NamedGraph& input) {
    return {[input](const auto& tour) { return input.line(tour); },
            [input](const auto& tour) { return input.names(tour); }, [input](int vertex) { return input.name(vertex); },
            [input](const auto& tour) { return input.labels(tour); }};
}

/// Text is the board with each square's step; JSON is each step's row and column.
TourPrinter board_printer(int n) {
    const auto text = [n](const std::vector<int>& tour) {
        const std::size_t width = std::to_string(n * n).size() + 1;
        std::string board;
        for (int square = 0; square < n * n; ++square) {
            board.append(width - 2, ' ').append(square % n == n - 1 ? ".\n" : ". ");
        }
        for (std::size_t step = 0; step < tour.size(); ++step) {
            const std::string number = std::to_string(step + 1);
            const std::size_t end = (tour[step] + 1) * width - 1;
            board.replace(end - number.size(), number.size(), number);
        }
        board.pop_back();
        return board;
    };
    const auto json = [n](const std::vector<int>& tour) {
        std::vector<std::array<int, 2>> squares;
        squares.reserve(tour.size());
        for (const int square : tour) {
            squares.push_back({square / n, square % n});
        }
        return cli::Value(squares);
    };
    return {text, json, [n](int square) { return one_based(square / n) + "," + one_based(square % n); }};
}

/// `solve` by restarts, unless the moves are to stay in their natural order.
template <AnySearch S>
cli::Task restarting(const S& search, int vertices, const cli::PrinterFor<S>& print) {
    return cli::task(
        search, analysis::First{}, print, [=](const auto& ready, const cli::Request& request, const cli::Emit&) {
            constexpr std::uint64_t spare_nodes = 100;  // beyond two descents, so that a small graph needs no restart
            const Restarts restarts{.seed = request.seed.value_or(0),
                                    .first_budget = 2 * static_cast<std::uint64_t>(vertices) + spare_nodes};
            return cli::answer(request.ordering == "natural" ? ready.first() : ready.first_by_restarts(restarts), print,
                               request.format);
        });
}

template <class Make>
cli::Job path_job(const Make& make, int vertices, const TourPrinter& printer) {
    auto print = printer.of<graphs::GrowingPath>([](const auto& solution) { return solution.moves; });
    print.captions = {printer.vertex, print.text};
    const auto once = make(Directions::one);
    return {restarting(make(Directions::both), vertices, print), cli::counting(once, print), cli::listing(once, print)};
}

cli::Job edges_job(const graphs::ReducedGraph& reduced, Tour tour, const TourPrinter& printer) {
    const auto search = graphs::chosen_edges(reduced, tour);
    auto print = printer.of<graphs::ChosenEdges>(
        [search](const auto& solution) { return search.problem().vertices(solution.state); });
    print.captions = {[](int index) { return "edge " + one_based(index); },
                      [](const auto& node) { return "edges chosen: " + std::to_string(node.state.chosen); }};
    return {restarting(search, reduced.graph.size(), print), cli::counting(search, print), cli::listing(search, print)};
}

cli::Job edges_job(const graphs::Graph& graph, Tour tour, const TourPrinter& printer) {
    return edges_job(graphs::ReducedGraph{graph, graphs::structure_allows(graph, tour)}, tour, printer);
}

Tour tour_of(const cli::Instance& instance) { return instance.has("--path") ? Tour::path : Tour::cycle; }

/// What a model is to search for in place of the file's tours, and how to print what it finds.
struct PlainTours {
    graphs::Graph graph;
    Tour tour;
    TourPrinter printer;
};

PlainTours plain_tours(const cli::Instance& instance) {
    using graphs::RestrictedTours;
    const auto& input = instance.data<NamedGraph>();
    const graphs::GraphFile& file = input.file();
    const TourPrinter names = names_printer(input);
    if (!file.arcs && file.fixed_edges.empty()) {
        return {input.graph(), tour_of(instance), names};
    }
    const RestrictedTours tours =
        file.arcs ? RestrictedTours::directed(file.vertex_count, *file.arcs, tour_of(instance))
                  : RestrictedTours::with_fixed_edges(input.graph(), file.fixed_edges, tour_of(instance));
    return {tours.graph(),
            Tour::cycle,
            {[=](const auto& cycle) { return names.text(tours.tour_of(cycle)); },
             [=](const auto& cycle) { return names.json(tours.tour_of(cycle)); },
             [=](int vertex) { return tours.is_original(vertex) ? names.vertex(vertex) : "link"; },
             [=](const auto& cycle) { return names.extra(tours.tour_of(cycle)); }}};
}

cli::Job hamilton_reduced(const cli::Instance& instance) {
    const PlainTours plain = plain_tours(instance);
    return edges_job(graphs::reduce_for_tours(plain.graph, plain.tour), plain.tour, plain.printer);
}

cli::Job hamilton_edges(const cli::Instance& instance) {
    const PlainTours plain = plain_tours(instance);
    return edges_job(plain.graph, plain.tour, plain.printer);
}

cli::Job hamilton_path(const cli::Instance& instance) {
    const PlainTours plain = plain_tours(instance);
    const auto make = [&](Directions directions) { return graphs::growing_path(plain.graph, plain.tour, directions); };
    return path_job(make, plain.graph.size(), plain.printer);
}

cli::Job knights_edges(const cli::Instance& instance) {
    const int n = instance.number("N");
    return edges_job(graphs::knights_graph(n), Tour::path, board_printer(n));
}

cli::Job knights_path(const cli::Instance& instance) {
    const int n = instance.number("N");
    return path_job([n](Directions directions) { return graphs::knights_tours(n, directions); }, n * n,
                    board_printer(n));
}

constexpr const char* edges_summary = "edges are chosen all over the graph, and forced ones follow";
constexpr const char* path_summary = "the textbook model: a path grows at one end";

}  // namespace

cli::Command hamilton_command() {
    return reading_a_graph(
        {.name = "hamilton",
         .summary = "a cycle through every vertex; with no directions, its reverse is the same",
         .parameters = {cli::flag("--path", "a path, not a cycle"),
                        cli::flag("--undirected", "the directions that the file gives its edges mean nothing")},
         .strategies = {{"reduced", "as edges, without those that lie in no 2-factor", hamilton_reduced},
                        {"edges", edges_summary, hamilton_edges},
                        {"path", path_summary, hamilton_path}}});
}

cli::Command knights_command() {
    return {.name = "knights",
            .summary = "a knight's open tour of an N by N board; a tour and its reverse are one",
            .parameters = {cli::number("N", "the size of the board", 1, graphs::max_knights_size)},
            .strategies = {{"path", path_summary, knights_path}, {"edges", edges_summary, knights_edges}},
            .examples = {"solve knights 8"}};
}

}  // namespace backtrack::app
