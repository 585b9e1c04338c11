#pragma once

#include <backtrack/backtrack.hpp>
#include <cstdint>

/// Langford pairings: a row of two each of 1 to n, with k places between the two k's. Pairs are placed from the
/// largest down, and a move is the bit of the pair's first place. Being generic in Word, it runs on vectors too.
struct Langford {
    int n;  // up to 16

    template <class Word>
    struct State {
        Word free;  // places
        int pair;   // the next to place
    };

    State<std::uint32_t> root() const { return {backtrack::low_bits<std::uint32_t>(2 * n), n}; }

    template <class Word>
    bool is_solution(const State<Word>& s) const {
        return s.pair == 0;
    }

    template <class Word>
    auto moves(const State<Word>& s) const {
        return backtrack::set_bits(s.free & s.free >> (s.pair + 1));
    }

    template <class Word>
    State<Word> child(const State<Word>& s, const Word& place) const {
        return {s.free ^ place ^ place << (s.pair + 1), s.pair - 1};
    }
};
