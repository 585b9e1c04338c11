#pragma once

// Fits plans to the kernels, on the host.

#include <array>

#include "job.hpp"
#include "plan.hpp"

namespace backtrack::queens::gpu {

/// The plan's keys must have at most `most_key_bits`.
Job job_of(const detail::Plan& plan);

/// Two plans that share the boards of one. Doing this again and again shortens the keys.
std::array<detail::Plan, 2> split_for_shorter_keys(const detail::Plan& plan);

/// Likewise, but it shortens the list of one half, which must have more than one placement.
std::array<detail::Plan, 2> split_for_shorter_list(const detail::Plan& plan, int side);

}  // namespace backtrack::queens::gpu
