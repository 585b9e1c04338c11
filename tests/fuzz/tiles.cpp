#include "backtrack/problems/tiles/board_file.hpp"
#include "fuzz.hpp"

void fuzz::read(std::istream& input) {
    using namespace backtrack::tiles;
    const int width = input.peek() % 16;
    BoardReader reader(input,
                       width >= Board::min_side && width <= Board::max_side ? std::optional(width) : std::nullopt);
    read_all(reader, [](const Board& board) { validate(board); });
}
