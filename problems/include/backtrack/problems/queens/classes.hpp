// Counting solutions up to rotation and reflection, by Burnside's lemma: the number of classes is the mean, over the
// board's symmetries, of the solutions that each leaves unchanged. No reflection leaves any, and few survive a turn.
#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <utility>

#include "backtrack/backtrack.hpp"
#include "backtrack/problems/queens/fewest_first.hpp"
#include "backtrack/problems/queens/symmetries.hpp"

namespace backtrack::queens {

/// `count_all()` counts all solutions of `puzzle`, by any model. `configure(search)` gives each of the small searches
/// that follow its threads, limits and checkpoint; the time and node limits there apply to all the searches together.
/// A partial value is a lower bound.
template <std::invocable CountAll, std::invocable<Search<FewestFirst>> Configure = std::identity>
Outcome<Count> count_classes(const std::shared_ptr<const Puzzle>& puzzle, const CountAll& count_all,
                             const Configure& configure = {}) {
    const Symmetries symmetries(*puzzle);
    SharedBudget budget;
    const Outcome<Count> all = budget.spend<Count>(count_all());
    Count sum = all.so_far();
    Status status = all.status();
    // A quarter turn one way leaves the same solutions unchanged as one the other way.
    for (const auto& [turn, alike] : {std::pair(half_turn, 1), std::pair(quarter_turn, 2)}) {
        if (status == Status::complete && symmetries.contains(turn)) {
            const Outcome<Count> fixed =
                budget.spend(budget.limit(configure(search(FewestFirst::fixed_by(puzzle, turn)))).count());
            sum += fixed.so_far() * alike;
            status = fixed.status();
        }
    }
    return budget.outcome((sum + (symmetries.size() - 1)) / symmetries.size(), status);
}

}  // namespace backtrack::queens
