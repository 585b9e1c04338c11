#pragma once

// Searches with a checkpoint or a cluster, and the verbs `resume` and `merge`.

#include <memory>

#include "cli/args/invocation.hpp"
#include "common/cluster_hook.hpp"

namespace backtrack::cli::detail {

using backtrack::detail::ClusterHook;

/// Both return the exit status. `cluster` is null outside a cluster.
int run_long(const Application& application, Invocation invocation, const std::shared_ptr<ClusterHook>& cluster);

/// For the ranks but 0: makes the search that rank 0 asks for, and prints nothing.
int run_as_follower(const Application& application, const std::shared_ptr<ClusterHook>& cluster);

}  // namespace backtrack::cli::detail
