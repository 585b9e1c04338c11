#include "backtrack/cli/cli.hpp"
#include "backtrack/problems/salesman/timed_places_file.hpp"
#include "backtrack/problems/salesman/timed_tour.hpp"
#include "commands.hpp"
#include "migrations/migrations.hpp"
#include "numbering.hpp"
#include "salesman/route.hpp"
#include "text_input.hpp"

namespace backtrack::app {

namespace {

using salesman::Preparation;
using salesman::TimedPlaces;
using salesman::TimedTour;

cli::Task timed_task(const TimedPlaces& places, Preparation preparation, const GivesUp& gives_up) {
    const auto unit = static_cast<double>(places.unit());
    const auto in_units = [unit, service = places.service](salesman::Time time) {
        return static_cast<double>(time - service) / unit;
    };
    const auto travel = [in_units](const TimedTour::State& s) { return in_units(s.travel); };
    const auto bound = [in_units](const TimedTour::State& s) { return in_units(s.least_travel); };
    const auto visits = [](const auto& node) {
        std::vector<int> tour{0};
        tour.insert(tour.end(), node.moves.begin(), node.moves.end());
        return tour;
    };
    const auto describe = [unit](const auto& node) {
        return "time " + cli::to_text(static_cast<double>(node.state.time) / unit);
    };
    return cli::optimizing(salesman::timed_tours(places, preparation, gives_up), "length",
                           analysis::Minimizing{travel, bound, analysis::Method::beam},
                           {.text = [visits](const auto& solution) { return from_one(visits(solution)); },
                            .json = visits,
                            .captions = {one_based, describe}},
                           whole_lengths(places.decimals));
}

TimedPlaces only_a_depot() { return {salesman::SquareMatrix<salesman::Time>(1), {{}}}; }

cli::Job timed_job(const cli::Instance& instance, Preparation preparation) {
    return {.solve = cli::deferred(timed_task(only_a_depot(), preparation, {}),
                                   [&places = instance.data<TimedPlaces>(), preparation](const cli::Request& request) {
                                       return timed_task(places, preparation, request.gives_up());
                                   })};
}

cli::Job walks_job(const cli::Instance& instance) { return timed_job(instance, Preparation::walks); }
cli::Job quickest_arcs_job(const cli::Instance& instance) { return timed_job(instance, Preparation::textbook); }

}  // namespace

cli::Command tsptw_command() {
    return {.name = "tsptw",
            .summary = "the tour with the least travel time that visits each place within its window",
            .parameters = {cli::file("FILE", "travel times and windows: a matrix, LKH-3's TSPLIB or Solomon's columns"),
                           metric_option(), encoding_option()},
            .strategies = {{"walks", "a beam, bounded by walks that keep to the windows", walks_job},
                           {"quickest-arcs", "the textbook model: a beam, bounded by each place's quickest arc",
                            quickest_arcs_job}},
            .read =
                [](cli::Source& source) {
                    source.add(salesman::read_timed_places(source.stream(), encoding_of(source.parameters()),
                                                           metric_of(source.parameters())));
                },
            .sample = only_a_depot(),
            .examples = {"solve tsptw n40w120.002.txt"},
            .migrate = migrations::migrate_text};
}

}  // namespace backtrack::app
