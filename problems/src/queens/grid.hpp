#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/problems/queens/puzzle.hpp"

namespace backtrack::queens {

/// Collects a board that is drawn square by square. Its members throw InputError.
class Grid {
public:
    /// False if `line` is a gap that ends the board.
    bool add(std::string_view line, std::size_t number);

    /// Nothing if the lines had no square, or were a few empty rows of a spreadsheet.
    std::optional<Puzzle> puzzle(Surface surface);

private:
    struct Row {
        std::string squares;  ///< `Q`, `.` and `X`
        std::size_t line;
    };

    bool add_gap(std::string_view line);
    bool add_cells(std::string_view line);
    void add_drawing(std::string_view line);
    void add_square(char square);
    void end_row();
    bool are_empty(std::size_t first_rows) const;
    void require_square() const;

    std::vector<Row> rows_;
    std::string row_;  ///< that has not ended
    std::size_t line_ = 0;
    int brackets_ = 0;  ///< that are open
    bool marks_free_squares_ = false;
    bool double_spaced_ = false;
};

}  // namespace backtrack::queens
