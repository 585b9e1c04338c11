#include "backtrack/problems/tiles/board_file.hpp"

#include <cmath>

#include "row.hpp"

namespace backtrack::tiles {

namespace {

using namespace detail;

constexpr std::size_t line_limit = 1 << 16;

/// More than any board has, with a ruler or a gap after each.
constexpr std::size_t max_rows = 20;

std::ptrdiff_t count_fields(const std::vector<Row>& rows, std::string_view field) {
    return std::ranges::count(rows | std::views::transform(&Row::fields) | std::views::join, field);
}

/// A board's only empty cell is its blank, unless it has one. Others are padding.
void settle_empty_cells(std::vector<Row>& rows) {
    const bool is_blank = count_fields(rows, "") == 1 && count_fields(rows, "0") == 0;
    for (Row& row : rows) {
        std::ranges::replace(row.fields, std::string(), std::string(is_blank ? "0" : ""));
        std::erase(row.fields, "");
    }
}

/// The board that `rows` of one length hold, with the line of a tile that is wrong. `size_line` is 0 unless a line gave
/// its size.
Board board_of(const std::vector<Row>& rows, int width, std::size_t size_line = 0) {
    const std::size_t cells = rows.size() * rows.front().fields.size();
    const std::size_t height = cells / width;
    if (width < Board::min_side || width > Board::max_side || height < Board::min_side || height > Board::max_side) {
        refuse(rows.front().line, "a board's sides must be from 2 to 8, but this one is {} wide and {} high", width,
               height);
    }
    // Some write the blank as the highest number.
    const auto most = static_cast<std::int64_t>(cells) - (count_fields(rows, "0") > 0 ? 1 : 0);
    const std::string what = fmt::format("tile of a {} by {} board", height, width) +
                             (size_line == 0 ? "" : fmt::format(" (line {} was read as its size)", size_line));
    Board board{width, {}};
    for (const Row& row : rows) {
        for (const std::string& field : row.fields) {
            const auto tile = static_cast<int>(require_integer(field, 0, most, what, row.line) % cells);
            if (std::ranges::count(board.tiles, tile) != 0) {
                throw InputError(row.line,
                                 tile == 0 ? "there is a second blank" : fmt::format("the tile {} is repeated", tile));
            }
            board.tiles.push_back(tile);
        }
    }
    return board;
}

Board board_on_line(Row row, std::optional<int> given_width) {
    const auto width_for = [&](std::size_t cells) {
        const std::size_t width = given_width.value_or(std::lround(std::sqrt(cells)));
        return (given_width ? cells % width == 0 : width * width == cells) ? static_cast<int>(width) : 0;
    };
    // An instance's number may come first. Ten tiles from 0 to 9 are a 2 by 5 board, not a numbered 3 by 3.
    const std::size_t cells = row.fields.size();
    const bool has_top_tile = std::count(row.fields.begin() + 1, row.fields.end(), std::to_string(cells - 1)) != 0 &&
                              std::ranges::count(row.fields, "0") != 0;
    if (width_for(cells) == 0 && width_for(cells - 1) != 0 && !has_top_tile) {
        row.fields.erase(row.fields.begin());
    }
    const int width = width_for(row.fields.size());
    if (width == 0 && given_width) {
        refuse(row.line, "{} tiles do not fill rows of {}", cells, *given_width);
    } else if (width == 0) {
        refuse(row.line,
               "{} tiles do not make a square; if the board is another rectangle, give --width or write it as a grid",
               cells);
    }
    return board_of({row}, width);
}

/// There are two `rows` or more.
Board board_in_grid(std::vector<Row> rows, std::optional<int> given_width) {
    const std::size_t first_line = rows.front().line;
    if (rows.size() == max_rows) {
        refuse(first_line,
               "{} or more rows follow each other; a board has at most 8, and an empty line goes between two",
               max_rows);
    }
    // A first line such as "4" or "3 4" is the size.
    if (const auto size = rows[0].fields; size.size() == 1 || (size.size() == 2 && rows[1].fields.size() > 2)) {
        rows.erase(rows.begin());
        const std::vector sides{std::to_string(rows.size()), std::to_string(rows.front().fields.size())};
        if (!std::ranges::is_permutation(sides, std::vector{size.front(), size.back()})) {
            refuse(first_line, "this is neither a row of the grid below nor its size, {} by {}", sides[0], sides[1]);
        }
    }
    const std::size_t width = given_width ? *given_width : rows.front().fields.size();
    for (const Row& row : rows) {
        if (row.fields.size() != width) {
            refuse(row.line, "this row has {} tiles, not {}; write the blank as 0", row.fields.size(), width);
        }
    }
    return board_of(rows, static_cast<int>(width), rows.front().line == first_line ? 0 : first_line);
}

/// Whether the rows after a gap are more of the same grid. Another board would repeat one of its tiles.
bool grid_goes_on(GridLines& lines, const std::vector<Row>& rows) {
    const auto is_known = [&](const std::string& field) { return !field.empty() && count_fields(rows, field) > 0; };
    bool found = false;
    for (std::size_t ahead = 0; ahead < max_rows && lines.peek(ahead); ++ahead) {
        const Row row = parse_row(*lines.peek(ahead), 0);
        if (row.kind == Row::Kind::gap && found) {
            break;
        }
        if (row.kind == Row::Kind::tiles) {
            if (row.fields.size() != rows.back().fields.size() || std::ranges::any_of(row.fields, is_known)) {
                return false;
            }
            found = true;
        }
    }
    return found;
}

/// "78." may number a board. Only such a line looks ahead, so that a board on one line is answered at once.
bool opens_unseparated_grid(GridLines& lines) {
    // A row is in doubt only if its last cell is a dot, which typographic text may write as another character.
    if (!has(*lines.peek(), '.') && std::ranges::all_of(*lines.peek(), is_ascii)) {
        return false;
    }
    const std::size_t cells = parse_row(*lines.peek(), 0, true).fields.size();
    const bool is_in_doubt = cells > 0 && parse_row(*lines.peek(), 0).fields.empty();
    for (std::size_t ahead = 1; is_in_doubt && ahead < 3 && lines.peek(ahead); ++ahead) {
        if (const Row row = parse_row(*lines.peek(ahead), 0); row.kind == Row::Kind::tiles) {
            return row.is_unseparated && row.fields.size() == cells;
        }
    }
    return false;
}

}  // namespace

BoardReader::BoardReader(std::istream& input, std::optional<int> width, std::string_view encoding)
    : lines_(input, line_limit, encoding, GridLines::Shape::rectangle), width_(width) {
    if (width && (*width < Board::min_side || *width > Board::max_side)) {
        throw std::invalid_argument("a board's width must be from 2 to 8");
    }
}

std::optional<Board> BoardReader::next() {
    if (std::exchange(unreadable_, true)) {  // it stays so if the lines themselves throw
        return std::nullopt;
    }
    const auto is_board = [&](const Row& row) {
        return std::cmp_greater(row.fields.size(), width_ ? *width_ + 1 : Board::max_side);
    };
    std::vector<Row> rows;
    while (const std::optional<std::string_view> line = lines_.peek()) {
        require_readable_cells(*line, lines_.line_number() + 1);
        const bool among_unseparated = rows.empty() ? opens_unseparated_grid(lines_) : rows.back().is_unseparated;
        Row row = parse_row(*line, lines_.line_number() + 1, among_unseparated);
        if (!rows.empty() && (is_board(row) || (row.kind == Row::Kind::gap && !grid_goes_on(lines_, rows)))) {
            break;
        }
        lines_.next();
        if (row.kind == Row::Kind::tiles && rows.size() < max_rows) {
            rows.push_back(std::move(row));
            if (is_board(rows.back())) {
                break;
            }
        }
    }
    unreadable_ = false;
    if (rows.empty()) {
        return std::nullopt;
    }
    first_line_ = rows.front().line;
    settle_empty_cells(rows);
    return rows.size() == 1 ? board_on_line(rows.front(), width_) : board_in_grid(std::move(rows), width_);
}

}  // namespace backtrack::tiles
