#include "cores.hpp"

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <fstream>
#include <thread>

#include "launch.hpp"

namespace backtrack::cli::detail {

unsigned usable_cores() {
    // Ranks that are not bound to cores of their own share the machine.
    long long cores = std::thread::hardware_concurrency() / ranks_here();
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        cores = std::min<long long>(CPU_COUNT(&allowed), ranks_here() == 1 ? CPU_SETSIZE : cores);
    }
    // With no quota, the first word is "max".
    long long quota = 0;
    long long period = 0;
    if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
        cores = std::min(cores, (quota + period - 1) / period);
    }
#endif
    return static_cast<unsigned>(std::max(cores, 1LL));
}

}  // namespace backtrack::cli::detail
