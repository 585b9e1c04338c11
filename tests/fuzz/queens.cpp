#include "backtrack/problems/queens/board_file.hpp"
#include "fuzz.hpp"

void fuzz::read(std::istream& input) {
    using namespace backtrack::queens;
    BoardReader reader(input, input.peek() % 2 == 0 ? Surface::flat : Surface::torus);
    read_all(reader, [](const Puzzle& puzzle) {
        expect(puzzle.empty_rows() >= 0 && puzzle.empty_rows() <= puzzle.size(), "no row has two queens");
    });
}
