#pragma once

// The fast model of a 9x9 puzzle: a bitboard for each digit, and every deduction made on whole boards at once.

#include <array>
#include <cstdint>
#include <ranges>

#include "backtrack/problems/sudoku/puzzle.hpp"

namespace backtrack::sudoku {

/// Each node has had naked singles, hidden singles and locked candidates applied until nothing changes. Its two
/// moves are that a digit is in a cell, and that it is not.
class Bands {
public:
    /// A set of cells. A band, which is three rows, has a word, and the fourth word is 0.
    using Board [[gnu::vector_size(16)]] = std::uint32_t;

    struct Move {
        std::uint8_t cell;
        std::uint8_t digit;
        bool holds;

        bool operator==(const Move&) const = default;
    };

    enum class Progress : std::uint8_t { open, solved, impossible };

    struct State {
        std::array<Board, 9> places;  ///< where each digit can be
        Progress progress;
        Move guess;  ///< of an open state
    };

    /// Throws std::invalid_argument unless the puzzle is valid and 9x9.
    explicit Bands(const Puzzle& puzzle);

    State root() const;
    bool is_solution(const State& state) const { return state.progress == Progress::solved; }

    auto moves(const State& state) const {
        return std::views::iota(0, state.progress == Progress::open ? 2 : 0) |
               std::views::transform(
                   [guess = state.guess](int rank) { return Move{guess.cell, guess.digit, rank == 0}; });
    }

    State child(const State& state, Move move) const;

    /// The digits of the cells that have one candidate.
    static Digits digits(const State& state);

private:
    std::array<Board, 9> places_{};
};

}  // namespace backtrack::sudoku
