#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <optional>

#include "backtrack/cp/tree.hpp"
#include "backtrack/search.hpp"

namespace backtrack::cp {

using Solution = SolutionOf<Tree>;
using SolveOptions = OptimizeOptions<Solution, Value>;
using Solved = Outcome<Optimum<Solution, Value>>;

namespace detail {

using FindFirst = std::function<Outcome<std::optional<Solution>>(const Tree&, const backtrack::detail::Settings&)>;

Solved solve_tree(const Tree& tree, const backtrack::detail::Settings& settings, const SolveOptions& options,
                  const FindFirst& find_first, bool has_rules);

}  // namespace detail

/// The best solution by the model's objective, or any solution if it has none; the cost is then empty, and `options`
/// are refused. A solution limit counts improvements.
///
/// It learns from its failures, as the tree's `Portfolio` says. A run gives the same solution for the same seed and
/// number of threads. A search with rules of its own, a depth limit, an observer, a shard or a cluster is walked
/// instead, in rounds that must each beat the last; with an objective that cannot be sharded.
template <AnySearch S>
    requires std::same_as<typename S::ProblemType, Tree>
[[nodiscard]] Solved solve(const S& search, const SolveOptions& options = {}) {
    using backtrack::detail::Access;
    return detail::solve_tree(
        search.problem(), Access::settings(search), options,
        [&](const Tree& tree, const backtrack::detail::Settings& settings) {
            auto model = Access::model(search);
            model.problem = std::make_shared<const Tree>(tree);
            return Access::make(std::move(model), settings).first();
        },
        !Access::model(search).labels.empty());
}

}  // namespace backtrack::cp
