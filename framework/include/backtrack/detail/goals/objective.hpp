#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "backtrack/detail/goals/incumbent.hpp"
#include "backtrack/detail/goals/run_round.hpp"
#include "backtrack/detail/goals/series.hpp"
#include "backtrack/detail/model/bound_rule.hpp"

namespace backtrack::detail {

/// Stands for the cost function of `shortest`, which is the number of moves and so no function of the state.
struct MoveCount {
    std::uint64_t operator()(const auto& /*state*/) const { return 0; }
};

/// The best of the bounds that it is told, as a cost.
template <Cost C>
class ProvedBound {
public:
    explicit ProvedBound(Sense sense) : sense_(sense) {}

    template <class Priority>
    void add([[maybe_unused]] const std::optional<Priority>& priority) {
        if constexpr (std::same_as<Priority, C> || (ScalarCost<Priority> && ScalarCost<C>)) {
            if (priority && !__builtin_isnan(CostValue(*priority).parts[0])) {
                const CostValue value = *priority;
                const C bound =
                    rounded_limit<C>(sense_, value, std::floating_point<Priority> ? rounding_slack(value.parts[0]) : 0);
                cost = cost && is_better(sense_, bound, *cost) ? cost : bound;
            }
        }
    }

    std::optional<C> cost;

private:
    Sense sense_;
};

/// What all the rounds of one optimisation share, whatever its method.
template <class M, class F>
struct Objective {
    using Found = Solution<typename M::State, typename M::Move>;
    using C = ResultOf<F, typename M::State>;
    using Result = Outcome<Optimum<Found, C>>;

    static constexpr bool counts_moves = std::same_as<F, MoveCount>;

    const M& model;
    const F& cost;
    Incumbent<Found, C> incumbent;
    Series series{};

    C cost_of([[maybe_unused]] const typename M::State& state, [[maybe_unused]] std::uint64_t depth) const {
        if constexpr (counts_moves) {
            return depth;
        } else {
            return checked_cost<C>(cost(state));
        }
    }

    /// Tests whether a solution is one that a search which has just ended cannot have passed over.
    auto beats_limit() const {
        return [this, wanted = Threshold<C>{incumbent.sense(), incumbent.limit()}](const typename M::State& state,
                                                                                   std::uint64_t depth) {
            const C found = cost_of(state, depth);
            // Sums of floats that are made in another order may differ in their last digits.
            return wanted.admits(found) && (std::integral<C> || !wanted.cost || !is_nearly(found, *wanted.cost));
        };
    }

    /// What the pruner `bound` says of the root: nothing if there is none, or if it is off.
    ProvedBound<C> root_bound([[maybe_unused]] const Settings& settings) const {
        ProvedBound<C> bound(incumbent.sense());
        if constexpr (HasBound<M> && !counts_moves) {
            if (settings.is_on(first_rule_of(model.labels, bound_part<M>))) {
                bound.add(std::optional(bound_of(model)(model.problem->root())));
            }
        }
        return bound;
    }

    /// The settings must last as long as the round. Only a round that `Restores` may call `Incumbent::adopt`.
    template <bool Restores>
    void start_round([[maybe_unused]] const Settings& settings) {
        if constexpr (Restores) {
            incumbent.start_round([this, &settings](const Path& path) {
                Found solution = solution_at(model, settings, path);
                const C its_cost = cost_of(solution.state, path.size());
                return std::pair(std::move(solution), its_cost);
            });
        } else {
            incumbent.start_round({});
        }
    }

    /// Tells `round` what decides its result besides its settings.
    [[gnu::cold]] void describe(Round& round) {
        incumbent.describe(round);
        if constexpr (M::template has_feature<Hookable> && !counts_moves) {
            round.cost_of = [this](const void* state) {
                return CostValue(cost(*static_cast<const typename M::State*>(state)));
            };
            round.has_whole_costs = std::integral<C>;
        }
    }

    /// See `Incumbent::conclude`.
    Result conclude(Status status, const std::optional<C>& open_bound) {
        auto [best, final_status] = incumbent.conclude(status, open_bound);
        if (is_truncated(*model.problem)) {
            best.bound.reset();
        }
        return series.outcome(std::move(best), final_status);
    }
};

}  // namespace backtrack::detail
