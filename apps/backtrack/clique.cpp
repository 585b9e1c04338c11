#include "backtrack/problems/graphs/clique.hpp"

#include "backtrack/cli/cli.hpp"
#include "commands.hpp"
#include "graph_input.hpp"

namespace backtrack::app {

namespace {

template <AnySearch S>
cli::Job job_for(const S& search, const NamedGraph& input, int bound) {
    const auto vertices = [](const auto& solution) {
        std::vector<int> sorted = solution.state.clique;
        std::ranges::sort(sorted);
        return sorted;
    };
    const auto largest = [bound](const auto& ready) {
        const auto outcome = ready.maximize(graphs::clique_size);
        auto best = outcome.so_far();
        best.bound = best.bound.value_or(bound);
        return Outcome(std::move(best), outcome.status(), outcome.statistics());
    };
    return {.solve = cli::optimizing(search, "size", largest,
                                     {.text = [=](const auto& solution) { return input.line(vertices(solution)); },
                                      .json = [=](const auto& solution) { return input.names(vertices(solution)); }})};
}

cli::Job bitsets_job(const cli::Instance& instance) {
    const auto& input = instance.data<NamedGraph>();
    const auto search = graphs::clique_bitsets(input.graph());
    return job_for(search, input, search.problem().bound());
}

cli::Job lists_job(const cli::Instance& instance) {
    const auto& input = instance.data<NamedGraph>();
    return job_for(graphs::clique_lists(input.graph()), input, input.graph().size());
}

}  // namespace

cli::Command clique_command() {
    return reading_a_graph({.name = "clique",
                            .summary = "the most vertices that are all adjacent",
                            .strategies = {{"bitsets", "bitsets and a colouring bound", bitsets_job},
                                           {"lists", "the textbook model: lists of candidates", lists_job}},
                            .examples = {"solve clique network.csv"}});
}

}  // namespace backtrack::app
