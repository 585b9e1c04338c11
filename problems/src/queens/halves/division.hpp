#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "quarters.hpp"

namespace backtrack::queens::detail {

/// A band of middle rows with its queens, and the columns of the halves above and below it.
struct Division {
    int n = 0;
    std::span<const std::uint8_t> band{};
    std::uint32_t top = 0;
    std::uint32_t bottom = 0;
    std::uint32_t banned_in_middle_column = 0;  ///< a bit for each row of a half, from the band outwards
};

/// A thread holds four lists of this many keys. Longer lists are joined a part at a time.
inline constexpr std::size_t most_keys = std::size_t{1} << 20;

/// The full boards that have this division.
std::uint64_t count_boards(const Quarters& quarters, const Division& division, std::size_t keys_at_once = most_keys);

}  // namespace backtrack::queens::detail
