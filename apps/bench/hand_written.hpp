#pragma once

// The rival: tight recursions over the same trees, built with the same flags. They keep no statistics.

#include <cstdint>
#include <vector>

namespace backtrack::bench::hand_written {

std::uint64_t queens(int n);
std::uint64_t langford(int n);
std::uint64_t costas(int n);
std::vector<std::uint64_t> walks(int n);

}  // namespace backtrack::bench::hand_written
