#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string_view>

#include "backtrack/problems/queens/puzzle.hpp"
#include "backtrack/problems/text/detail/grid_line.hpp"
#include "backtrack/problems/text/detail/grid_lines.hpp"

namespace backtrack::queens {

/// How a file writes its boards.
enum class BoardFormat {
    automatic,
    grid,
    columns_from_0,  ///< a line has each row's column
    columns_from_1,  ///< the same, and 0 is an empty row
};

/// Reads boards as docs/queens.md describes them: grids of `Q`, `.` and `X`, lines of columns, and JSON records.
class BoardReader {
public:
    /// `input` must outlive the reader. `encoding` is as for `text::LineReader`.
    explicit BoardReader(std::istream& input, Surface surface = Surface::flat,
                         BoardFormat format = BoardFormat::automatic, std::string_view encoding = {});

    /// The next board, or nothing at the end. It throws InputError for a faulty board; the next call goes on after
    /// it, or gives nothing if the text itself could not be read.
    std::optional<Puzzle> next();

    /// The line on which the last board began.
    std::size_t line() const { return first_line_; }

private:
    bool next_line();
    bool is_space_above_board();
    bool are_boards_evenly_spaced(std::size_t side);

    text::detail::GridLines lines_;
    text::detail::GridLine tokens_;
    text::detail::GridLine::Kind kind_{};
    Surface surface_;
    BoardFormat format_;
    std::size_t first_line_ = 0;
    bool follows_title_ = false;
    bool in_faulty_grid_ = false;
    bool unreadable_ = false;
};

}  // namespace backtrack::queens
