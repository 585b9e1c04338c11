#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backtrack/analysis/compare.hpp"
#include "cli/args/invocation.hpp"

namespace backtrack::cli::detail {

struct Selection {
    std::string strategy;
    Task task;
    bool can_count = false;         ///< the strategy can, whatever the task
    bool solves_for_count = false;  ///< no verb was asked for, and the strategy has neither a count nor a cost
};

/// What a strategy must be able to do.
struct Requirements {
    const Command& command;
    std::optional<std::string> strategy;  ///< empty for any
    std::optional<Verb> verb;             ///< empty for `count` if it has that and does not optimise, or else `solve`
    const Request& request;
    SolutionChoice solutions{};
};

/// Throws Unsupported, with the reason, unless the task can honour the request.
void require_options(const Task& task, std::string_view verb, const Request& request);

/// The tasks of the first `most` strategies that can do what is wanted; if more do, last resorts give way to the
/// others. Throws a UsageError that says why if there is none.
std::vector<Selection> select_tasks(const Requirements& wanted, const Instance& instance, std::size_t most = SIZE_MAX);

/// The task of each row. All are for the same verb.
std::vector<Selection> select_rows(const Command& command, const std::vector<RowChoice>& rows, std::optional<Verb> verb,
                                   const Request& request, const Instance& instance);

/// `request` with the pruners, the ordering and the method that `variation` names.
Request varied(Request request, const analysis::Variation& variation);

/// Such as "with no pruner; order random".
std::string variant_of(const RowChoice& row);

}  // namespace backtrack::cli::detail
