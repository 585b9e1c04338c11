#include "backtrack/problems/tiles/board.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <stdexcept>

namespace backtrack::tiles {

namespace {

int blank_cell(const Board& board) { return static_cast<int>(std::ranges::find(board.tiles, 0) - board.tiles.begin()); }

}  // namespace

void validate(const Board& board) {
    const auto fits = [](int side) { return side >= Board::min_side && side <= Board::max_side; };
    if (!fits(board.width) || board.cells() % board.width != 0 || !fits(board.height())) {
        throw std::invalid_argument("a board is a rectangle whose sides are from 2 to 8");
    }
    if (!std::ranges::is_permutation(board.tiles, std::views::iota(0, board.cells()))) {
        throw std::invalid_argument("a board has the blank and each of its tiles once");
    }
}

// A move is one swap and one step of the blank, so the parities of swaps and steps to the goal must agree.
bool is_solvable(const Board& board, Goal goal) {
    int parity = 0;
    for (int cell = 0; cell < board.cells(); ++cell) {
        for (int earlier = 0; earlier < cell; ++earlier) {
            parity += board.home(board.tiles[earlier], goal) > board.home(board.tiles[cell], goal) ? 1 : 0;
        }
    }
    for (const int cell : {blank_cell(board), board.home(0, goal)}) {
        parity += cell / board.width + cell % board.width;
    }
    return parity % 2 == 0;
}

std::vector<int> slid_tiles(Board board, const std::vector<int>& moves) {
    std::vector<int> slid;
    for (const int cell : moves) {
        slid.push_back(board.tiles[cell]);
        std::swap(board.tiles[cell], board.tiles[blank_cell(board)]);
    }
    return slid;
}

}  // namespace backtrack::tiles
