// The program's peak memory, and the time to compile a user's first problem.

#include <fmt/format.h>

#include <stdexcept>

#include "harness.hpp"
#include "process.hpp"

namespace backtrack::bench {

void footprint(const Options& options) {
    fmt::print("\nPeak memory\n");
    for (const std::string arguments : {"count queens 17", "list queens 15", "list queens 17 --time-limit 10s",
                                        "list queens 17 --time-limit 10s --format json"}) {
        const Finished run = run_shell(shell_word(BACKTRACK_PROGRAM) + " " + arguments + " >/dev/null 2>&1");
        if (run.status != 0 && run.status != 3) {
            throw std::runtime_error("backtrack " + arguments + " failed");
        }
        fmt::print("  {:<48} {:>6.1f} MB\n", arguments, run.peak_megabytes);
    }

    fmt::print("\nCompiling and linking at -O2\n");
    const std::string with_library = "-DBACKTRACK_COMPILED_CORE " + shell_word(BACKTRACK_CORE_LIBRARY);
    for (const std::string example : {"queens", "rush_hour"}) {
        for (const bool has_library : {true, false}) {
            std::vector<double> seconds;
            for (int turn = 0; turn < options.repeats; ++turn) {
                const Finished run = run_shell(
                    fmt::format("cd {} && {} -std=c++20 -O2 -Iframework/include apps/examples/{}.cpp {} -o /dev/null",
                                shell_word(BACKTRACK_SOURCE), shell_word(BACKTRACK_COMPILER), example,
                                has_library ? with_library : ""));
                if (run.status != 0) {
                    throw std::runtime_error("the example did not compile");
                }
                seconds.push_back(run.seconds);
            }
            fmt::print("  {:<48} {:>6.1f} s\n",
                       example + (has_library ? ", with backtrack::backtrack" : ", with just -I"), median(seconds));
        }
    }
}

}  // namespace backtrack::bench
