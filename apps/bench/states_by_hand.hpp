// Programs that remember states, written by hand for one problem each. Their tables are sized in advance.
#pragma once

#include <cstdint>

namespace backtrack::bench::hand_written {

/// The tilings of a square of up to 16 by 16, modulo 2^64 - 1: by memoised recursion, and by a transfer of counts from
/// cell to cell.
std::uint64_t dominoes(int side);
std::uint64_t dominoes_by_transfer(int side);

std::uint64_t peg_solitaire();

/// How many states a breadth-first search reaches.
std::uint64_t eight_puzzle_states();

/// The fewest additions, by iterative deepening.
std::uint64_t addition_chain(int target);

}  // namespace backtrack::bench::hand_written
