#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string_view>

#include "backtrack/problems/text/detail/grid_lines.hpp"
#include "backtrack/problems/tiles/board.hpp"

namespace backtrack::tiles {

/// Reads boards one at a time: grids, or a board a line. See docs/file-formats.md for the forms.
class BoardReader {
public:
    /// `width` is that of every board. Without it, a board on one line is square. Throws std::invalid_argument
    /// if no board can have that width. `encoding` is as for `text::LineReader`.
    explicit BoardReader(std::istream& input, std::optional<int> width = {}, std::string_view encoding = {});

    /// The next board, or nothing at the end. Throws InputError for a faulty one; the next call reads on after it.
    std::optional<Board> next();

    /// Where the last board began.
    std::size_t line() const { return first_line_; }

private:
    text::detail::GridLines lines_;
    std::optional<int> width_;
    std::size_t first_line_ = 0;
    bool unreadable_ = false;
};

}  // namespace backtrack::tiles
