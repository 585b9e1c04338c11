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

std::string place_of_bit(std::uint32_t queen) { return one_based(std::countr_zero(queen)); }

}  // namespace backtrack::app
