#include "backtrack/detail/parallel/machine.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "backtrack/backtrack.hpp"
#include "support/catch.hpp"
#include "support/random_tree.hpp"

namespace {

/// What `read` makes of a file system that has just these files.
template <class Read>
auto on_system(const std::map<std::string, std::string>& files, const Read& read) {
    const std::filesystem::path root =
        std::filesystem::temp_directory_path() / ("backtrack-root-" + std::to_string(::getpid()));
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((root / name).parent_path());
        std::ofstream(root / name) << text;
    }
    auto result = read(root.string());
    std::filesystem::remove_all(root);
    return result;
}

double cores_allowed_by(const std::map<std::string, std::string>& files) {
    return on_system(files, backtrack::detail::cpu_quota).cores;
}

}  // namespace

TEST_CASE("the tightest CPU quota of the nested cgroups counts") {
    CHECK(cores_allowed_by({{"proc/self/cgroup", "0::/slice/job/step\n"},
                            {"sys/fs/cgroup/slice/cpu.max", "800000 100000\n"},
                            {"sys/fs/cgroup/slice/job/cpu.max", "250000 100000\n"},
                            {"sys/fs/cgroup/slice/job/step/cpu.max", "max 100000\n"}}) == 2.5);
    CHECK(cores_allowed_by({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "100000 50000\n"}}) == 2);
    CHECK(cores_allowed_by({{"proc/self/cgroup", "5:cpuset:/other\n3:cpu,cpuacct:/job/step\n"},
                            {"sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "300000\n"},
                            {"sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n"},
                            {"sys/fs/cgroup/cpu/job/step/cpu.cfs_quota_us", "-1\n"},
                            {"sys/fs/cgroup/cpu/job/step/cpu.cfs_period_us", "100000\n"}}) == 3);
    CHECK(std::isinf(cores_allowed_by({{"proc/self/cgroup", "0::/job\n"}})));
}

#ifdef __linux__
TEST_CASE("threads(0) keeps to the cores that the process is bound to") {
    cpu_set_t all;
    REQUIRE(sched_getaffinity(0, sizeof all, &all) == 0);
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(backtrack::detail::allowed_cores().front(), &one);
    REQUIRE(sched_setaffinity(0, sizeof one, &one) == 0);
    const auto bound = backtrack::search(test::CopiedWithIota{{{1}}}).threads(0);
    sched_setaffinity(0, sizeof all, &all);
    CHECK(backtrack::detail::Access::settings(bound).threads == 1);
}
#endif
