#pragma once

#ifdef __linux__
#include <sched.h>
#include <sys/resource.h>
#endif

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/parallel/machine.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION std::string read_system_file(const std::string& path) {
    std::string text(1 << 14, '\0');
    std::FILE* const file = std::fopen(path.c_str(), "re");
    text.resize(file != nullptr ? std::fread(text.data(), 1, text.size(), file) : 0);
    if (file != nullptr) {
        std::fclose(file);
    }
    return text;
}

BACKTRACK_DEFINITION std::vector<std::string> cgroup_folders(const std::string& controller, const std::string& root) {
    std::vector<std::string> folders;
    const std::string lines = read_system_file(root + "/proc/self/cgroup");
    // A line is NUMBER:CONTROLLERS:PATH, with no controllers under version 2.
    for (std::size_t start = 0, end = 0; (end = lines.find('\n', start)) != std::string::npos; start = end + 1) {
        const std::size_t first = lines.find(':', start) + 1;
        const std::size_t last = lines.find(':', first);
        const std::string controllers = "," + lines.substr(first, last - first) + ",";
        if (last < end && (first == last || controllers.find("," + controller + ",") != std::string::npos)) {
            std::string folder = root + "/sys/fs/cgroup" + (first == last ? "" : "/" + controller);
            const std::size_t mount = folder.size();
            for (folder.append(lines, last + 1, end - last - 1); folder.size() >= mount;
                 folder.resize(folder.rfind('/'))) {
                folders.push_back(folder);
            }
        }
    }
    return folders;
}

BACKTRACK_DEFINITION CpuQuota cpu_quota(const std::string& root) {
    CpuQuota least;
    for (const std::string& folder : cgroup_folders("cpu", root)) {
        // The time allowed and its period. With no limit, the first is "max" under version 2 and -1 under version 1.
        const std::string numbers = read_system_file(folder + "/cpu.max") +
                                    read_system_file(folder + "/cpu.cfs_quota_us") +
                                    read_system_file(folder + "/cpu.cfs_period_us");
        char* rest = nullptr;
        const double allowed = std::strtod(numbers.c_str(), &rest);
        const double period = std::strtod(rest, nullptr);
        if (allowed > 0 && period > 0 && allowed / period < least.cores) {
            least = {allowed / period, folder};
        }
    }
    return least;
}

BACKTRACK_DEFINITION std::uint64_t usable_memory(const std::string& root) {
    // The first line is "MemTotal: NUMBER kB". A system without the file is taken to have 4 GiB.
    const std::string totals = read_system_file(root + "/proc/meminfo");
    std::uint64_t bytes = totals.starts_with("MemTotal:") ? 1024 * std::strtoull(&totals[9], nullptr, 10) : 1ULL << 32;
    for (const std::string& folder : cgroup_folders("memory", root)) {
        for (const char* name : {"/memory.max", "/memory.high", "/memory.limit_in_bytes"}) {
            const std::uint64_t limit = std::strtoull(read_system_file(folder + name).c_str(), nullptr, 10);
            bytes = limit != 0 ? std::min(bytes, limit) : bytes;
        }
    }
#ifdef __linux__
    if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0) {
        bytes = std::min<std::uint64_t>(bytes, space.rlim_cur);
    }
#endif
    return bytes;
}

BACKTRACK_DEFINITION std::vector<unsigned> allowed_cores() {
    std::vector<unsigned> cores;
#ifdef __linux__
    if (std::array<cpu_set_t, 8> sets{}; sched_getaffinity(0, sizeof sets, sets.data()) == 0) {
        for (unsigned core = 0; core < sets.size() * CPU_SETSIZE; ++core) {
            if (CPU_ISSET_S(core, sizeof sets, sets.data())) {
                cores.push_back(core);
            }
        }
        return cores;
    }
#endif
    while (cores.size() < std::thread::hardware_concurrency()) {
        cores.push_back(static_cast<unsigned>(cores.size()));
    }
    return cores;
}

BACKTRACK_DEFINITION unsigned usable_cores() {
    const auto allowed = static_cast<double>(allowed_cores().size());
    return static_cast<unsigned>(std::max(std::min(allowed, __builtin_ceil(cpu_quota().cores)), 1.0));
}

}  // namespace backtrack::detail
