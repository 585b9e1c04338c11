#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/args/invocation.hpp"

namespace backtrack::cli::detail {

struct Selection {
    std::string strategy;
    Task task;
    bool can_count = false;  ///< the strategy can, whatever the task
};

/// What a strategy must be able to do.
struct Requirements {
    const Command& command;
    std::optional<std::string> strategy;  ///< empty for any
    std::optional<Verb> verb;             ///< empty for `count` if it has that and does not optimise, or else `solve`
    const Request& request;
};

/// Throws Unsupported, with the reason, unless the task can honour the request.
void require_options(const Task& task, std::string_view verb, const Request& request);

/// The tasks of the first `most` strategies that can do what is wanted; if more do, last resorts give way to the
/// others. Throws a UsageError that says why if there is none.
std::vector<Selection> select_tasks(const Requirements& wanted, const Instance& instance, std::size_t most = SIZE_MAX);

}  // namespace backtrack::cli::detail
