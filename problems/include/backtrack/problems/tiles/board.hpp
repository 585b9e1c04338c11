#pragma once

#include <vector>

namespace backtrack::tiles {

/// Where the blank is when the tiles are in order: last, or first as in Korf's instances.
enum class Goal { blank_last, blank_first };

/// A sliding puzzle's position.
struct Board {
    static constexpr int min_side = 2;
    static constexpr int max_side = 8;

    int width = 2;
    std::vector<int> tiles{1, 2, 3, 0};  ///< row by row; 0 is the blank

    int cells() const { return static_cast<int>(tiles.size()); }
    int height() const { return cells() / width; }

    /// The cell where `tile` belongs.
    int home(int tile, Goal goal) const { return goal == Goal::blank_first ? tile : (tile + cells() - 1) % cells(); }
};

/// Throws std::invalid_argument unless both sides are from 2 to 8, and each tile is there once.
void validate(const Board& board);

/// Told by parity, at once.
bool is_solvable(const Board& board, Goal goal);

/// The tiles that slide, when the blank goes to each cell of `moves` in turn.
std::vector<int> slid_tiles(Board board, const std::vector<int>& moves);

}  // namespace backtrack::tiles
