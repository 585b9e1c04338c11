#include "backtrack/problems/graphs/clique.hpp"

#include "backtrack/cli/cli.hpp"
#include "commands.hpp"
#include "graph_input.hpp"
#include "numbering.hpp"

namespace backtrack::app {

namespace {

template <AnySearch S>
cli::Job job_for(const S& search, const NamedGraph& input, int bound) {
    const auto vertices = [](const auto& solution) {
        std::vector<int> sorted = solution.state.clique;
        std::ranges::sort(sorted);
        return sorted;
    };
    const auto text = [=](const auto& node) { return input.line(vertices(node)); };
    const auto add_own_bound = [bound](cli::Answer& answer) {
        const auto* const proved = std::get_if<std::int64_t>(&answer.score->bound.data());
        if (answer.status != Status::complete && (proved == nullptr || *proved > bound)) {
            answer.score->bound = bound;
        }
    };
    const cli::PrinterFor<S> print{.text = text,
                                   .json = [=](const auto& solution) { return input.names(vertices(solution)); },
                                   .extra = [=](const auto& solution) { return input.labels(vertices(solution)); },
                                   .captions = {[](int place) { return "#" + one_based(place); }, text}};
    const analysis::Maximizing largest{graphs::clique_size};
    return {.solve = cli::optimizing(search, "size", largest, print, add_own_bound),
            .optimal = cli::optimal_solutions(search, largest, print)};
}

cli::Job clique_job(const cli::Instance& instance, graphs::CliqueStart start) {
    const auto& input = instance.data<NamedGraph>();
    const auto search = graphs::clique_bitsets(input.graph(), start);
    return job_for(search, input, search.problem().bound());
}

cli::Job highest_bound_job(const cli::Instance& instance) {
    return clique_job(instance, graphs::CliqueStart::highest_bound);
}

cli::Job first_vertex_job(const cli::Instance& instance) {
    return clique_job(instance, graphs::CliqueStart::first_vertex);
}

cli::Job lists_job(const cli::Instance& instance) {
    const auto& input = instance.data<NamedGraph>();
    return job_for(graphs::clique_lists(input.graph()), input, input.graph().size());
}

}  // namespace

cli::Command clique_command() {
    return reading_a_graph(
        {.name = "clique",
         .summary = "the most vertices that are all adjacent",
         .strategies = {{"highest-bound", "as bitsets, from the vertex that allows the largest clique",
                         highest_bound_job},
                        {.name = "bitsets", .summary = "", .prepare = first_vertex_job, .is_superseded = true},
                        {"lists", "the textbook model: lists of candidates", lists_job}},
         .examples = {"solve clique network.csv"}});
}

}  // namespace backtrack::app
