#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "backtrack/backtrack.hpp"

namespace backtrack::queens {

/// The bitboard model in the order that lets symmetry cut early. The queens of the top and bottom rows and the
/// outer columns are placed first, since the 8 symmetries of the board permute just those; the other rows follow.
/// A move is a square's bit within the line that is being filled. It serves both `search` and `vector_search`.
class BorderFirst {
public:
    static constexpr int max_size = 32;
    static constexpr int scalar_depth = 4;

    /// What the queens on the border leave for the rest.
    struct Border {
        std::uint64_t diagonals;      ///< taken, by row + column
        std::uint64_t antidiagonals;  ///< taken, by column - row + n - 1
        std::uint32_t rows;           ///< with no queen
        std::uint32_t empty_sides;    ///< a bit for each Side
    };

    template <class Word>
    struct State {
        Word free;         ///< columns with no queen
        Word left, right;  ///< the next row's squares that the diagonal of an inner queen attacks
        Border border;
        std::array<std::uint8_t, 4> places;  ///< of each Side's queen, counted clockwise
    };

    explicit BorderFirst(int n) : size_(n), last_(std::max(n, 1) - 1) {
        if (n < 0 || n > max_size) {
            throw std::invalid_argument("a bitboard has 0 to 32 columns");
        }
    }

    State<std::uint32_t> root() const {
        const auto all = low_bits<std::uint32_t>(size_);
        return {all, 0, 0, {0, 0, all, all != 0 ? 0b1111U : 0}, {}};
    }

    template <class Word>
    auto is_solution(const State<Word>& s) const {
        return s.free == 0;
    }

    template <class Word>
    auto moves(const State<Word>& s) const {
        if constexpr (std::integral<Word>) {
            if (s.border.empty_sides != 0) {
                return set_bits(border_moves(s));
            }
        }
        return set_bits(s.free & ~(s.left | s.right | attacked_in_row(s.border, next_row(s.border))));
    }

    template <class Word>
    State<Word> child(const State<Word>& s, const Word& queen) const {
        if constexpr (std::integral<Word>) {
            if (s.border.empty_sides != 0) {
                return border_child(s, queen);
            }
        }
        Border border = s.border;
        border.rows &= border.rows - 1;
        const int rows_down = next_row(border) - next_row(s.border);
        return {s.free ^ queen, (s.left | queen) << rows_down, (s.right | queen) >> rows_down, border, s.places};
    }

    /// The move that completes the border weighs as much as that border has distinct images if it is the one chosen
    /// among them, and nothing otherwise. Every other move weighs 1.
    int symmetry_weight(const State<std::uint32_t>& s, std::uint32_t queen) const {
        if (s.border.empty_sides == 0) {
            return 1;
        }
        const State<std::uint32_t> next = border_child(s, queen);
        if (next.border.empty_sides != 0) {
            return 1;
        }
        int fixed_by = 0;
        Places image = next.places;
        for (int turn = 0; turn < 4; ++turn) {
            std::ranges::rotate(image, image.begin() + 1);
            for (const Places& each : {image, mirrored(image)}) {
                if (preference(each) < preference(next.places)) {
                    return 0;
                }
                fixed_by += each == next.places ? 1 : 0;
            }
        }
        return 8 / fixed_by;
    }

    /// Each row's column after `moves`, or -1.
    std::vector<int> columns(const std::vector<std::uint32_t>& moves) const {
        std::vector<int> found(size_, -1);
        State<std::uint32_t> s = root();
        for (const std::uint32_t queen : moves) {
            const State<std::uint32_t> next = child(s, queen);
            found[std::countr_zero(s.border.rows ^ next.border.rows)] = std::countr_zero(s.free ^ next.free);
            s = next;
        }
        return found;
    }

private:
    enum Side { top, right, bottom, left };
    using Places = std::array<std::uint8_t, 4>;

    static Side next_side(const Border& border) { return static_cast<Side>(std::countr_zero(border.empty_sides)); }

    /// The first empty row; the bottom one once there is none.
    int next_row(const Border& border) const { return std::countr_zero(border.rows | 1U << last_); }

    std::uint32_t attacked_in_row(const Border& border, int row) const {
        return static_cast<std::uint32_t>(border.diagonals >> row | border.antidiagonals >> (last_ - row));
    }

    std::uint32_t border_moves(const State<std::uint32_t>& s) const {
        const Side side = next_side(s.border);
        if (side == top || side == bottom) {
            return s.free & ~attacked_in_row(s.border, side == top ? 0 : last_);
        }
        std::uint32_t rows = 0;
        for (const int row : bit_indices(s.border.rows)) {
            rows |= (~attacked_in_row(s.border, row) >> (side == left ? 0 : last_) & 1U) << row;
        }
        return rows;
    }

    State<std::uint32_t> border_child(State<std::uint32_t> s, std::uint32_t queen) const {
        const Side side = next_side(s.border);
        const int along = std::countr_zero(queen);
        const int row = side == top ? 0 : side == bottom ? last_ : along;
        const int column = side == left ? 0 : side == right ? last_ : along;
        s.free ^= 1U << column;
        s.border.rows ^= 1U << row;
        s.border.diagonals |= std::uint64_t{1} << (row + column);
        s.border.antidiagonals |= std::uint64_t{1} << (column - row + last_);

        // A queen in a corner is on two sides.
        const auto fill = [&](bool is_on_it, Side filled, int place) {
            if (is_on_it) {
                s.border.empty_sides &= ~(1U << filled);
                s.places[filled] = static_cast<std::uint8_t>(place);
            }
        };
        fill(row == 0, top, column);
        fill(column == last_, right, row);
        fill(row == last_, bottom, last_ - column);
        fill(column == 0, left, last_ - row);
        return s;
    }

    Places mirrored(const Places& places) const {
        const auto flip = [&](Side side) { return static_cast<std::uint8_t>(last_ - places[side]); };
        return {flip(top), flip(left), flip(bottom), flip(right)};
    }

    /// Of a border's images, the one with the least value is searched. A bottom queen near a corner has a long
    /// diagonal across all the rows still to fill; that choice saves two nodes in five over an arbitrary one.
    std::tuple<int, int, Places> preference(const Places& places) const {
        return {std::min<int>(places[bottom], last_ - places[bottom]), places[left] - places[right], places};
    }

    int size_;
    int last_;  ///< row or column
};

/// Adds the pruner `symmetry` to a search of `BorderFirst`.
template <AnySearch S>
    requires std::same_as<typename S::ProblemType, BorderFirst>
auto with_symmetry(const S& search) {
    const auto weight = [board = search.problem()](const BorderFirst::State<std::uint32_t>& s, std::uint32_t queen) {
        return board.symmetry_weight(s, queen);
    };
    return search.symmetry("symmetry", weight, BorderFirst::scalar_depth);
}

}  // namespace backtrack::queens
