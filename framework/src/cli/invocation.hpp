#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/cli/command.hpp"

namespace backtrack::cli::detail {

enum class Verb { solve, count, list, problems };

struct VerbInfo {
    Verb verb;
    std::string_view name;
    std::string_view summary;
};

inline constexpr std::array verbs{
    VerbInfo{Verb::solve, "solve", "one solution; the best one where the problem has a cost"},
    VerbInfo{Verb::count, "count", "how many solutions there are"},
    VerbInfo{Verb::list, "list", "all solutions, as they are found"},
    VerbInfo{Verb::problems, "problems", "every problem with its strategies, pruners and orderings"},
};

inline std::string_view name_of(Verb verb) { return verbs.at(static_cast<std::size_t>(verb)).name; }

/// A program, and whether its command line has the PROBLEM word.
struct Application {
    const Program& program;
    bool names_problem;
};

/// A command line that has been checked.
struct Invocation {
    bool help = false;
    bool version = false;
    Verb verb = Verb::solve;
    const Command* command = nullptr;  ///< null if none was named
    Instance::Values values;
    std::optional<std::string> strategy;  ///< empty for `auto`
    std::optional<std::string> output;
    Request request;
};

/// Throws UsageError.
Invocation parse_command_line(const Application& application, const std::vector<std::string>& arguments);

}  // namespace backtrack::cli::detail
