#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>

#include "backtrack/problems/queens/puzzle.hpp"
#include "backtrack/problems/text/line_reader.hpp"

namespace backtrack::queens {

/// Reads boards as docs/queens.md describes them: grids of `Q`, `.` and `X`, lines of columns, and JSON records.
class BoardReader {
public:
    /// `input` must outlive the reader.
    explicit BoardReader(std::istream& input, Surface surface = Surface::flat);

    /// The next board, or nothing at the end. It throws InputError for a faulty board; the next call goes on after
    /// it, or gives nothing if the text itself could not be read.
    std::optional<Puzzle> next();

    /// The line on which the last board began.
    std::size_t line() const { return first_line_; }

private:
    std::optional<std::string_view> next_line();
    std::optional<Puzzle> read_grid(std::string_view first);

    text::LineReader lines_;
    Surface surface_;
    std::size_t first_line_ = 0;
    bool in_faulty_grid_ = false;
    bool unreadable_ = false;
};

}  // namespace backtrack::queens
