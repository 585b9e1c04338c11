#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string_view>

#include "backtrack/problems/text/detail/grid_line.hpp"
#include "backtrack/problems/text/line_reader.hpp"

namespace backtrack::text::detail {

/// The lines of a file of grids, as `LineReader` gives them, without what stands around each grid. A line of column
/// headings, such as `a b c` or that of pandas, becomes a comment, and the labels of the rows are taken off. A table
/// that has bars only between its cells gets a frame, so that its outer cells are seen even if they are empty.
class GridLines {
public:
    /// What tells a grid's labels from its cells.
    enum class Shape {
        rectangle,        ///< labels need headings, and headings need labels
        square,           ///< headings may stand alone
        square_of_marks,  ///< so may labels, since no cell is a number above 1
    };

    GridLines(std::istream& input, std::size_t line_limit, std::string_view encoding, Shape shape)
        : lines_(input, line_limit, encoding), shape_(shape) {}

    std::optional<std::string_view> next();
    std::optional<std::string_view> peek(std::size_t ahead = 0);
    std::size_t line_number() const { return lines_.line_number(); }

private:
    bool look_at(std::size_t ahead);
    std::optional<std::size_t> find_row(std::size_t ahead);
    std::size_t count_headings(std::size_t ahead);
    void take_off_labels(std::size_t ahead);
    bool take_off_labels(std::size_t first_row, std::size_t width, bool has_headings);
    bool is_followed_by_square(std::size_t ahead, std::size_t width);
    void add_frame(std::size_t ahead);
    bool lacks_frame(std::size_t ahead, std::size_t bars);

    LineReader lines_;
    Shape shape_;
    GridLine tokens_{":"};
    GridLine::Kind kind_{};
    std::size_t ready_ = 0;           ///< lines ahead that need no more work
    bool in_barred_table_ = false;    ///< at the last of those
    std::size_t frameless_bars_ = 0;  ///< in each row of that table, if it has no frame
    bool follows_row_ = false;        ///< the last of those lines has several cells
};

}  // namespace backtrack::text::detail
