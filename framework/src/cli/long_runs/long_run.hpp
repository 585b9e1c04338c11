#pragma once

// Searches with a checkpoint or a cluster, and the verbs `resume` and `merge`.

#include <memory>

#include "cli/args/invocation.hpp"
#include "mpi/link.hpp"

namespace backtrack::cli::detail {

using backtrack::detail::Link;

/// Both return the exit status. `link` is null outside a cluster.
int run_long(const Application& application, Invocation invocation, const std::shared_ptr<Link>& link);

/// For the ranks but 0: makes the search that rank 0 asks for, and prints nothing.
int run_as_follower(const Application& application, const std::shared_ptr<Link>& link);

}  // namespace backtrack::cli::detail
