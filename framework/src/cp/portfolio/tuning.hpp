#pragma once

// The numbers that steer a portfolio. None of them can change an optimum or a status, and no checkpoint depends on
// them. A tick is about one look into memory, or 10 ns.

#include <array>
#include <cstdint>

namespace backtrack::cp::detail::tuning {

// The shares of a free search's time.
inline constexpr double weight_of_activity = 4;
inline constexpr double weight_of_own_search = 1.5;
inline constexpr double weight_of_neighborhoods = 1.5;
inline constexpr double weight_of_probing = 0.5;
inline constexpr double weight_of_walk = 0.7;
inline constexpr double weight_of_restarting_walk = 0.5;

/// A part that keeps finding solutions gets up to so many times its weight on top.
inline constexpr double bonus_for_success = 4;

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

/// Besides some for each variable. A longer descent is taken for bounds that creep towards each other for ever.
inline constexpr std::uint64_t most_journal_entries = 4'000'000;

}  // namespace backtrack::cp::detail::tuning
