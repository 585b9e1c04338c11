#include "backtrack/input_error.hpp"
#include "backtrack/problems/tiles/board_file.hpp"
#include "fuzz.hpp"

void fuzz::read(std::istream& input) {
    using namespace backtrack::tiles;
    const int width = input.peek() % 16;
    BoardReader reader(input,
                       width >= Board::min_side && width <= Board::max_side ? std::optional(width) : std::nullopt);
    for (int faults = 0;;) {
        try {
            const std::optional<Board> board = reader.next();
            if (!board) {
                return;
            }
            validate(*board);
        } catch (const backtrack::InputError&) {
            expect(++faults < 1'000'000, "reading goes on past a faulty board");
        }
    }
}
