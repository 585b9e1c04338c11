#pragma once

// The numbers that steer a portfolio. None of them can change an optimum or a status, and no checkpoint depends on
// them. A tick is about one look into memory, or 10 ns.

#include <array>
#include <cstddef>
#include <cstdint>

namespace backtrack::cp::detail::tuning {

// The shares of a free search's time.
inline constexpr double weight_of_activity = 4;
inline constexpr double weight_of_own_search = 1.5;
inline constexpr double weight_of_neighborhoods = 1.5;
inline constexpr double weight_of_probing = 0.5;
inline constexpr double weight_of_relaxation = 1;
inline constexpr double weight_of_cores = 0.5;
inline constexpr double weight_of_prober = 1;
inline constexpr double weight_of_local_search = 1.5;
inline constexpr double weight_of_walk = 0.7;
inline constexpr double weight_of_restarting_walk = 0.5;

/// Of the relaxation under a model's own search, beside a walk of weight 1.
inline constexpr double weight_of_relaxed_own_search = 0.1;

/// A part that keeps finding solutions gets up to so many times its weight on top.
inline constexpr double bonus_for_success = 4;

/// Closing this share of the gap between the bound and the best cost counts like a solution.
inline constexpr double gap_like_solution = 0.1;

/// Beside a walk that must follow the model's search. It doubles as the ticks go by, since a walk that has not ended
/// soon is likely to be repeating its failures. In the end each gets half of the time.
inline constexpr double first_weight_of_learning = 0.06;
inline constexpr double last_weight_of_learning = 1;
inline constexpr double ticks_of_doubling = 4e8;

// How many conflicts a turn lasts. Most are multiplied by Luby's sequence.
inline constexpr std::uint64_t conflicts_of_activity = 50;
inline constexpr std::uint64_t conflicts_of_own_search = 100;
inline constexpr std::uint64_t conflicts_of_unbroken_search = 2000;
inline constexpr std::uint64_t conflicts_of_neighborhood = 60;
inline constexpr std::uint64_t conflicts_of_probe = 100;
inline constexpr std::uint64_t conflicts_of_hints = 200;

/// So many neighbourhoods share each term of Luby's sequence.
inline constexpr std::uint64_t neighborhoods_of_one_length = 100;

/// After a solution that took fewer conflicts, the next is asked to be much better.
inline constexpr std::uint64_t conflicts_of_easy_step = 10;

/// By the searcher's number: what is left of a variable's activity after one more conflict.
inline constexpr std::array memory_of_activity{0.95, 0.9, 0.98, 0.85};

/// What a conflict adds to the activity of a wide variable, where a small one gets 1. Schedules are best searched by
/// the order of their tasks and not by their times, but other models need their wide variables, so these take turns.
inline constexpr std::array shares_of_wide{0.02, 0.02, 1.0};
inline constexpr std::uint64_t conflicts_of_one_share = 1000;

// The weights of a local search keep this share of what they have gained, after each raise for so many rules.
inline constexpr double memory_of_weights = 0.9;
inline constexpr std::size_t rules_for_each_raise = 20;

/// What is left of its weight if it does not know all the constraints.
inline constexpr double worth_of_partial_local_search = 0.2;

// The linear relaxation.

inline constexpr std::size_t first_active_terms = 50'000;  ///< of the equations that the simplex starts with
inline constexpr std::size_t least_rows_added = 50;        ///< at one time, if so many are broken
inline constexpr std::uint64_t solves_until_idle = 30;     ///< after which a row that has not been binding is removed
inline constexpr std::uint64_t solves_until_idle_at_root = 3;
inline constexpr std::uint64_t conflicts_of_relaxed_descent = 50;
inline constexpr std::uint64_t conflicts_of_relaxed_proof = 200;  ///< times Luby's sequence
inline constexpr std::uint64_t one_in_so_many_freed = 10;  ///< of the variables on which its optimum and the best agree
inline constexpr double objective_margin = 0.1;            ///< of its range, by which its bounds are widened
inline constexpr double beyond_cutoff = 0.05;  ///< of its present range, by which the simplex goes past its limit
inline constexpr unsigned fruitless_rounds_of_cuts = 2;  ///< in a row, after which no more are made for a while
inline constexpr double least_gain_of_cuts = 0.01;       ///< of a fruitful round, as a share of the gap
inline constexpr std::size_t most_cuts_of_round = 30;
inline constexpr std::size_t terms_of_short_cut = 100;  ///< a cut may have these, and some for each column
inline constexpr std::size_t most_terms_of_cuts = 400'000;
inline constexpr double least_depth_of_cut = 1e-4;

// What the simplex's work costs, besides what grows with its size.
inline constexpr std::uint64_t ticks_of_active_row = 8;
inline constexpr std::uint64_t ticks_of_step = 700;
inline constexpr std::uint64_t ticks_of_linearizing = 15;
inline constexpr std::uint64_t most_ticks_of_solving = 1'000'000;

// What its weight is multiplied by: the least, the most, and the most while it has not yet solved the root.
inline constexpr double least_worth_of_relaxation = 0.15;
inline constexpr double most_worth_of_relaxation = 20;
inline constexpr double first_worth_of_relaxation = 1.5;
inline constexpr double ticks_of_patience_with_root = 3e7;  ///< after which that has halved

/// Before so many conflicts the best solution may be far off for lack of its help, so a wide gap counts for less.
inline constexpr double conflicts_of_trial = 40;

/// What stands for the share of the gap that it has closed, where there is no objective.
inline constexpr double closed_without_objective = 0.3;

// The choice of a fractional column. Costs are relative to the usual cost of a decision.
inline constexpr double cost_of_infeasibility = 4;
inline constexpr double least_relative_cost = 0.01;
inline constexpr double worth_of_activity = 1;
inline constexpr double worth_of_wide_column = 0.01;

// Cores.
inline constexpr std::uint64_t ticks_of_shrinking_core = 30'000;
inline constexpr std::size_t largest_early_core = 10;  ///< that is taken while some terms are not yet assumed

/// Propagation that takes longer is searched for a cycle of precedences.
inline constexpr std::uint64_t ticks_before_cycle_search = 3000;
inline constexpr std::uint64_t ticks_before_early_decision = 40'000;  ///< if bounds creep, but around no one cycle

/// The weight of probing, and of a local search that gets no further, has halved after so many of its ticks.
inline constexpr double ticks_of_patience = 1e7;

/// A turn whose nodes are costly ends after so many ticks, plus a share of all so far.
inline constexpr std::uint64_t ticks_of_short_turn = 300'000;
inline constexpr std::uint64_t short_turns_in_all_time = 10;

/// Besides some for each variable. A longer descent is taken for bounds that creep towards each other for ever.
inline constexpr std::uint64_t most_journal_entries = 4'000'000;

}  // namespace backtrack::cp::detail::tuning
