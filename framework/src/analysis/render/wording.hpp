#pragma once

// Text made safe for each format.

#include <cstdint>
#include <string>
#include <string_view>

#include "common/csv_field.hpp"
#include "common/number_text.hpp"

namespace backtrack::analysis::detail {

using backtrack::detail::cost_text;
using backtrack::detail::counted;
using backtrack::detail::csv_field;
using backtrack::detail::duration;
using backtrack::detail::grouped;
using backtrack::detail::round_text;
using backtrack::detail::rounded;

/// With no control character.
std::string for_terminal(std::string_view text);

/// For an element's text or an attribute in double quotes.
std::string for_html(std::string_view text);
std::string for_markdown(std::string_view text);

/// A whole string in quotes.
std::string dot_string(std::string_view text);

[[noreturn]] void refuse_format(std::string_view what, std::string_view formats);

}  // namespace backtrack::analysis::detail
