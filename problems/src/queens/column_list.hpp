#pragma once

// A board on one line, as each row's column.

#include "../text/reading.hpp"
#include "backtrack/problems/queens/board_file.hpp"

namespace backtrack::queens {

using namespace text;

/// The part of `line` that lists columns, with its brackets. It is empty for a JSON record that has no board. Nothing
/// if the line may be a title or a row of a grid.
std::optional<std::string_view> find_column_list(const GridLine& line, BoardFormat format);

/// Throws InputError for the line `number`.
Puzzle read_columns(const GridLine& line, std::string_view list, BoardFormat format, Surface surface,
                    std::size_t number);

}  // namespace backtrack::queens
