#pragma once

// The command line of fzn-backtrack: MiniZinc's standard flags, and ours for long runs.

#include <optional>
#include <string>
#include <vector>

namespace backtrack::minizinc {

struct Options {
    bool all_solutions = false;
    bool intermediate_solutions = false;
    bool statistics = false;
    std::string merge{};

    /// All the others, as a command line of the driver.
    std::vector<std::string> driver_arguments{};
};

/// Nothing if it has printed the help or the version. Throws for a command line that makes no sense.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace backtrack::minizinc
