#pragma once

// Whether a memoised count is made by layers or with a table.

#include <cstdint>
#include <optional>

#include "backtrack/detail/parallel/round.hpp"

namespace backtrack::detail {

/// A count that a table ends within so many nodes is made with one.
inline constexpr std::uint64_t nodes_of_trial_count = 4096;

/// `layers` or `depth_first`, if the settings or a checkpoint decide, and otherwise `automatic`. Throws
/// std::invalid_argument if layers are asked for and cannot go with the settings.
[[gnu::cold]] Method count_method(const Settings& settings, bool has_table);

/// For the first nodes of a count with a table.
[[gnu::cold]] Settings trial_count_settings(Settings settings);

/// After those, whether layers are worth trying. They are for a short count too if it is saved in shorter slices, since
/// each of those would start with an empty table.
inline bool suits_layers(const RunResult& trial, const Settings& settings) {
    const bool is_sliced = settings.hooks.checkpoint && trial.statistics.nodes > settings.node_limit;
    return (!is_exhausted(trial.status) || is_sliced) && 32 * trial.statistics.table->hits >= trial.statistics.nodes;
}

}  // namespace backtrack::detail
