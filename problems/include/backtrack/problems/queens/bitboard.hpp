#pragma once

#include <cstdint>
#include <stdexcept>

#include "backtrack/backtrack.hpp"

namespace backtrack::queens {

/// Queens on three words: a queen goes into each row in turn, and a move is her column's bit. It serves both
/// `search` and `vector_search`.
class Bitboard {
public:
    static constexpr int max_size = 32;

    template <class Word>
    struct State {
        Word free;         ///< columns with no queen
        Word left, right;  ///< the next row's squares that a diagonal attacks
    };

    explicit Bitboard(int n) : n_(n) {
        if (n < 0 || n > max_size) {
            throw std::invalid_argument("a bitboard has 0 to 32 columns");
        }
    }

    State<std::uint32_t> root() const { return {low_bits<std::uint32_t>(n_), 0, 0}; }

    template <class Word>
    auto is_solution(const State<Word>& s) const {
        return s.free == 0;
    }

    template <class Word>
    auto moves(const State<Word>& s) const {
        return set_bits(s.free & ~(s.left | s.right));
    }

    template <class Word>
    State<Word> child(const State<Word>& s, const Word& queen) const {
        return {s.free ^ queen, (s.left | queen) << 1, (s.right | queen) >> 1};
    }

private:
    int n_;
};

}  // namespace backtrack::queens
