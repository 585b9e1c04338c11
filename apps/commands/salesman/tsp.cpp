#include "backtrack/cli/cli.hpp"
#include "backtrack/problems/salesman/addresses.hpp"
#include "backtrack/problems/salesman/assigned_tour.hpp"
#include "backtrack/problems/salesman/city_file.hpp"
#include "backtrack/problems/salesman/growing_tour.hpp"
#include "commands.hpp"
#include "migrations/migrations.hpp"
#include "salesman/route.hpp"
#include "text_input.hpp"

namespace backtrack::app {

namespace {

using salesman::AssignedTour;
using salesman::CityFormat;
using salesman::GrowingTour;
using salesman::HeldKarp;
using salesman::MergedAddresses;

/// `tour` gives the cities of a solution.
template <class Model>
cli::Printer<Model> tour_printer(const Route& route,
                                 const std::function<std::vector<int>(const SolutionOf<Model>&)>& tour,
                                 analysis::Captions<Model> captions) {
    return {.text = [&route, tour](const SolutionOf<Model>& solution) { return route.text(tour(solution)); },
            .json = [&route, tour](const SolutionOf<Model>& solution) { return route.json(tour(solution)); },
            .captions = std::move(captions)};
}

/// `merged` is null if the model has the route's own cities.
cli::Task held_karp_task(const Route& route, const HeldKarp& model,
                         const std::shared_ptr<const MergedAddresses>& merged = {}) {
    const auto length = [&route, added = merged ? merged->added_length() : 0](const HeldKarp::State& s) {
        return route.in_units(s.least_length + added);
    };
    const auto tours = search(model).prune_state_if(
        "bound", [length](const HeldKarp::State& s, const Bounds& bounds) { return !bounds.can_improve(length(s)); });
    const auto caption = [&route, merged, tours](HeldKarp::Move move) -> std::string {
        using enum HeldKarp::Move::Kind;
        if (move.kind == known_tour || move.kind == shorter_tour) {
            return move.kind == known_tour ? "known tour" : "shorter";
        }
        const auto name = [&](int city) { return route.name(merged ? merged->original(city) : city); };
        const auto [from, to] = tours.problem().cities_of(move.edge);
        return (move.kind == require ? "" : "not ") + name(from) + "-" + name(to);
    };
    const auto describe = [length](const auto& node) {
        return (node.state.tour.empty() ? "at least " : "length ") + cli::to_text(length(node.state));
    };
    const auto cities = [merged](const auto& node) {
        return merged ? merged->expand(node.state.tour) : node.state.tour;
    };
    return cli::optimizing(tours, "length", analysis::Minimizing{length},
                           tour_printer<HeldKarp>(route, cities, {caption, describe}),
                           whole_lengths(route.cities().decimals));
}

/// The answer if the time ends before the search can begin. Throws GaveUp if `tour` is none.
cli::Runner unsearched(const Route& route, const std::vector<int>& tour, const cli::Request& request) {
    const double length = route.in_units(salesman::tour_length(route.cities().distances, tour));
    if (!request.better_than.empty() && !(length < static_cast<double>(request.better_than.front()))) {
        throw GaveUp();
    }
    cli::Answer answer{.status = request.cause_of_giving_up(),
                       .solution = cli::Printed{route.text(tour), {{"solution", route.json(tour)}}},
                       .score = cli::Score{"length", length}};
    whole_lengths(route.cities().decimals)(answer);
    return {[answer](const cli::Emit&) { return answer; }, []() -> analysis::Subject { throw GaveUp(); }};
}

/// The first tour and the first bound take seconds for thousands of cities.
template <bool Merges>
cli::Job held_karp_job(const cli::Instance& instance) {
    const auto& route = instance.data<Route>();
    const salesman::Cities& cities = route.cities();
    cli::Task task = held_karp_task(route, HeldKarp(salesman::Distances(1), {0}));
    if (Merges) {
        const auto addresses = std::ssize(salesman::find_addresses(cities.distances, cities.fixed));
        task.last_resort = addresses == cities.distances.size() || addresses > MergedAddresses::max_size;
    }
    task.runner = [&route, &cities](const cli::Request& request) -> cli::Runner {
        const std::vector<int> tour = salesman::quick_tour(cities.distances, request.gives_up(), cities.fixed);
        try {
            heed(request.gives_up());  // then the tour is not the one that a checkpoint's tree starts from
            const auto merged =
                Merges ? std::make_shared<const MergedAddresses>(cities.distances, cities.fixed, request.gives_up())
                       : nullptr;
            return held_karp_task(
                       route,
                       merged ? merged->model() : HeldKarp(cities.distances, tour, request.gives_up(), cities.fixed),
                       merged)
                .runner(request);
        } catch (const GaveUp&) {
            return unsearched(route, tour, request);
        }
    };
    return {.solve = std::move(task)};
}

cli::Job assignments_job(const cli::Instance& instance) try {
    const auto& route = instance.data<Route>();
    const salesman::Cities& cities = route.cities();
    const auto tours = salesman::assigned_tours(AssignedTour(cities.distances, cities.fixed));
    const auto length = [&route](const AssignedTour::State& s) { return route.in_units(s.length); };
    const auto print = tour_printer<AssignedTour>(
        route, [tours](const auto& node) { return tours.problem().tour(node.state); },
        {[&route](int city) { return "leave from " + route.name(city); },
         [length](const auto& node) { return "at least " + cli::to_text(length(node.state)); }});
    const auto bounded = tours.prune_state_if("bound", [length](const AssignedTour::State& s, const Bounds& bounds) {
        return !bounds.can_improve(length(s));
    });
    cli::Task task =
        cli::optimizing(bounded, "length", analysis::Minimizing{length}, print, whole_lengths(cities.decimals));
    task.last_resort = !salesman::suits_assignments(cities.distances, cities.fixed);
    return {.solve = std::move(task)};
} catch (const std::invalid_argument& limit) {
    throw cli::Unsupported(limit.what());
}

/// Both strategies that grow a tour have one type of search, so that it is compiled once.
cli::Task growing_task(const cli::Instance& instance, bool plain) {
    const auto& route = instance.data<Route>();
    if (route.cities().distances.size() > salesman::PlaceSet::capacity) {
        throw cli::Unsupported("it takes at most " + std::to_string(salesman::PlaceSet::capacity) + " cities");
    }
    const auto tours = salesman::growing_tours(route.cities().distances, route.cities().fixed);
    const auto length = [&route](const GrowingTour::State& s) { return route.in_units(s.length); };
    const auto bound = [&route, model = &tours.problem(), plain](const GrowingTour::State& s) {
        return route.in_units(plain ? s.length : model->spanning_tree_bound(s));
    };
    const auto cities = [](const auto& node) {
        std::vector<int> tour{0};
        tour.insert(tour.end(), node.moves.begin(), node.moves.end());
        return tour;
    };
    const auto describe = [length](const auto& node) { return "length " + cli::to_text(length(node.state)); };
    return cli::optimizing(
        plain ? tours.use_pruners({}).use_ordering("natural") : tours, "length", analysis::Minimizing{length, bound},
        tour_printer<GrowingTour>(route, cities, {[&route](int city) { return route.name(city); }, describe}),
        whole_lengths(route.cities().decimals));
}

cli::Job spanning_tree_job(const cli::Instance& instance) { return {.solve = growing_task(instance, false)}; }
cli::Job plain_orders_job(const cli::Instance& instance) { return {.solve = growing_task(instance, true)}; }

InputFormats<CityFormat> city_formats() {
    return {{{"auto", CityFormat::automatic},
             {"tsplib", CityFormat::tsplib},
             {"places", CityFormat::places},
             {"matrix", CityFormat::matrix}}};
}

void read_route(cli::Source& source) {
    const cli::Instance& parameters = source.parameters();
    salesman::Cities cities = salesman::read_cities(
        source.stream(),
        {city_formats().of(parameters), metric_of(parameters), columns_of(parameters), encoding_of(parameters)});
    for (const std::string& note : cities.notes) {
        source.note(note);
    }
    source.add(Route(std::move(cities), parameters));
}

}  // namespace

cli::Command tsp_command() {
    return {
        .name = "tsp",
        .summary = "the shortest tour or path through all cities",
        .parameters = {cli::file("FILE", "a table of places or of distances, or a TSPLIB file"),
                       cli::flag("--path", "an open route, which need not return"),
                       cli::text("--from", "CITY", "where the route starts, by the file's name or number for it"),
                       cli::text("--to", "CITY", "where the path ends"), metric_option(), city_formats().option(),
                       cli::text("--columns", "A,B", "a table's columns of coordinates: headings, or numbers from 1"),
                       encoding_option()},
        .strategies = {{"assignments", "for one-way distances: the cheapest successors, until they are one tour",
                        assignments_job},
                       {"addresses", "held-karp, with the cities at one address taken together", held_karp_job<true>},
                       {"held-karp", "edges are required or forbidden, under Held and Karp's bound",
                        held_karp_job<false>},
                       {"spanning-tree", "a growing tour, bounded by a spanning tree of the rest", spanning_tree_job},
                       {"permutations", "the textbook model: every order, cut once it is too long", plain_orders_job}},
        .read = read_route,
        .sample = Route(),
        .examples = {"solve tsp berlin52.tsp", "solve tsp stops.csv --path --from Depot"},
        .migrate = migrations::migrate_tsp};
}

}  // namespace backtrack::app
