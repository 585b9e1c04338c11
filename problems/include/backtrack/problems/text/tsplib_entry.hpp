#pragma once

#include <string>
#include <string_view>

#include "backtrack/problems/text/fields.hpp"

namespace backtrack::text {

/// A line of a TSPLIB file outside its sections: `KEYWORD : VALUE`, or a keyword alone, such as a section's name.
struct TsplibEntry {
    std::string keyword;     ///< in lower case
    std::string_view value;  ///< a view of the line
    bool has_colon;
};

inline TsplibEntry tsplib_entry(std::string_view line) {
    const auto colon = line.find(':');
    const bool has_colon = colon != std::string_view::npos;
    return {lower_case(trim(line.substr(0, colon))), has_colon ? trim(line.substr(colon + 1)) : "", has_colon};
}

}  // namespace backtrack::text
