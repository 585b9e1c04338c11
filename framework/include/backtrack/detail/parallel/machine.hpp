#pragma once

// How much of the machine this process may use: its CPU affinity, and the limits of the control groups (cgroups) that
// a container or a batch system has put it in.

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace backtrack::detail {

/// Empty if the file cannot be read.
[[gnu::cold]] std::string read_system_file(const std::string& path);

/// The folders of the process's cgroup and of all those above it, since each may set a limit. Under cgroups version 1
/// they are those of `controller`. `root` stands for the root of the file system.
[[gnu::cold]] std::vector<std::string> cgroup_folders(const std::string& controller, const std::string& root);

/// The tightest limit that a cgroup puts on the process's CPU time.
struct CpuQuota {
    double cores = std::numeric_limits<double>::infinity();
    std::string folder{};  ///< of that cgroup; all the processes in it share the quota
};

[[gnu::cold]] CpuQuota cpu_quota(const std::string& root = {});

/// The bytes of the machine's memory, or fewer if a cgroup allows fewer.
[[gnu::cold]] std::uint64_t usable_memory(const std::string& root = {});

/// What a table or a frontier may take unless it is told otherwise.
inline std::uint64_t default_memory_limit() { return usable_memory() / 2; }

/// The numbers of the cores that the process may run on.
[[gnu::cold]] std::vector<unsigned> allowed_cores();

/// How many threads the process can keep busy; at least 1.
[[gnu::cold]] unsigned usable_cores();

}  // namespace backtrack::detail
