#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/cluster_hook.hpp"

namespace backtrack::cli::detail {

/// The first thing that the ranks of a cluster do: each tells rank 0 its arguments and where it runs. Returns how many
/// threads this rank should run by default. If the arguments differ, rank 0 throws UsageError, and the others get
/// nothing.
std::optional<unsigned> handshake(backtrack::detail::ClusterHook& cluster, const std::vector<std::string>& arguments);

}  // namespace backtrack::cli::detail
