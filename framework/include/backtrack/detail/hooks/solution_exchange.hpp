#pragma once

#include <optional>

#include "backtrack/bounds.hpp"
#include "backtrack/detail/parallel/interval.hpp"

namespace backtrack::detail {

/// How a run's first or best solution gets to and from checkpoints and other processes: as a path. The defaults are for
/// a goal that has neither. All members are called from any thread.
class SolutionExchange {
public:
    virtual ~SolutionExchange() = default;

    /// Takes a solution that was found elsewhere, as the first or as a candidate for the best.
    virtual void adopt(const Path& /*path*/) {}

    /// Of this round's best solution.
    virtual std::optional<Path> best_path() const { return std::nullopt; }

    /// Of the best solution of any round.
    virtual std::optional<CostValue> best_cost() const { return std::nullopt; }

    /// The costs that are still looked for.
    virtual CostWindow window() const { return {}; }
};

}  // namespace backtrack::detail
