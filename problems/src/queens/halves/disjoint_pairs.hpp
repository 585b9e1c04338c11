#pragma once

#include <cstdint>
#include <span>

namespace backtrack::queens::detail {

inline constexpr int max_key_bits = 48;

/// How many pairs of a key from each list share no bit. Keys are below 2 to the power of `bits`. Both lists are
/// reordered, and must be followed by `vector_slack` more keys. `scratch` should be twice as long as the longer.
std::uint64_t count_disjoint_pairs(std::span<std::uint32_t> some, std::span<std::uint32_t> others, int bits,
                                   std::span<std::uint32_t> scratch);
std::uint64_t count_disjoint_pairs(std::span<std::uint64_t> some, std::span<std::uint64_t> others, int bits,
                                   std::span<std::uint64_t> scratch);

}  // namespace backtrack::queens::detail
