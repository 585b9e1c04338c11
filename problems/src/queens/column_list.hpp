#pragma once

// A board on one line, as each row's column.

#include <cstddef>
#include <optional>
#include <string_view>

#include "backtrack/problems/queens/puzzle.hpp"

namespace backtrack::queens {

struct ColumnList {
    std::string_view text;  ///< empty for a JSON record that has no board
    int first_column;
};

/// Nothing if `line` may be a row of a grid.
std::optional<ColumnList> find_column_list(std::string_view line);

/// Throws InputError for `line`.
Puzzle read_columns(const ColumnList& list, Surface surface, std::size_t line);

}  // namespace backtrack::queens
