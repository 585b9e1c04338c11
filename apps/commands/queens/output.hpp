#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "backtrack/cli/printer.hpp"
#include "backtrack/problems/queens/picture.hpp"
#include "input.hpp"

namespace backtrack::app {

/// A board of `n` rows, some of which may be empty or left out: drawn if it is small, and otherwise as columns.
std::string sketch(int n, std::vector<int> columns);

/// The JSON key `board`, if it is small.
cli::Fields board_rows(const std::vector<int>& columns);

/// A solution that was put together from several searches, as `queens_printer` would print it.
cli::Printed print_columns(const queens::Puzzle& puzzle, const std::vector<int>& columns, cli::Format format);

/// A bit's place, from 1.
std::string place_of_bit(std::uint32_t queen);

/// A board for the player, with a queen that is tried on a square. A row of `none` stands for the first that is empty.
analysis::Picture board_picture(const queens::Puzzle& puzzle, std::vector<int> columns,
                                std::optional<queens::Square> tried);

inline queens::Square in_next_row(int column) { return {queens::Puzzle::none, column}; }
inline queens::Square bit_in_next_row(std::uint32_t queen) { return in_next_row(std::countr_zero(queen)); }

/// For a model whose nodes `columns` turns into each row's column, and whose moves `caption` names and `square` finds.
template <Problem P>
cli::Printer<P> queens_printer(const SharedPuzzle& puzzle,
                               const std::function<std::vector<int>(const SolutionOf<P>&)>& columns,
                               const std::function<std::string(const MoveOf<P>&)>& caption,
                               const std::function<std::optional<queens::Square>(const MoveOf<P>&)>& square) {
    const auto board = [n = puzzle->size(), columns](const SolutionOf<P>& node) { return sketch(n, columns(node)); };
    return {.text = board,
            .json = columns,
            .extra = [columns](const SolutionOf<P>& solution) { return board_rows(columns(solution)); },
            .captions = {caption, board,
                         [=](const SolutionOf<P>& node, const MoveOf<P>* tried) {
                             return board_picture(*puzzle, columns(node),
                                                  tried != nullptr ? square(*tried) : std::nullopt);
                         }},
            .svg = [=](const SolutionOf<P>& solution) { return queens::to_svg(*puzzle, columns(solution)); }};
}

}  // namespace backtrack::app
