#pragma once

#include <bit>
#include <cstdint>

namespace backtrack::cp::detail {

/// The lengths of restarts by Luby, Sinclair and Zuckerman: 1, 1, 2, 1, 1, 2, 4 and so on, for `index` from 1.
inline std::uint64_t luby(std::uint64_t index) {
    while (!std::has_single_bit(index + 1)) {
        index -= std::bit_floor(index) - 1;
    }
    return (index + 1) / 2;
}

}  // namespace backtrack::cp::detail
