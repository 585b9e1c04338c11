#pragma once

// Optimisation by a series of decisions: "is there a solution within k?"

#include <concepts>
#include <type_traits>
#include <utility>

#include "backtrack/detail/goals/series.hpp"
#include "backtrack/optimum.hpp"
#include "backtrack/search.hpp"

namespace backtrack {

/// What it means when a decision's search finds nothing within its depth limit.
enum class DepthLimit {
    leaves_open,  ///< the limit is a safeguard: the series ends with `Status::depth_limit`
    answers_no,   ///< the limit is part of the question, as in `search.depth_limit(k)`
};

/// Runs `decision(k).first()` for each k from `best` to `worst`, upwards or downwards, and returns the first k that
/// has a solution as the cost. The time and node limits of those searches apply to the series as a whole. The bound
/// is the first k that has not been refuted, or `worst` if all have.
template <Cost K, std::invocable<K> Decision, class S = std::remove_cvref_t<std::invoke_result_t<Decision&, K>>>
    requires std::integral<K> && AnySearch<S>
[[nodiscard]] Outcome<Optimum<SolutionOf<typename S::ProblemType>, K>> optimize_by_decisions(
    K best, std::type_identity_t<K> worst, Decision decision, DepthLimit meaning = DepthLimit::leaves_open) {
    detail::Series series;
    for (K k = best;; k < worst ? ++k : --k) {
        S search = decision(k);
        detail::Settings& settings = detail::Access::settings(search);
        settings = series.next_round(settings);
        auto outcome = search.first();
        series.add_answer(outcome.statistics(), static_cast<std::int64_t>(k), outcome.so_far().has_value(),
                          outcome.status());

        const bool too_deep = outcome.status() == Status::depth_limit && meaning == DepthLimit::answers_no;
        const Status status = too_deep ? Status::complete : outcome.status();
        Optimum<SolutionOf<typename S::ProblemType>, K> optimum{.solution = std::move(outcome).so_far(), .bound = k};
        if (optimum.solution) {
            optimum.cost = k;
        }
        if (optimum.solution || status != Status::complete || k == worst) {
            return series.outcome(std::move(optimum), status);
        }
    }
}

}  // namespace backtrack
