#include "prepared_search.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "backtrack/checkpoint/checkpoint.hpp"
#include "options.hpp"

namespace backtrack::python {

nb::dict statistics_of(const Statistics& statistics) {
    nb::dict cuts;
    for (const PrunerCuts& each : statistics.cuts) {
        cuts[text_object(each.pruner)] = each.cuts;
    }
    nb::list answers;
    for (const auto& [limit, found, nodes] : statistics.answers) {
        answers.append(nb::make_tuple(limit, found, nodes));
    }
    nb::dict made;
    made["nodes"] = statistics.nodes;
    made["cuts"] = cuts;
    made["nodes_per_depth"] = statistics.nodes_per_depth;
    made["rounds"] = statistics.rounds;
    made["seconds"] = statistics.seconds;
    made["restarts"] = statistics.restarts;
    made["answers"] = answers;
    if (const std::optional<TableStatistics>& table = statistics.table) {
        made["table"] = nb::make_tuple(text_object(table->name), table->hits, table->entries, table->bytes);
    }
    return made;
}

cli::Screen screen_of(nb::handle screen, const std::shared_ptr<Call>& call) {
    const auto draw = [screen, call](std::string_view text) {
        call->send([screen, own = std::string(text)] { python::call(screen.attr("draw"), text_object(own)); });
    };
    return {draw, nb::cast<bool>(screen.attr("is_terminal"))};
}

PreparedSearch::PreparedSearch(nb::object plan, Call::Place place)
    : plan_(std::move(plan)), stop_when_(plan_.attr("stop_when")), call_(std::make_shared<Call>(place, stop_when_)) {}

detail::Settings PreparedSearch::settings() const {
    detail::Settings made = detail::Access::settings(nb::cast<const Options&>(plan_.attr("options")));
    made.polls_between_slices = call_->place() == Call::Place::here;
    made.threads = made.polls_between_slices ? 1 : made.threads;
    made.stop = [call = call_] { return call->is_stopped(); };
    if (const nb::object checkpoint = plan_.attr("checkpoint"); !checkpoint.is_none()) {
        made.hooks.checkpoint = hook_of(nb::cast<const Checkpoint&>(checkpoint.attr("_native")));
        call_->wait_for_work();
    }
    return made;
}

std::shared_ptr<detail::RunHook> PreparedSearch::progress_hook(bool counts) const {
    if (const nb::object given = plan_.attr("on_progress"); !given.is_none()) {
        const auto tell = [report = nb::handle(given), call = call_](const Progress& now) {
            call->send([=] {
                python::call(report, nb::make_tuple(now.nodes, now.nodes_per_second, to_string(now.solutions),
                                                    now.best_cost, now.fraction, now.seconds_left));
            });
        };
        return detail::make_progress_hook(tell, nb::cast<double>(plan_.attr("period")));
    }
    if (const nb::object screen = plan_.attr("screen"); !screen.is_none()) {
        const auto display = std::make_shared<cli::ProgressDisplay>(screen_of(screen, call_), counts, !counts);
        return detail::make_progress_hook([display](const Progress& now) { display->show(now); },
                                          std::chrono::duration<double>(cli::ProgressDisplay::period).count());
    }
    return nullptr;
}

void bind_prepared_search(nb::module_& module) {
    nb::class_<PreparedSearch>(module, "PreparedSearch")
        .def("count", &PreparedSearch::count)
        .def("first", &PreparedSearch::first)
        .def("sample", &PreparedSearch::sample)
        .def("for_each", &PreparedSearch::for_each)
        .def("next_solution", &PreparedSearch::next_solution)
        .def("listed", &PreparedSearch::listed);
}

}  // namespace backtrack::python
