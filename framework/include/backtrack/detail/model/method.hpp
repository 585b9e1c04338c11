#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace backtrack::detail {

/// How to look for the best solution, where that is chosen at run time. <backtrack/optimum.hpp> describes each.
enum class Method { depth_first, discrepancies, restarts, a_star, beam, breadth_first };

/// Its name on the command line.
constexpr std::string_view to_string(Method method) {
    constexpr std::array<std::string_view, 6> names{"depth-first", "discrepancies", "restarts",
                                                    "a-star",      "beam",          "breadth-first"};
    return names.at(static_cast<std::size_t>(method));
}

}  // namespace backtrack::detail
