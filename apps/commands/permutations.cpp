#include "backtrack/problems/permutations/permutations.hpp"
#include "queens/output.hpp"

#include "backtrack/cli/cli.hpp"
#include "backtrack/problems/permutations/costas.hpp"
#include "commands.hpp"
#include "numbering.hpp"

namespace backtrack::app {

namespace {

template <class P>
cli::Job job_for(const cli::Instance& instance) {
    const auto allowed = [any = !instance.has("--derangements")](const typename P::State& state, int value) {
        return any || permutations::no_fixed_point(state, value);
    };
    const auto values = [](const auto& node) { return from_one(node.moves); };
    const int n = instance.number("N");
    const auto columns = [](const SolutionOf<P>& node) { return node.moves; };
    return cli::job(search(P(n)).where(allowed),
                    instance.has("--as-board")
                        ? queens_printer<P>(std::make_shared<const queens::Puzzle>(n), columns, one_based, in_next_row)
                        : cli::Printer<P>{.text = values, .captions = {one_based, values}});
}

cli::Job bitmask_job(const cli::Instance& instance) {
    if (!instance.has("--costas")) {
        return job_for<permutations::Permutations>(instance);
    }
    if (instance.number("N") > permutations::Costas::max_size) {
        throw cli::UsageError("with --costas, N must be from 0 to 32");
    }
    return job_for<permutations::Costas>(instance);
}

}  // namespace

cli::Command permutations_command() {
    return {.name = "permutations",
            .summary = "the orders of N values: queens that attack only along columns",
            .parameters = {cli::number("N", "how many values", 0, permutations::Permutations::max_size),
                           cli::flag("--as-board", "draw each as a board, with a Q in each row"),
                           cli::flag("--derangements", "no value stays in its place"),
                           cli::flag("--costas", "values the same distance apart all differ by different amounts")},
            .strategies = {{"bitmask", "a word of unused values", bitmask_job}},
            .examples = {"count permutations 12 --costas"}};
}

}  // namespace backtrack::app
