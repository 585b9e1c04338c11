#pragma once

// What one line of a file is, as far as that can be told without its neighbours.

#include <cmath>

#include "../text/reading.hpp"
#include "backtrack/problems/sudoku/puzzle_file.hpp"

namespace backtrack::sudoku::reading {

using namespace text;
using text::Words;

// A cell is one char: a digit, an upper-case letter, or one of these.
inline constexpr char blank_mark = '.';
inline constexpr char empty_field = ' ';
inline constexpr char unreadable = '?';

/// A number from 10 to 99 is kept as itself with the high bit set.
constexpr char number_cell(int number) { return static_cast<char>(0x80 | number); }
constexpr bool is_number_cell(char cell) { return (cell & 0x80) != 0; }
constexpr int number_in(char cell) { return cell & 0x7F; }

enum class Kind {
    gap,    ///< a blank line or a comment
    ruler,  ///< dashes and the like
    title,
    row,     ///< few enough cells for a row of a grid, or for a 4x4 puzzle
    puzzle,  ///< more
    end,     ///< of the file
};

struct Line {
    Kind kind = Kind::gap;
    std::string cells{};
    std::string fault{};     ///< why a cell is `unreadable`, or the whole line
    bool is_number = false;  ///< such as "12" or "3.", which may count the puzzles
    bool is_dashes = false;  ///< a ruler, or a row with no givens where dashes are blanks; `cells` is for that case
    std::size_t number = 0;
    int group = 0;  ///< the cells of a row between its bars or blanks, if those are always as many

    int width() const { return static_cast<int>(cells.size()); }
    bool divides() const { return kind == Kind::gap || kind == Kind::ruler; }
    bool has_blanks() const { return kind == Kind::row && has_any(cells, ".0X"); }

    /// In a spreadsheet, that is either a row with no givens or the space around a grid.
    bool is_empty_row() const { return kind == Kind::row && cells.find_first_not_of(empty_field) == npos; }
};

/// The box of a grid with this side, which is no higher than wide. Nothing if there is no such grid.
constexpr std::optional<Box> box_for_side(int side) {
    for (int height = Puzzle::max_box; height >= Puzzle::min_box; --height) {
        if (side % height == 0 && side / height >= height && side / height <= Puzzle::max_box) {
            return Box{height, side / height};
        }
    }
    return std::nullopt;
}

/// The same for a puzzle with so many cells.
inline std::optional<Box> box_for_cells(std::size_t cells) {
    const auto side = static_cast<std::size_t>(std::lround(std::sqrt(cells)));
    return side * side == cells ? box_for_side(static_cast<int>(side)) : std::nullopt;
}

/// `tokens` is for scratch, and must split at `more_separators`.
Line classify(std::string_view written, GridLine& tokens);

inline constexpr std::string_view more_separators = ":!+=/#";

/// The puzzle whose cells `lines` hold, which must be as many as `box` asks for. Tells which symbols it uses from
/// those that it has, and throws InputError for one that is not among them.
WrittenPuzzle decode(std::span<const Line> lines, Box box);

}  // namespace backtrack::sudoku::reading
