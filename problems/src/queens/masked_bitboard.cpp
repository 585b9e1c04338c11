#include "backtrack/problems/queens/masked_bitboard.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

namespace backtrack::queens {

MaskedBitboard::MaskedBitboard(const Puzzle& puzzle, Symmetries up_to)
    : size_(puzzle.size()),
      last_(std::max(size_, 1) - 1),
      all_(low_bits<std::uint32_t>(size_)),
      wraps_(puzzle.is_torus() ? 1 : 0),
      up_to_(std::move(up_to)) {
    if (size_ > max_size) {
        throw std::invalid_argument("a bitboard has 0 to 32 columns");
    }
    const bool hopeless = puzzle.empty_rows() != 0 && puzzle.room() == 0;
    for (int row = 0; row < size_ && !hopeless; ++row) {
        for (int column = 0; column < size_; ++column) {
            if (puzzle.is_open({row, column}) || puzzle.columns()[row] == column) {
                masks_[row] |= 1U << column;
            }
        }
    }
    if (up_to_.contains(mirror)) {
        masks_[0] &= low_bits<std::uint32_t>((size_ + 1) / 2);
    }
    weigh_top_row(puzzle);
}

void MaskedBitboard::weigh_top_row(const Puzzle& puzzle) {
    weights_.fill(1);
    if (up_to_.size() != 1) {
        return;
    }
    if (puzzle.is_torus() && puzzle.empty_rows() == size_ && !puzzle.has_blocks()) {
        weights_ = {size_};
    } else if (has_symmetry(puzzle, mirror)) {
        for (int column = 0; column < size_ / 2; ++column) {
            weights_[column] = 2;
            weights_[last_ - column] = 0;
        }
    }
}

std::vector<int> MaskedBitboard::columns(const State& s) const {
    std::vector<int> found(size_, Puzzle::none);
    std::copy_n(s.columns.begin(), s.row, found.begin());
    return found;
}

bool MaskedBitboard::is_least(const State& s) const {
    std::array<int, max_size> wide{};
    std::ranges::copy(s.columns, wide.begin());
    return up_to_.is_least(std::span(wide).first(size_));
}

}  // namespace backtrack::queens
