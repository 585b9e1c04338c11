#pragma once

// The verbs, and the options that each takes.

#include <array>
#include <cstddef>
#include <ranges>
#include <string_view>
#include <vector>

#include "backtrack/cli/command.hpp"

namespace backtrack::cli::detail {

enum class Verb { solve, count, list, sample, explain, compare, check, estimate, tree, resume, merge, problems };

struct VerbInfo {
    std::string_view name;
    std::string_view formats;  ///< with spaces between
    std::string_view summary;
};

/// In the order of `Verb`.
inline constexpr std::array verbs{
    VerbInfo{"solve", "text json svg", "one solution; the best one where the problem has a cost"},
    VerbInfo{"count", "text json", "how many solutions there are"},
    VerbInfo{"list", "text json", "all solutions, as they are found"},
    VerbInfo{"sample", "text json", "random solutions, each drawn from all with equal chances"},
    VerbInfo{"explain", "text json", "for a model with no solution, a minimal set of constraints that conflict"},
    VerbInfo{"compare", "text json csv markdown html", "strategies, pruners and orderings side by side"},
    VerbInfo{"check", "text json", "test the models and their pruners for faults"},
    VerbInfo{"estimate", "text json", "the nodes, solutions and time of a run, before it is made"},
    VerbInfo{"tree", "text dot html", "a picture of the search"},
    VerbInfo{"resume", "text json svg", "resume FILE: go on from a checkpoint"},
    VerbInfo{"merge", "text json svg csv", "merge FILE...: the answer from the checkpoints of all shards"},
    VerbInfo{"problems", "text json", "every problem with its strategies, pruners and orderings"},
};

/// In the order of `Format`.
inline constexpr std::array<std::string_view, 7> format_names{"text", "json", "csv", "markdown", "html", "dot", "svg"};

/// In the order of `Device`.
inline constexpr std::array<std::string_view, 3> device_names{"auto", "cpu", "gpu"};

inline const VerbInfo& info_of(Verb verb) { return verbs.at(static_cast<std::size_t>(verb)); }

/// A set of verbs.
template <class... Each>
constexpr unsigned any_of(Each... verb) {
    return (... | (1U << static_cast<unsigned>(verb)));
}

inline constexpr unsigned search_verbs = any_of(Verb::solve, Verb::count, Verb::list);
constexpr bool is_search(Verb verb) {
    return (any_of(verb) & (search_verbs | any_of(Verb::sample, Verb::explain))) != 0;
}

inline constexpr unsigned analysis_verbs = any_of(Verb::compare, Verb::check, Verb::estimate, Verb::tree);
inline constexpr unsigned walking_verbs = search_verbs | analysis_verbs | any_of(Verb::sample);
inline constexpr unsigned instance_verbs = walking_verbs | any_of(Verb::explain);
inline constexpr unsigned optimizing_verbs = any_of(Verb::solve, Verb::compare, Verb::estimate, Verb::tree);
inline constexpr unsigned running_verbs = search_verbs | any_of(Verb::sample, Verb::resume, Verb::merge);

struct OptionInfo {
    std::string_view name;
    std::string_view value;  ///< empty for a flag
    unsigned verbs;
    std::string_view help;

