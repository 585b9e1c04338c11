#pragma once

// Counting queens on an even board by joining half-boards, with all eight symmetries. docs/queens.md explains it.

#include <bit>
#include <cstdint>
#include <functional>
#include <optional>

#include "backtrack/problems/queens/halves.hpp"

namespace backtrack::queens {

/// The divisions of `Halves`, in which about half of the boards are passed over and the others count twice.
///
/// Go through the columns of one side of a board, from the middle to the edge. Write 1 where a column's queen is in
/// another half, top or bottom, than that of the column before, and 0 where she is not. That number is the side's
/// rank. The board's column ranks are the greater of its two sides' and then the lesser, and its row ranks are the
/// column ranks of its reflection in a diagonal. The mirror and the flip change neither.
class RankedHalves {
public:
    static constexpr int max_size = Halves::max_size;

    /// A move is a column while the band is filled, and then one of the four from this on. Those give halves to the two
    /// leftmost free columns: top and top, top and bottom, bottom and top, bottom and bottom.
    static constexpr int first_pair = max_size;

    using State = Halves::State;

    /// Throws std::invalid_argument unless n is even, and from 0 to `max_size`.
    explicit RankedHalves(int n);

    /// The band has 0, 2 or 4 rows, and leaves halves of at most 12.
    RankedHalves(int n, int band_rows);

    int size() const { return n_; }

    State root() const { return halves_.root(); }
    bool is_solution(const State& s) const { return halves_.is_solution(s); }
    auto moves(const State& s) const { return bit_indices(move_bits(s)); }
    State child(const State& s, int move) const;

    /// The boards with this band and division. One counts twice if its row ranks are less than its column ranks, once
    /// if they are equal, and otherwise not at all.
    Count multiplicity(const State& s) const;

    /// The same by plain backtracking, for `check`. Nothing once `gives_up`.
    std::optional<Count> recount(const State& s, const std::function<bool()>& gives_up) const;

    /// The weight of a move under the mirror, the flip and the half turn.
    int symmetry(const State& s, int move) const;

    /// `Halves::top` or `Halves::bottom`, for the first and the second column of a move.
    static int first_half(int move) { return Halves::top + (move - first_pair) / 2; }
    static int second_half(int move) { return Halves::top + (move - first_pair) % 2; }

private:
    std::uint32_t move_bits(const State& s) const;

    int n_;
    Halves halves_;
};

/// The search with its pruner `symmetry`.
inline auto with_symmetry(const Search<RankedHalves>& plain) {
    return plain.symmetry("symmetry", [&model = plain.problem()](const RankedHalves::State& s, int move) {
        return model.symmetry(s, move);
    });
}

}  // namespace backtrack::queens
