#pragma once

// A table whose cells are all of one kind, under an optional header and beside an optional column of labels.

#include "rows.hpp"

namespace backtrack::text {

/// What stands around the cells of a matrix.
struct MatrixFrame {
    std::vector<std::string> headings{};  ///< one for each column of cells; none if there is no header
    std::vector<std::string> labels{};    ///< one for each row; none if there is no such column
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t first_line = 0;     ///< of the header, or else of the first row
    bool first_row_counts = false;  ///< it was read as cells, though they count 1 2 3 as a header might

    /// Of a square's rows and columns alike: its labels, or else its headings. Nothing if the two disagree.
    std::optional<std::vector<std::string>> names() const;
};

/// What a problem says about the cells of its matrices.
struct MatrixCells {
    bool is_square = true;
    std::size_t most_columns = npos;
    std::string_view name;  ///< of the matrix in a message, such as "an adjacency matrix"

    /// Whether a field can be a cell, as a heading or a label cannot.
    bool (*is_cell)(std::string_view field) = is_number;

    /// Takes a cell, or throws. `column` counts the column of labels, if the frame turns out to have one. Otherwise the
    /// cells of column 0 come last.
    std::function<void(std::size_t row, std::size_t column, std::string_view cell, std::size_t line)> take;
};

/// Reads the rest of `rows`, of which there is at least one. Throws `InputError`, or `doubt` if there is one and the
/// table does not have the shape of a matrix.
MatrixFrame read_matrix_table(TableRows& rows, const MatrixCells& cells, const std::optional<InputError>& doubt = {});

/// Whether these numbers go up by one from 0 or 1.
bool counts_up(std::span<const std::string> numbers);

}  // namespace backtrack::text
