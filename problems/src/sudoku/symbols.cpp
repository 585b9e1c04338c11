// Tells which symbols a puzzle uses, and turns them into digits.

#include "line.hpp"

namespace backtrack::sudoku::reading {

namespace {

using Script = Notation::Script;

Notation notation_of_large(std::span<const Line> lines, int side) {
    std::string cells;
    for (const Line& line : lines) {
        cells += line.cells;
    }
    const bool has_numbers = std::ranges::any_of(cells, is_number_cell);
    const bool has_letters = std::ranges::any_of(cells, [](char cell) { return is_upper(cell) && cell != 'X'; });
    if (!has_numbers && has_letters && !has_any(cells, "123456789")) {
        return {Script::letters};
    }
    Notation notation{has_numbers ? Script::numbers : Script::characters};
    // 0 is a digit if something else marks the blanks, or nothing is blank, and the last digit from 1 is not there.
    const char last = has_numbers ? number_cell(side) : notation.symbol(side).front();
    const auto zeros = std::ranges::count(cells, '0');
    notation.from_zero = !has(cells, last) && (has_any(cells, ". X") ? zeros != 0 && zeros <= side : zeros == side);
    return notation;
}

/// 0 for a blank. The digit may be too large for the grid.
int digit_of(char cell, const Notation& notation, int side) {
    const bool lettered = notation.script == Script::letters;
    const int shift = notation.from_zero ? 1 : 0;
    // Digits and the two marks below them go together, since a branch between them cannot be predicted.
    if (static_cast<unsigned char>(cell) <= '9') {
        return std::max(cell - '0' + shift, 0);
    }
    if ((cell == 'X' && (!lettered || side != 25)) || (cell == 'B' && side <= 9)) {
        return 0;
    }
    const bool is_digit_here = is_upper(cell) && notation.script != Script::numbers;
    return is_number_cell(cell) ? number_in(cell) + shift
           : is_digit_here      ? cell - 'A' + (lettered ? 1 : 10 + shift)
                                : side + 1;
}

}  // namespace

WrittenPuzzle decode(std::span<const Line> lines, Box box) {
    const int side = box.side();
    Notation notation = side > 9 ? notation_of_large(lines, side) : Notation{};
    notation.one_line = lines.size() == 1;
    WrittenPuzzle written{{box.width, Digits(std::size_t{1} * side * side),
                           box.height == box.width ? std::nullopt : std::optional(box.height)},
                          notation,
                          lines.front().number};
    auto given = written.puzzle.givens.begin();
    for (const Line& line : lines) {
        if (!line.fault.empty()) {
            throw InputError(line.number, line.fault);
        }
        for (const char cell : line.cells) {
            *given = static_cast<std::uint8_t>(digit_of(cell, notation, side));
            if (*given++ > side) {
                refuse(line.number, "'{0}' is not a digit of this {1}x{1} puzzle, which has {2} to {3}",
                       is_number_cell(cell) ? std::to_string(number_in(cell)) : std::string{cell}, side,
                       notation.symbol(1), notation.symbol(side));
            }
        }
    }
    return written;
}

}  // namespace backtrack::sudoku::reading
