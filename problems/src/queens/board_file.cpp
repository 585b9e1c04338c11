#include "backtrack/problems/queens/board_file.hpp"

#include "backtrack/input_error.hpp"
#include "backtrack/problems/text/fields.hpp"
#include "column_list.hpp"
#include "grid.hpp"

namespace backtrack::queens {

namespace {

/// Enough for the columns of the largest board.
constexpr std::size_t line_limit = std::size_t{128} << 20;

bool is_blank(std::string_view line) { return text::trim(line).empty(); }

/// Also the fence of a Markdown block, and a spreadsheet's note of its separator.
bool is_comment(std::string_view line) {
    return line.starts_with('#') || line.starts_with("```") || line.starts_with("sep=");
}

}  // namespace

BoardReader::BoardReader(std::istream& input, Surface surface) : lines_(input, line_limit), surface_(surface) {}

std::optional<Puzzle> BoardReader::next() {
    while (const std::optional<std::string_view> line = next_line()) {
        in_faulty_grid_ = in_faulty_grid_ && !is_blank(*line);
        if (in_faulty_grid_ || (is_blank(*line) && line->find('\t') == std::string_view::npos)) {
            continue;
        }
        first_line_ = lines_.line_number();
        if (const std::optional<ColumnList> list = find_column_list(*line)) {
            if (!list->text.empty()) {
                return read_columns(*list, surface_, first_line_);
            }
        } else if (std::optional<Puzzle> puzzle = read_grid(*line)) {
            return puzzle;
        }
    }
    return std::nullopt;
}

/// Without comments.
std::optional<std::string_view> BoardReader::next_line() {
    std::optional<std::string_view> line;
    try {
        do {
            line = unreadable_ ? std::nullopt : lines_.next();
        } while (line && is_comment(text::trim(*line)));
    } catch (const InputError&) {
        unreadable_ = true;
        throw;
    }
    return line;
}

std::optional<Puzzle> BoardReader::read_grid(std::string_view first) {
    Grid grid;
    in_faulty_grid_ = true;
    for (std::optional<std::string_view> line = first; line && grid.add(*line, lines_.line_number());) {
        line = next_line();
    }
    in_faulty_grid_ = false;
    return grid.puzzle(surface_);
}

}  // namespace backtrack::queens
