#pragma once

// The driver within another program, such as an interpreter, which keeps the signals and the standard streams.

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/analysis/analysis.hpp"
#include "backtrack/cli/command.hpp"
#include "backtrack/cli/progress_display.hpp"

namespace backtrack::cli {

/// What takes the place of the process around the driver. Any thread may call the functions, and none may be empty.
struct Host {
    /// The bytes of the command's FILE, which the arguments then give as `-`.
    std::optional<std::string> input{};

    /// Finished shards of the search that the arguments ask for, from which it is answered.
    std::vector<std::filesystem::path> shards{};

    std::function<void(std::string_view)> write;   ///< takes whole lines of results
    std::function<void(std::string_view)> remark;  ///< takes whole lines of notes, and of faults in the input
    Screen screen;                                 ///< for progress
    std::function<bool()> stop_when;               ///< ends the run as a signal would

    // The analyses hand their results to these, and write nothing.
    std::function<void(const std::vector<analysis::Comparison>&)> take_comparisons;
    std::function<void(const analysis::CheckReport&)> take_check;
    std::function<void(const analysis::Estimate&)> take_estimate;
    std::function<void(const std::vector<analysis::Tree>&)> take_trees;
};

/// Does what `arguments` ask, which lack the program's name, and returns the exit status. It throws what the command
/// line would report and exit with, and uses no MPI. Several threads may call it at once.
int run_within(const Host& host, const std::vector<std::string>& arguments, const Program& program);

}  // namespace backtrack::cli
