#pragma once

#include <array>
#include <string_view>

namespace backtrack::cli::detail {

struct OptionInfo {
    std::string_view name;
    std::string_view value;  ///< empty for a flag
    std::string_view help;
};

/// The options that all problems share.
inline constexpr std::array common_options{
    OptionInfo{"--strategy", "NAME", "default auto: the fastest that honours the other options"},
    OptionInfo{"--prune", "A,B", "use just these pruners, or none"},
    OptionInfo{"--order", "NAME", "the order in which moves are tried"},
    OptionInfo{"--seed", "N", "shuffle moves with this seed; under an ordering, its ties"},
    OptionInfo{"--max-depth", "N", "go at most N moves deep"},
    OptionInfo{"--max-solutions", "N", "stop at the Nth solution"},
    OptionInfo{"--max-nodes", "N", "enter at most N nodes"},
    OptionInfo{"--time-limit", "TIME", "such as 500ms, 90s, 15m, 2h or 1d"},
    OptionInfo{"--threads", "N", "default: the cores that this process may use"},
    OptionInfo{"--stats", "", "report cuts by each pruner and nodes at each depth"},
    OptionInfo{"--format", "NAME", "text (the default) or json"},
    OptionInfo{"--output", "FILE", "write results there, not to standard output"},
    OptionInfo{"--help", "", "this text; after a problem's name, that problem's"},
    OptionInfo{"--version", "", "the version"},
};

inline bool is_option(std::string_view parameter_name) { return parameter_name.starts_with("--"); }

}  // namespace backtrack::cli::detail
