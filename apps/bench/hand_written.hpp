#pragma once

// The rival: tight recursions over the same trees, built with the same flags. They keep no statistics.

#include <cstdint>
#include <vector>

namespace backtrack::bench::hand_written {

std::uint64_t queens(int n);
std::uint64_t langford(int n);
std::uint64_t costas(int n);
std::vector<std::uint64_t> walks(int n);

/// The length of the shortest ruler, given those of all smaller ones.
int golomb(const std::vector<int>& shortest);

/// The fewest moves to the goal with the blank first, by IDA* with Manhattan distance.
int fifteen_puzzle(const std::vector<int>& tiles);

}  // namespace backtrack::bench::hand_written
