#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>

#include "backtrack/problems/text/line_reader.hpp"
#include "backtrack/problems/tiles/board.hpp"

namespace backtrack::tiles {

/// Reads boards one at a time: grids, or a board a line. See docs/problems.md for the forms.
class BoardReader {
public:
    /// `width` is that of every board. Without it, a board on one line is square. Throws std::invalid_argument
    /// if no board can have that width.
    explicit BoardReader(std::istream& input, std::optional<int> width = {});

    /// The next board, or nothing at the end. Throws InputError for a faulty one; the next call reads on after it.
    std::optional<Board> next();

    /// Where the last board began.
    std::size_t line() const { return first_line_; }

private:
    text::LineReader lines_;
    std::optional<int> width_;
    std::size_t first_line_ = 0;
    bool unreadable_ = false;
};

}  // namespace backtrack::tiles
