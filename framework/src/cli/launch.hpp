#pragma once

// Whether an MPI launcher started this process. MPI is loaded only then, so that an ordinary run pays nothing for it.

#include <memory>

#include "backtrack/mpi/detail/network.hpp"

namespace backtrack::cli::detail {

/// Null unless this is one of several ranks. Throws UsageError if it is, and the program lacks backtrack::mpi.
std::unique_ptr<backtrack::detail::Network> network_of_launcher();

/// How many ranks the launcher put on this machine, this one included.
unsigned ranks_here();

}  // namespace backtrack::cli::detail
