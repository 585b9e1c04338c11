#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace backtrack::detail {

/// How to count or to look for the best solution, where that is chosen at run time. <backtrack/optimum.hpp> describes
/// each.
enum class Method { depth_first, discrepancies, restarts, a_star, beam, breadth_first, layers, automatic };

/// Its name on the command line.
constexpr std::string_view to_string(Method method) {
    constexpr std::array<std::string_view, 8> names{"depth-first", "discrepancies", "restarts", "a-star",
                                                    "beam",        "breadth-first", "layers",   "auto"};
    return names.at(static_cast<std::size_t>(method));
}

}  // namespace backtrack::detail
