// Calls into each problem's library, and so into what those link with.

#include <backtrack/problems/exact_cover/matrix_file.hpp>
#include <backtrack/problems/graphs/graph_file.hpp>
#include <backtrack/problems/queens/halves.hpp>
#include <backtrack/problems/salesman/timed_places_file.hpp>
#include <backtrack/problems/sudoku/puzzle_file.hpp>
#include <backtrack/problems/tiles/board_file.hpp>
#include <iostream>
#include <sstream>

int main() {
    using namespace backtrack;
    std::istringstream matrix("a b\na\n");
    std::istringstream graph("graph { a -- b -- c }\n");
    std::istringstream puzzle("1234341221434321\n");
    std::istringstream board("1 2 3 4 5 6 7 0 8\n");
    std::istringstream places("2  0 7 8 0  0 50 5 20\n");
    std::cout << exact_cover::read_matrix(matrix).notes.size() << ' ' << graphs::read_graph(graph).edges.size() << ' '
              << sudoku::PuzzleReader(puzzle).next().has_value() << ' ' << tiles::BoardReader(board).next().has_value()
              << ' ' << salesman::read_timed_places(places).size() << ' ' << search(queens::Halves(8)).count() << '\n';
}
