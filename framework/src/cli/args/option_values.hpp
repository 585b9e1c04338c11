#pragma once

// Values of options that have parts. Faults throw UsageError.

#include <string>
#include <string_view>
#include <vector>

#include "invocation.hpp"

namespace backtrack::cli::detail {

/// Without the spaces around each part.
std::vector<std::string> split(std::string_view text, char separator);

std::vector<std::string> parse_pruners(const std::string& text);
analysis::Method parse_method(const std::string& name);
RowChoice parse_row(const std::string& text, const Command& command);

/// "6..12" or "6,8,10".
std::vector<std::string> parse_ranges(const std::string& option, const std::string& text, int least, int greatest);

Shard parse_shard(const std::string& text);

}  // namespace backtrack::cli::detail
