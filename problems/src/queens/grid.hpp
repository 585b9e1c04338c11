#pragma once

#include "../text/reading.hpp"
#include "backtrack/problems/queens/puzzle.hpp"

namespace backtrack::queens {

using namespace text;

inline bool is_empty_sheet_row(std::string_view line) { return has_only(line, " \t,;\"") && has_any(line, "\t,;"); }

/// Collects a board that is drawn square by square. Its members throw InputError.
class Grid {
public:
    /// False if `line` ends the board, as a gap or a title does.
    bool add(const GridLine& line, GridLine::Kind kind, std::size_t number);

    /// Whether it is a spreadsheet's board whose first row is empty, and so may be the space above it.
    bool may_start_lower() const {
        return is_full() && free_marks_.empty() && !are_empty() && has_only(rows_[rows_.size() - width()].squares, ".");
    }

    bool is_ended_by_title() const { return is_ended_by_title_; }
    std::size_t width() const { return rows_.front().squares.size(); }

    /// Nothing if the lines had no square, or were a few empty rows of a spreadsheet.
    std::optional<Puzzle> puzzle(Surface surface);

private:
    struct Row {
        std::string squares;  ///< `Q`, `.` and `X`
        std::size_t line;
        bool is_dashes;  ///< a ruler, unless other rows mark free squares so
    };

    bool is_full() const { return !rows_.empty() && rows_.size() >= rows_.front().squares.size(); }
    bool add_cells(const GridLine& line);
    void add_drawing(const GridLine& line);
    void add_word(std::string_view word);
    void add_square(char square);
    void end_row();
    bool are_empty() const;
    void require_square() const;

    std::vector<Row> rows_;
    std::string row_;  ///< that has not ended
    std::size_t line_ = 0;
    int brackets_ = 0;        ///< that are open
    std::string free_marks_;  ///< the first character of each kind that rows have had
    bool in_dashes_ = false;
    bool has_empty_cells_ = false;  ///< as free squares, beside others
    bool double_spaced_ = false;
    bool is_ended_by_title_ = false;
};

}  // namespace backtrack::queens
