#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/problems/tiles/board.hpp"

namespace backtrack::tiles {

/// Up to 16 cells in one word.
struct SmallGrid {
    static constexpr int capacity = 16;

    std::uint64_t nibbles = 0;

    int at(int cell) const { return static_cast<int>(nibbles >> (4 * cell) & 15); }
    void toggle(int cell, int tile) { nibbles ^= static_cast<std::uint64_t>(tile) << (4 * cell); }
};

struct LargeGrid {
    static constexpr int capacity = Board::max_side * Board::max_side;

    std::array<std::uint8_t, capacity> bytes{};

    int at(int cell) const { return bytes[cell]; }
    void toggle(int cell, int tile) { bytes[cell] ^= static_cast<std::uint8_t>(tile); }
};

template <class G>
concept Grid = std::same_as<G, SmallGrid> || std::same_as<G, LargeGrid>;

/// Whether the state keeps count of linear conflicts, which costs time at every move.
enum class Conflicts { ignored, counted };

/// A sliding puzzle. A move is the cell that the blank goes to: up, left, right or down, and never straight back.
template <Grid G>
class Sliding {
public:
    struct State {
        G grid;
        int blank;
        int previous;  ///< the blank's last cell
        int distance;  ///< Manhattan: how far all tiles are from home
        int detours;   ///< tiles that must leave their home row or column to let others pass
    };

    Sliding(const Board& board, Goal goal, Conflicts conflicts) : board_(board), conflicts_(conflicts) {
        validate(board);
        if (board.cells() > G::capacity) {
            throw std::invalid_argument("the board is too large for this grid");
        }
        for (int cell = 0; cell < board.cells(); ++cell) {
            const Place place = places_[cell] = {cell / board.width, cell % board.width};
            for (int other = 0; other < board.cells(); ++other) {
                const int apart = std::abs(place[0] - other / board.width) + std::abs(place[1] - other % board.width);
                neighbors_[cell] |= std::uint64_t{apart == 1} << other;
            }
            for (int tile = 1; tile < board.cells(); ++tile) {
                const int home = board.home(tile, goal);
                homes_[tile] = {home / board.width, home % board.width};
                distances_[tile][cell] = std::abs(place[0] - homes_[tile][0]) + std::abs(place[1] - homes_[tile][1]);
            }
        }
        homes_[0] = {-1, -1};
    }

    State root() const {
        State s{};
        for (int cell = 0; cell < board_.cells(); ++cell) {
            s.grid.toggle(cell, board_.tiles[cell]);
            s.distance += distances_[board_.tiles[cell]][cell];
            s.blank = s.previous = board_.tiles[cell] == 0 ? cell : s.blank;
        }
        for (int line = 0; conflicts_ == Conflicts::counted && line < Board::max_side; ++line) {
            s.detours += line < board_.height() ? detours(s.grid, rows, line) : 0;
            s.detours += line < board_.width ? detours(s.grid, columns, line) : 0;
        }
        return s;
    }

    bool is_solution(const State& s) const { return s.distance == 0; }
    auto moves(const State& s) const { return bit_indices(neighbors_[s.blank] & ~(std::uint64_t{1} << s.previous)); }

    State child(const State& s, int cell) const {
        const int tile = s.grid.at(cell);
        State next{s.grid, cell, s.blank, distance_after(s, cell), s.detours};
        next.grid.toggle(cell, tile);
        next.grid.toggle(s.blank, tile);
        if (conflicts_ == Conflicts::counted) {
            // Only the tile's home line can change, and only if the tile enters or leaves it.
            const int axis = places_[cell][rows] != places_[s.blank][rows] ? rows : columns;
            const int line = homes_[tile][axis];
            if (line == places_[cell][axis] || line == places_[s.blank][axis]) {
                next.detours += detours(next.grid, axis, line) - detours(s.grid, axis, line);
            }
        }
        return next;
    }

    int distance_after(const State& s, int cell) const {
        const auto& distances = distances_[s.grid.at(cell)];
        return s.distance + distances[s.blank] - distances[cell];
    }

private:
    using Place = std::array<int, 2>;
    static constexpr int rows = 0;
    static constexpr int columns = 1;

    /// Of the tiles that are in their home line, those outside a longest rising sequence.
    int detours(const G& grid, int axis, int line) const {
        const int step = axis == rows ? 1 : board_.width;
        const int end = axis == rows ? (line + 1) * board_.width : board_.cells();
        int count = 0;
        unsigned tails = 0;  // of the rising sequences of each length, as in patience sorting
        for (int cell = axis == rows ? line * board_.width : line; cell < end; cell += step) {
            const Place& home = homes_[grid.at(cell)];
            const unsigned bit = unsigned{home[axis] == line} << (home[1 - axis] & 7);
            const unsigned higher = tails & -bit;
            count += higher != 0 ? 1 : 0;
            tails ^= (higher & -higher) ^ bit;
        }
        return count;
    }

    Board board_;
    Conflicts conflicts_;
    std::array<Place, G::capacity> places_{};  ///< of cells
    std::array<Place, G::capacity> homes_{};   ///< of tiles
    std::array<std::uint64_t, G::capacity> neighbors_{};
    std::array<std::array<int, G::capacity>, G::capacity> distances_{};  ///< of a tile on a cell
};

/// A puzzle with the pruners `manhattan` and `linear-conflict`, for `shortest()`, and the ordering `closest`, which is
/// not in use. An unsolvable board has no solution at once. `linear-conflict` adds nothing unless they are counted.
template <Grid G>
auto sliding(const Board& board, Goal goal, Conflicts conflicts = Conflicts::counted) {
    using State = typename Sliding<G>::State;
    const auto bare = search(Sliding<G>(board, goal, conflicts));
    const Sliding<G>* model = &bare.problem();
    return bare.where([solvable = is_solvable(board, goal)](const State&) { return solvable; })
        .prune_state_if("manhattan",
                        [](const State& s, const Bounds& bounds) { return !bounds.can_finish_in(s.distance); })
        .prune_state_if(
            "linear-conflict",
            [](const State& s, const Bounds& bounds) { return !bounds.can_finish_in(s.distance + 2 * s.detours); })
        .order_by("closest", [model](const State& s, int cell) { return model->distance_after(s, cell); })
        .use_ordering("natural");
}

}  // namespace backtrack::tiles
