#include "backtrack/cli/cli.hpp"
#include "backtrack/problems/salesman/timed_places_file.hpp"
#include "backtrack/problems/salesman/timed_tour.hpp"
#include "commands.hpp"
#include "migrations/migrations.hpp"
#include "numbering.hpp"
#include "text_input.hpp"

namespace backtrack::app {

namespace {

using salesman::Preparation;
using salesman::TimedPlaces;
using salesman::TimedTour;

/// JSON would show a whole number that is held as a double with ".0".
void make_whole(cli::Value& value) {
    if (const auto* real = std::get_if<double>(&value.data())) {
        value = static_cast<std::int64_t>(*real);
    }
}

cli::Task timed_task(const TimedPlaces& places, Preparation preparation, const GivesUp& gives_up) {
    // Costs are in the file's own unit, for --better-than and for output. A tour's travel has at most 15 digits, so
    // different ones stay different as doubles, and print exactly.
    const auto unit = static_cast<double>(places.unit());
    const auto travel = [unit](const TimedTour::State& s) { return static_cast<double>(s.travel) / unit; };
    const auto bound = [unit](const TimedTour::State& s) { return static_cast<double>(s.least_travel) / unit; };
    const auto visits = [](const auto& node) {
        std::vector<int> tour{0};
        tour.insert(tour.end(), node.moves.begin(), node.moves.end());
        return tour;
    };
    const auto describe = [unit](const auto& node) {
        return "time " + cli::to_text(static_cast<double>(node.state.time) / unit);
    };
    const auto amend = [is_whole = places.decimals == 0](cli::Answer& answer) {
        if (is_whole) {
            make_whole(answer.score->cost);
            make_whole(answer.score->bound);
        }
    };
    return cli::optimizing(salesman::timed_tours(places, preparation, gives_up), "length",
                           analysis::Minimizing{travel, bound, analysis::Method::beam},
                           {.text = [visits](const auto& solution) { return from_one(visits(solution)); },
                            .json = visits,
                            .captions = {one_based, describe}},
                           amend);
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
            .parameters = {cli::file("FILE", "the number of places, the matrix of travel times, and the windows"),
                           encoding_option()},
            .strategies = {{"walks", "a beam, bounded by walks that keep to the windows", walks_job},
                           {"quickest-arcs", "the textbook model: a beam, bounded by each place's quickest arc",
                            quickest_arcs_job}},
            .read =
                [](cli::Source& source) {
                    source.add(salesman::read_timed_places(source.stream(), encoding_of(source.parameters())));
                },
            .sample = only_a_depot(),
            .examples = {"solve tsptw n40w120.002.txt"},
            .migrate = migrations::migrate_text};
}

}  // namespace backtrack::app
