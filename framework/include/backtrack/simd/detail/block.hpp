#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backtrack/simd/detail/members.hpp"

namespace backtrack::detail {

/// A pass expands this many nodes: enough to hide its set-up, and few enough that the busy blocks stay in L1 cache.
inline constexpr std::size_t pass_nodes = 256;

/// The nodes at one depth that still have moves, as a structure of arrays.
template <class State>
struct Block {
    using Word = typename WordState<State>::Word;
    static constexpr std::size_t words = Members<State>::words;

    /// Less than a pass that waits, a pass of children, and a vector that is stored whole past the end.
    using Column = std::array<Word, 2 * pass_nodes + 64 / sizeof(Word)>;

    alignas(64) std::array<Column, words + 1> columns{};  ///< each word of the state, then the untried moves
    std::size_t size = 0;
    State shared{};  ///< only its members that are not words have meaning
};

/// What passes add to.
template <std::size_t Parts>
struct PassCounters {
    std::uint64_t nodes = 0;
    std::uint64_t solutions = 0;
    std::array<std::uint64_t, Parts> cuts{};
};

}  // namespace backtrack::detail
