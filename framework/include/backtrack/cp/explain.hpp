#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "backtrack/cp/tree.hpp"
#include "backtrack/search.hpp"

namespace backtrack::cp {

/// The names of some constraints that have no solution together, in the order in which they were first posted.
using Conflict = std::vector<std::string>;

struct ExplainOptions {
    /// Another name for the constraint that was posted after `earlier` others. One with an empty name always holds.
    std::function<std::string(std::size_t earlier)> name_of{};
};

namespace detail {

Outcome<std::optional<Conflict>> explain_tree(const Tree& tree, const backtrack::detail::Settings& settings,
                                              const ExplainOptions& options, bool has_rules);

}  // namespace detail

/// Why the model has no solution, or nothing if it has one. In a complete result the conflict is minimal: without any
/// one of its names there is a solution. A partial result has the smallest conflict so far, if one has been proved.
/// Domains and definitions always hold, and the objective plays no part.
///
/// It takes threads, a seed, and limits on time and nodes from `search`, and throws std::invalid_argument for anything
/// else that would change the search.
template <AnySearch S>
    requires std::same_as<typename S::ProblemType, Tree>
[[nodiscard]] Outcome<std::optional<Conflict>> explain(const S& search, const ExplainOptions& options = {}) {
    using backtrack::detail::Access;
    return detail::explain_tree(search.problem(), Access::settings(search), options,
                                !Access::model(search).labels.empty());
}

}  // namespace backtrack::cp
