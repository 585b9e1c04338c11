#pragma once

#include <string>

#include "backtrack/problems/sudoku/puzzle.hpp"

namespace backtrack::sudoku {

/// How a puzzle is written.
struct Notation {
    enum class Script {
        characters,  ///< 1 to 9, then A, B and so on
        letters,     ///< from A
        numbers,     ///< in decimal, with spaces between them
    };

    Script script = Script::characters;
    bool from_zero = false;  ///< characters or numbers start at 0
    bool one_line = true;    ///< or else a line for each row

    /// A digit from 1 to 25; 0 is a full stop.
    std::string symbol(int digit) const;

    /// A whole grid, with no line feed at the end.
    std::string write(const Digits& digits) const;

    bool operator==(const Notation&) const = default;
};

}  // namespace backtrack::sudoku
