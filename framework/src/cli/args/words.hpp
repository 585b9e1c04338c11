#pragma once

#include <string>
#include <vector>

#include "invocation.hpp"

namespace backtrack::cli::detail {

/// A command line split up, with nothing yet known about the meaning.
struct Words {
    std::vector<std::string> positional;
    Values options;  ///< by name with the dashes; a flag's value is empty; any may be repeated
    std::vector<std::string> unknown;
};

/// Knows the options of all of `program`'s commands, so they may stand anywhere. Throws UsageError.
Words split_words(const Program& program, const std::vector<std::string>& arguments);

}  // namespace backtrack::cli::detail
