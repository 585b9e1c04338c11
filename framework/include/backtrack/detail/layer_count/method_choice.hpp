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

/// After those, whether layers are worth trying.
inline bool suits_layers(const RunResult& trial) {
    return !is_exhausted(trial.status) && 32 * trial.statistics.table->hits >= trial.statistics.nodes;
}

}  // namespace backtrack::detail