    bool suits(Verb verb) const { return (verbs & any_of(verb)) != 0; }
};

/// The options that all problems share.
inline constexpr std::array common_options{
    OptionInfo{"--strategy", "NAME", instance_verbs, "default auto: the fastest that honours the other options"},
    OptionInfo{"--prune", "A,B", walking_verbs, "use just these pruners, or none"},
    OptionInfo{"--order", "NAME", walking_verbs & ~any_of(Verb::check), "the order in which moves are tried"},
    OptionInfo{"--seed", "N", instance_verbs,
               "shuffles moves, or an ordering's ties; seeds sample, check and estimate"},
    OptionInfo{"--method", "NAME", optimizing_verbs | any_of(Verb::count),
               "depth-first, discrepancies, restarts, a-star, beam, breadth-first; for count: auto, layers"},
    OptionInfo{"--optimal", "", any_of(Verb::count, Verb::list, Verb::sample),
               "count, list, sample: only the solutions that are as good as the best"},
    OptionInfo{"--samples", "K", any_of(Verb::sample), "sample: how many to draw; default 1"},
    OptionInfo{"--better-than", "COST", optimizing_verbs, "look only for solutions that beat this"},
    OptionInfo{"--gap", "SHARE", optimizing_verbs, "such as 1% or 0.01: stop once no solution can be better by more"},
    OptionInfo{"--max-depth", "N", walking_verbs, "go at most N moves deep"},
    OptionInfo{"--partial", "", any_of(Verb::list),
               "list: the nodes at --max-depth, whether or not they are solutions"},
    OptionInfo{"--max-solutions", "N", search_verbs | any_of(Verb::resume, Verb::compare, Verb::tree),
               "stop at the Nth solution"},
    OptionInfo{"--max-nodes", "N", running_verbs | any_of(Verb::explain, Verb::compare, Verb::check, Verb::tree),
               "enter at most N nodes"},
    OptionInfo{"--time-limit", "TIME", running_verbs | instance_verbs,
               "such as 500ms, 90s, 15m, 2h or 1d; for compare, of one run"},
    OptionInfo{"--memory", "SIZE", running_verbs | analysis_verbs,
               "for remembered states, such as 500M or 2G; default: half of what there is"},
    OptionInfo{"--threads", "N", running_verbs | any_of(Verb::explain, Verb::compare, Verb::estimate),
               "default: the cores that this process may use; for compare, 1"},
    OptionInfo{"--device", "NAME", running_verbs | any_of(Verb::compare, Verb::check, Verb::estimate),
               "auto, cpu or gpu; with gpu, every card works beside the threads"},
    OptionInfo{"--stats", "", running_verbs | any_of(Verb::compare),
               "report cuts by each pruner and nodes at each depth"},
    OptionInfo{"--progress", "", running_verbs, "report progress even if standard error is no terminal"},
    OptionInfo{"--no-progress", "", running_verbs, "do not, even if it is one"},
    OptionInfo{"--checkpoint", "FILE", search_verbs | any_of(Verb::merge),
               "save the search there, and go on from it if it is there"},
    OptionInfo{"--checkpoint-every", "TIME", search_verbs | any_of(Verb::resume, Verb::merge),
               "how often to save; default 60s"},
    OptionInfo{"--shard", "I/K", search_verbs, "with --checkpoint: do part I, from 0, of K parts; see merge"},
    OptionInfo{"--mpi", "", search_verbs | any_of(Verb::resume),
               "this is one of several MPI ranks, whatever the launcher says"},
    OptionInfo{"--no-mpi", "", ~0U, "it is not: each process that the launcher starts is a run of its own"},
    OptionInfo{"--for", "VERB", analysis_verbs,
               "what to analyse: solve or count; the default is count, unless solve optimises"},
    OptionInfo{"--row", "S[:A,B[:O[:M]]]", any_of(Verb::compare, Verb::tree),
               "compare, tree: a strategy, pruners, ordering and method; may be repeated"},
    OptionInfo{"--all", "", any_of(Verb::compare),
               "compare: the variations of every strategy, not only of the textbook one"},
    OptionInfo{"--depths", "A..B", any_of(Verb::compare), "compare: under each of these depth limits"},
    OptionInfo{"--sizes", "A..B", any_of(Verb::count, Verb::compare),
               "count, compare: each of these sizes, in place of N"},
    OptionInfo{"--baseline", "ROW", any_of(Verb::compare), "compare: the row that ratios refer to, from 1"},
    OptionInfo{"--repeats", "N", any_of(Verb::compare), "compare: how often each row is timed; default 5"},
    OptionInfo{"--entries", "N", any_of(Verb::tree), "tree: show at most N nodes and cuts, and sum up the rest"},
    OptionInfo{"--format", "NAME", ~0U,
               "text or json; solve: also svg; compare: csv, markdown, html; tree: dot, html; merge: csv"},
    OptionInfo{"--output", "FILE", ~0U, "write results there, not to standard output"},
    OptionInfo{"--help", "", ~0U, "this text; after a problem's name, that problem's"},
    OptionInfo{"--version", "", ~0U, "the version, and the vector instructions in use"},
};

/// The common options that `program` has. Its problems' own options come first, so that a program keeps working when
/// the driver gains an option with the same name.
inline std::vector<OptionInfo> common_options_of(const Program& program) {
    std::vector<OptionInfo> options(common_options.begin(), common_options.end());
    for (const Command& command : program.commands) {
        for (const Parameter& own : command.parameters) {
            std::erase_if(options, [&](const OptionInfo& common) { return common.name == own.name; });
        }
    }
    return options;
}

/// Those that are not superseded.
inline auto current_strategies(const Command& command) {
    return command.strategies | std::views::filter([](const Strategy& each) { return !each.is_superseded; });
}

inline bool is_option(std::string_view parameter_name) { return parameter_name.starts_with("--"); }

}  // namespace backtrack::cli::detail
