#pragma once

#include <string>
#include <vector>

#include "backtrack/detail/parallel/machine.hpp"

namespace backtrack::cli::detail {

/// Where an MPI rank may run.
struct Placement {
    std::string host;
    std::vector<unsigned> cores;
    backtrack::detail::CpuQuota quota{};
};

/// How many threads each rank should run, and at least 1. The ranks that may use a core divide it equally, and so do
/// those under one quota.
std::vector<unsigned> core_shares(const std::vector<Placement>& ranks);

}  // namespace backtrack::cli::detail
