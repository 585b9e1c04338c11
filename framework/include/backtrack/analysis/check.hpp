#pragma once

// Finding the bugs that make a search silently wrong.

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backtrack/analysis/format.hpp"
#include "backtrack/analysis/subject.hpp"

namespace backtrack::analysis {

enum class Fault {
    cuts_solution,       ///< a pruner changes the answer
    overestimates,       ///< a bound or a heuristic rules out what can be reached
    wrong_weights,       ///< a symmetry changes the total
    bad_undo,            ///< `undo` does not restore the state
    unstable_moves,      ///< a node differs when its path is replayed
    not_monotone,        ///< a `prune_rest_if` is true of a move and false of a later one
    wrong_key,           ///< a table's key is the same for states with different futures
    wrong_dominance,     ///< a state is said to dominate one that leads to a better solution
    keeps_history,       ///< a pruner changes its verdict when it is asked again
    wrong_multiplicity,  ///< a solution's `multiplicity` is not its `recount`
    wrong_generator,     ///< one that `up_to` was given is no symmetry, or its form is the same for two solutions
};

struct Finding {
    Fault fault;
    std::string part;  ///< a pruner's name, "undo", "moves", "multiplicity" or "up_to"
    std::string explanation;
    std::vector<std::string> path;  ///< the moves from the root that show it; `#2` is the second move of its node
    std::optional<std::vector<std::string>>
        other_path{};  ///< of a table's fault: to the state that `path`'s stands in for
};

struct CheckReport {
    std::string name;  ///< from the options
    std::vector<Finding> findings;

    /// Whether every node was visited, with no pruning, down to `depth` if there is one. If not, it was a sample,
    /// and finding no fault proves nothing.
    bool exhaustive = false;
    std::optional<std::uint64_t> depth;

    std::uint64_t nodes = 0;
    std::uint64_t solutions = 0;  ///< met; a sample may meet one twice
    std::uint64_t cuts = 0;       ///< of those nodes, how many a pruner cuts whatever the bounds
    std::uint64_t samples = 0;
    std::vector<std::string> notes;  ///< what could not be checked

    std::uint64_t recounts = 0;  ///< solutions whose `multiplicity` was tested
    Count recounted{};           ///< the sum of their recounts
};

struct CheckOptions {
    std::string name{};
    std::uint64_t seed = 0;
    std::uint64_t node_limit = 2'000'000;  ///< half go to trying the whole tree, and the rest to samples
    std::chrono::duration<double> time_limit = std::chrono::seconds(10);
};

/// Searches the tree without the subject's pruners, and tests each against the solutions that it meets. A problem
/// must be safe to search so. Of the search's limits, only the depth limit and `stop_when` apply.
CheckReport check(const Subject& subject, const CheckOptions& options = {});

/// Text or JSON.
std::string render(const CheckReport& report, Format format = Format::text);

}  // namespace backtrack::analysis
