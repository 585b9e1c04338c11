#pragma once

// Numbers for people, and text made safe for each format.

#include <cstdint>
#include <string>
#include <string_view>

namespace backtrack::analysis::detail {

/// "1,234,567".
std::string grouped(std::uint64_t number);

/// "1 node" or "2,057 nodes".
std::string counted(std::uint64_t number, std::string_view noun);

/// To three digits: "92", "12,300", "2.35e17".
std::string rounded(double number);

/// "35 us", "1.20 s", "3.5 days".
std::string duration(double seconds);

std::string cost_text(long double cost);

/// With no control character.
std::string for_terminal(std::string_view text);

/// For an element's text or an attribute in double quotes.
std::string for_html(std::string_view text);
std::string for_markdown(std::string_view text);

/// A whole field. What a spreadsheet would take for a formula gets an apostrophe.
std::string csv_field(std::string_view text);

/// A whole string in quotes.
std::string dot_string(std::string_view text);

[[noreturn]] void refuse_format(std::string_view what, std::string_view formats);

}  // namespace backtrack::analysis::detail
