#include "backtrack/cli/cli.hpp"
#include "backtrack/problems/salesman/growing_tour.hpp"
#include "backtrack/problems/salesman/held_karp.hpp"
#include "backtrack/problems/salesman/tsplib_file.hpp"
#include "commands.hpp"
#include "migrations/migrations.hpp"
#include "numbering.hpp"
#include "text_input.hpp"

namespace backtrack::app {

namespace {

using salesman::Distances;
using salesman::GrowingTour;
using salesman::HeldKarp;

/// A TSPLIB file numbers its cities from 1.
std::vector<int> city_numbers(std::vector<int> tour) {
    for (int& city : tour) {
        ++city;
    }
    return tour;
}

std::string edge_caption(const HeldKarp& model, HeldKarp::Move move) {
    using enum HeldKarp::Move::Kind;
    if (move.kind == known_tour || move.kind == shorter_tour) {
        return move.kind == known_tour ? "known tour" : "shorter";
    }
    const auto [from, to] = model.cities_of(move.edge);
    return (move.kind == require ? "" : "not ") + one_based(from) + "-" + one_based(to);
}

cli::Task held_karp_task(HeldKarp model) {
    const auto tours = salesman::held_karp(std::move(model));
    const auto describe = [](const auto& node) {
        return (node.state.tour.empty() ? "at least " : "length ") + std::to_string(node.state.least_length);
    };
    return cli::optimizing(
        tours, "length", analysis::Minimizing{salesman::held_karp_bound},
        {.json = [](const auto& solution) { return city_numbers(solution.state.tour); },
         .captions = {[tours](HeldKarp::Move move) { return edge_caption(tours.problem(), move); }, describe}});
}

/// The first tour and the first bound take seconds for thousands of cities. If the time ends before the search can
/// begin, the answer is the best tour so far.
cli::Job held_karp_job(const cli::Instance& instance) {
    const auto& distances = instance.data<Distances>();
    cli::Task task = held_karp_task(HeldKarp(Distances(1), {0}));
    task.runner = [&distances](const cli::Request& request) -> cli::Runner {
        const std::vector<int> tour = salesman::quick_tour(distances, request.gives_up());
        try {
            heed(request.gives_up());  // then the tour is not the one that a checkpoint's tree starts from
            return held_karp_task(HeldKarp(distances, tour, request.gives_up())).runner(request);
        } catch (const GaveUp&) {
            const salesman::Length length = salesman::tour_length(distances, tour);
            if (!request.better_than.empty() && !(static_cast<long double>(length) < request.better_than.front())) {
                throw;
            }
            const cli::Value cities = city_numbers(tour);
            const cli::Answer answer{.status = request.cause_of_giving_up(),
                                     .solution = cli::Printed{cli::to_text(cities), {{"solution", cities}}},
                                     .score = cli::Score{"length", length}};
            return {[answer](const cli::Emit&) { return answer; }, []() -> analysis::Subject { throw GaveUp(); }};
        }
    };
    return {.solve = std::move(task)};
}

/// Both strategies that grow a tour have one type of search, so that it is compiled once.
cli::Task growing_task(const cli::Instance& instance, bool plain) {
    const auto& distances = instance.data<Distances>();
    if (distances.size() > salesman::PlaceSet::capacity) {
        throw cli::Unsupported("it takes at most " + std::to_string(salesman::PlaceSet::capacity) + " cities");
    }
    const auto tours = salesman::growing_tours(distances);
    const auto bound = [model = &tours.problem(), plain](const GrowingTour::State& s) {
        return plain ? s.length : model->spanning_tree_bound(s);
    };
    const auto cities = [](const auto& node) {
        std::vector<int> tour{0};
        tour.insert(tour.end(), node.moves.begin(), node.moves.end());
        return city_numbers(tour);
    };
    return cli::optimizing(plain ? tours.use_pruners({}).use_ordering("natural") : tours, "length",
                           analysis::Minimizing{salesman::length_so_far, bound},
                           {.json = cities, .captions = {one_based, [](const auto& node) {
                                                             return "length " + std::to_string(node.state.length);
                                                         }}});
}

cli::Job spanning_tree_job(const cli::Instance& instance) { return {.solve = growing_task(instance, false)}; }
cli::Job plain_orders_job(const cli::Instance& instance) { return {.solve = growing_task(instance, true)}; }

}  // namespace

cli::Command tsp_command() {
    return {
        .name = "tsp",
        .summary = "the shortest tour through all cities",
        .parameters = {cli::file("FILE", "a TSPLIB file of type TSP or ATSP"), encoding_option()},
        .strategies = {{"held-karp", "edges are required or forbidden, under Held and Karp's bound", held_karp_job},
                       {"spanning-tree", "a growing tour, bounded by a spanning tree of the rest", spanning_tree_job},
                       {"permutations", "the textbook model: every order, cut once it is too long", plain_orders_job}},
        .read =
            [](cli::Source& source) {
                source.add(salesman::read_tsplib(source.stream(), encoding_of(source.parameters())));
            },
        .sample = Distances(1),
        .examples = {"solve tsp berlin52.tsp"},
        .migrate = migrations::migrate_text};
}

}  // namespace backtrack::app
