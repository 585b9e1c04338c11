#pragma once

#include <string>
#include <utility>
#include <vector>

#include "backtrack/cli/value.hpp"

namespace backtrack::cli::detail {

/// Keys whose values are objects.
using Objects = std::vector<std::pair<std::string, Fields>>;

/// One line of JSON. Bytes that are not UTF-8 become U+FFFD.
std::string to_json(const Fields& fields, const Objects& objects = {});

}  // namespace backtrack::cli::detail
