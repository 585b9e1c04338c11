#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/problems/queens/puzzle.hpp"
#include "backtrack/problems/queens/symmetries.hpp"

namespace backtrack::queens {

/// The bitboard model for any puzzle: each row has a mask of the squares that its queen may take. A move is her
/// column's bit, and solutions come in lexicographic order.
class MaskedBitboard {
public:
    static constexpr int max_size = 32;

    struct State {
        std::uint32_t free;         ///< columns with no queen
        std::uint32_t left, right;  ///< the next row's squares that a diagonal attacks
        int row;
        std::array<std::uint8_t, max_size> columns;  ///< of the rows above
    };

    /// Throws std::invalid_argument for a puzzle larger than `max_size`.
    explicit MaskedBitboard(const Puzzle& puzzle, Symmetries up_to = {});

    State root() const { return {all_, 0, 0, 0, {}}; }

    bool is_solution(const State& s) const { return s.free == 0 && (up_to_.size() == 1 || is_least(s)); }

    auto moves(const State& s) const { return set_bits(s.free & ~(s.left | s.right) & masks_[s.row]); }

    State child(const State& s, std::uint32_t queen) const {
        const std::uint32_t left = s.left | queen;
        const std::uint32_t right = s.right | queen;
        State next{s.free ^ queen, left << 1 | (left >> last_ & wraps_), right >> 1 | (right & wraps_) << last_,
                   s.row + 1, s.columns};
        next.columns[s.row] = static_cast<std::uint8_t>(std::countr_zero(queen));
        return next;
    }

    /// For a move of the top row: how many of that row's squares it stands for, by the mirror or by sliding a torus.
    /// It is 1 on a board with neither symmetry.
    int symmetry_weight(std::uint32_t queen) const { return weights_[std::countr_zero(queen)]; }

    /// Each row's column, or `Puzzle::none`.
    std::vector<int> columns(const State& s) const;

private:
    bool is_least(const State& s) const;
    void weigh_top_row(const Puzzle& puzzle);

    int size_;
    int last_;             ///< column
    std::uint32_t all_;    ///< columns
    std::uint32_t wraps_;  ///< 1 on a torus
    std::array<std::uint32_t, max_size + 1> masks_{};
    std::array<int, max_size> weights_{};
    Symmetries up_to_;
};

/// That model with its pruner, `symmetry`.
inline auto masked_bitboard(const Puzzle& puzzle, const Symmetries& up_to = {}) {
    const auto plain = search(MaskedBitboard(puzzle, up_to));
    const auto weight = [&model = plain.problem()](const MaskedBitboard::State&, std::uint32_t queen) {
        return model.symmetry_weight(queen);
    };
    return plain.symmetry("symmetry", weight, 1);
}

}  // namespace backtrack::queens
