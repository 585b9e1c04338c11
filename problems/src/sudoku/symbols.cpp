#include "symbols.hpp"

#include <algorithm>
#include <string>

#include "backtrack/input_error.hpp"

namespace backtrack::sudoku::reading {

namespace {

using Script = Notation::Script;

constexpr int foreign = -1;

Notation notation_of_large(std::span<const Line> lines, int side) {
    std::string cells;
    for (const Line& line : lines) {
        cells += line.cells;
    }
    const auto has = [&](auto test) { return std::ranges::any_of(cells, test); };
    Notation notation;
    if (has(is_number_cell)) {
        notation.script = Script::numbers;
    } else if (has([](char cell) { return is_upper(cell) && cell != 'X'; }) &&
               !has([](char cell) { return is_digit(cell) && cell != '0'; })) {
        return {Script::letters};
    }
    // 0 is a digit if something else marks the blanks, or nothing is blank, and the last digit from 1 is not there.
    const char last = notation.script == Script::numbers ? number_cell(side) : notation.symbol(side).front();
    const auto zeros = std::ranges::count(cells, '0');
    const bool has_blanks = has([](char cell) { return cell == blank_mark || cell == empty_field || cell == 'X'; });
    notation.from_zero =
        cells.find(last) == std::string::npos && (has_blanks ? zeros != 0 && zeros <= side : zeros == side);
    return notation;
}

/// 0 for a blank. The digit may be too large for the grid.
int digit_of(char cell, const Notation& notation, int side) {
    const bool lettered = notation.script == Script::letters;
    if (cell == blank_mark || cell == empty_field || (cell == 'X' && !(lettered && side == 25))) {
        return 0;
    }
    const int shift = notation.from_zero ? 1 : 0;
    if (is_digit(cell) || is_number_cell(cell)) {
        return (is_digit(cell) ? cell - '0' : number_in(cell)) + shift;
    }
    return notation.script == Script::numbers ? foreign : cell - 'A' + (lettered ? 1 : 10 + shift);
}

[[noreturn]] void refuse(const Line& line, char cell, const Notation& notation, int side) {
    const std::string symbol = is_number_cell(cell) ? std::to_string(number_in(cell)) : std::string(1, cell);
    const std::string size = std::to_string(side) + "x" + std::to_string(side);
    throw InputError(line.number, "'" + symbol + "' is not a digit of this " + size + " puzzle, which has " +
                                      notation.symbol(1) + " to " + notation.symbol(side));
}

}  // namespace

WrittenPuzzle decode(std::span<const Line> lines, int box) {
    const int side = box * box;
    WrittenPuzzle written{{box, {}}, side > 9 ? notation_of_large(lines, side) : Notation{}, lines.front().number};
    written.notation.one_line = lines.size() == 1;
    written.puzzle.givens.reserve(written.puzzle.cells());
    for (const Line& line : lines) {
        if (!line.fault.empty()) {
            throw InputError(line.number, line.fault);
        }
        for (const char cell : line.cells) {
            const int digit = digit_of(cell, written.notation, side);
            if (digit == foreign || digit > side) {
                refuse(line, cell, written.notation, side);
            }
            written.puzzle.givens.push_back(static_cast<std::uint8_t>(digit));
        }
    }
    return written;
}

}  // namespace backtrack::sudoku::reading
