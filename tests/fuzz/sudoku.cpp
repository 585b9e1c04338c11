#include "backtrack/problems/sudoku/puzzle_file.hpp"
#include "fuzz.hpp"

void fuzz::read(std::istream& input) {
    backtrack::sudoku::PuzzleReader reader(input);
    read_all(reader, [](const backtrack::sudoku::WrittenPuzzle& written) { validate(written.puzzle); });
}
