#pragma once

// The names that a file gives to vertices or cities, in output.

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <string>

#include "backtrack/cli/value.hpp"
#include "backtrack/problems/text/fields.hpp"
#include "backtrack/problems/text/numbers.hpp"

namespace backtrack::app {

/// Whether every reader of JSON would give the number back as this text.
inline bool is_plain_number(const std::string& name) {
    const std::optional<std::int64_t> number = text::parse_integer(name);
    return number && name.size() < 16 && std::to_string(*number) == name;
}

/// A name as one word of a line of text, in double quotes if it needs them.
inline std::string as_word(std::string name) {
    std::ranges::replace_if(name, text::is_blank, ' ');
    name = cli::printable(name);
    if (!name.empty() && name.find_first_of(" \"") == std::string::npos) {
        return name;
    }
    std::ostringstream quoted;
    quoted << std::quoted(name);
    return quoted.str();
}

}  // namespace backtrack::app
