#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace backtrack::analysis::detail {

/// Colours that stay apart on white and on black. Green is kept for solutions.
inline constexpr std::array<std::string_view, 8> palette{"#2b7bd6", "#e0701a", "#b04fc4", "#d6403f",
                                                         "#1aa3b5", "#a8860b", "#d65c9b", "#7f7fe0"};

inline std::string_view color_of(std::size_t index) { return palette.at(index % palette.size()); }

/// A whole page. Only `title` is escaped here.
std::string page(std::string_view title, std::string_view style, std::string_view body);

}  // namespace backtrack::analysis::detail
