#include "output.hpp"

#include <bit>
#include <utility>

#include "backtrack/problems/queens/board.hpp"
#include "numbering.hpp"

namespace backtrack::app {

namespace {

constexpr std::size_t max_drawn = 64;

}  // namespace

std::string sketch(int n, std::vector<int> columns) {
    constexpr int none = queens::Puzzle::none;
    if (std::cmp_less_equal(n, max_drawn)) {
        columns.resize(n, none);
        return queens::draw(columns);
    }
    while (!columns.empty() && columns.back() == none) {
        columns.pop_back();
    }
    std::string text;
    for (const int column : columns) {
        text += text.empty() ? "" : " ";
        text += column == none ? "." : one_based(column);
    }
    return text;
}

cli::Fields board_rows(const std::vector<int>& columns) {
    const std::size_t n = columns.size();
    if (n > max_drawn) {
        return {};
    }
    const std::string board = queens::draw(columns);
    std::vector<std::string> rows(n);
    for (std::size_t row = 0; row < n; ++row) {
        rows[row] = board.substr(row * (n + 1), n);
    }
    return {{"board", rows}};
}

cli::Printed print_columns(const queens::Puzzle& puzzle, const std::vector<int>& columns, cli::Format format) {
    if (format == cli::Format::text || format == cli::Format::svg) {
        return {format == cli::Format::text ? sketch(puzzle.size(), columns) : queens::to_svg(puzzle, columns), {}};
    }
    cli::Fields fields = board_rows(columns);
    fields.emplace(fields.begin(), "solution", columns);
    return {{}, std::move(fields)};
}

analysis::Picture board_picture(const queens::Puzzle& puzzle, std::vector<int> columns,
                                std::optional<queens::Square> tried) {
    const int n = puzzle.size();
    if (std::cmp_greater(n, max_drawn)) {
        return {};
    }
    columns.resize(n, queens::Puzzle::none);
    if (tried && tried->row == queens::Puzzle::none) {
        tried->row = static_cast<int>(std::ranges::find(columns, queens::Puzzle::none) - columns.begin());
    }
    analysis::Picture picture{.width = n, .style = analysis::Picture::Style::checkered};
    for (int cell = 0; cell < n * n; ++cell) {
        const queens::Square square{cell / n, cell % n};
        const bool has_queen = columns[square.row] == square.column || puzzle.columns()[square.row] == square.column;
        picture.cells.emplace_back(has_queen || square == tried ? "♛" : puzzle.is_blocked(square) ? "×" : "");
        if (square == tried) {
            picture.tried = cell;
        } else if (has_queen && tried && puzzle.in_line(square, *tried)) {
            picture.conflicts.push_back(cell);
        }
    }
    return picture;
}

std::string place_of_bit(std::uint32_t queen) { return one_based(std::countr_zero(queen)); }

}  // namespace backtrack::app
