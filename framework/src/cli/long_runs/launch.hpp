#pragma once

// Whether an MPI launcher started this process. MPI is loaded only then, so that an ordinary run pays nothing for it.

#include <memory>
#include <string>
#include <vector>

#include "backtrack/cli/command.hpp"
#include "backtrack/mpi/detail/network.hpp"

namespace backtrack::cli::detail {

/// Null unless this is one of several ranks, as --mpi or --no-mpi among the `arguments` says, or else the launcher.
/// Throws UsageError if it is one, and the program lacks backtrack::mpi or was built with another MPI.
std::unique_ptr<backtrack::detail::Network> network_of_launcher(const Program& program,
                                                                const std::vector<std::string>& arguments);

}  // namespace backtrack::cli::detail
