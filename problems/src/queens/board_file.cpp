#include "backtrack/problems/queens/board_file.hpp"

#include "column_list.hpp"
#include "grid.hpp"

namespace backtrack::queens {

constexpr std::size_t line_limit = std::size_t{128} << 20;  // enough for the columns of the largest board

BoardReader::BoardReader(std::istream& input, Surface surface, BoardFormat format, std::string_view encoding)
    : lines_(input, line_limit, encoding), surface_(surface), format_(format) {}

std::optional<Puzzle> BoardReader::next() {
    while (next_line()) {
        const bool is_blank = trim(tokens_.text()).empty();
        in_faulty_grid_ = in_faulty_grid_ && !is_blank;
        if (in_faulty_grid_ || (is_blank && !has(tokens_.text(), "\t"))) {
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
        if (std::optional<Puzzle> puzzle = grid.puzzle(surface_)) {
            return puzzle;
        }
    }
    return std::nullopt;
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
