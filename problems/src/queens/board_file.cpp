#include "backtrack/problems/queens/board_file.hpp"

#include "column_list.hpp"
#include "grid.hpp"

namespace backtrack::queens {

constexpr std::size_t line_limit = std::size_t{128} << 20;  // enough for the columns of the largest board

BoardReader::BoardReader(std::istream& input, Surface surface, BoardFormat format, std::string_view encoding)
    : lines_(input, line_limit, encoding, GridLines::Shape::square_of_marks), surface_(surface), format_(format) {}

std::optional<Puzzle> BoardReader::next() {
    while (next_line()) {
        const bool is_blank = trim(tokens_.text()).empty();
        in_faulty_grid_ = in_faulty_grid_ && !is_blank;
        if (in_faulty_grid_ || (is_blank && !has(tokens_.text(), "\t"))) {
            continue;
        }
        if (follows_title_ && is_space_above_board()) {
            continue;
        }
        first_line_ = lines_.line_number();
        if (const auto list = find_column_list(tokens_, format_)) {
            if (!list->empty()) {
                return read_columns(tokens_, *list, format_, surface_, first_line_);
            }
            continue;
        }
        Grid grid;
        in_faulty_grid_ = true;
        while (grid.add(tokens_, kind_, lines_.line_number()) && next_line()) {
        }
        in_faulty_grid_ = false;
        follows_title_ = grid.is_ended_by_title();
        if (grid.may_start_lower() && is_empty_sheet_row(tokens_.text()) && !are_boards_evenly_spaced(grid.width())) {
            in_faulty_grid_ = true;
            refuse(first_line_,
                   "cannot tell which of the empty rows belong to this board; write . in its free squares, or delete "
                   "the spare rows");
        }
        if (std::optional<Puzzle> puzzle = grid.puzzle(surface_)) {
            return puzzle;
        }
    }
    return std::nullopt;
}

/// Whether the line is a spreadsheet's empty row, below which are enough rows for one board, and else only empty ones.
bool BoardReader::is_space_above_board() {
    const std::size_t side = is_empty_sheet_row(tokens_.text()) ? tokens_.fields().size() : 0;
    std::size_t rows = 0;
    while (rows < 2 * side && lines_.peek(rows) && has_any(*lines_.peek(rows), ",;\t")) {
        ++rows;
    }
    return rows >= side && rows < 2 * side &&
           std::ranges::all_of(
               std::views::iota(std::size_t{0}, rows - side),
               [&](std::size_t row) { return is_empty_sheet_row(*lines_.peek(row)); });
}

/// Whether the rows of a spreadsheet that lie ahead are further boards, with one empty row between each two.
bool BoardReader::are_boards_evenly_spaced(std::size_t side) {
    std::size_t rows = 0;
    bool has_squares = false;
    for (; lines_.peek(rows) && has_any(*lines_.peek(rows), ",;\t") && rows <= side; ++rows) {
        has_squares = has_squares || !is_empty_sheet_row(*lines_.peek(rows));
    }
    return has_squares &&
           (rows == side || (rows > side && is_empty_sheet_row(*lines_.peek(side)) && lines_.peek(2 * side)));
}

/// Passes comments over. False at the end.
bool BoardReader::next_line() {
    while (!unreadable_) {
        unreadable_ = true;  // if the reading throws
        const std::optional<std::string_view> line = lines_.next();
        require_readable_cells(line.value_or(""), lines_.line_number());
        unreadable_ = !line;
        kind_ = tokens_.read(line.value_or(""));
        if (line && kind_ != GridLine::Kind::comment) {
            return true;
        }
    }
    return false;
}

}  // namespace backtrack::queens
