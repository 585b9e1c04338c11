#pragma once

// Compiles the kernel for each instruction set, and finds the ones that this CPU has.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "backtrack/simd/detail/block.hpp"
#include "backtrack/simd/detail/lane_rule_evaluator.hpp"
#include "backtrack/simd/detail/members.hpp"
#include "backtrack/simd/lanes.hpp"
#include "backtrack/simd/targets.hpp"

namespace backtrack::detail {

/// For each choice among `Width` lanes, the shuffle that moves the chosen ones to the front. A lane is `PerLane`
/// of the units that the shuffle moves.
template <class Unit, std::size_t PerLane, std::size_t Width>
alignas(64) inline constexpr auto packing_table = [] {
    std::array<std::array<Unit, PerLane * Width>, std::size_t{1} << Width> table{};
    for (std::size_t chosen = 0; chosen < table.size(); ++chosen) {
        std::size_t filled = 0;
        for (std::size_t unit = 0; unit < PerLane * Width; ++unit) {
            if ((chosen >> (unit / PerLane) & 1U) != 0) {
                table[chosen][filled++] = static_cast<Unit>(unit);
            }
        }
    }
    return table;
}();

}  // namespace backtrack::detail

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backtrack/simd/detail/pass.inc"
#include <hwy/foreach_target.h>

#include "backtrack/simd/detail/pass.inc"

namespace backtrack::detail {

/// Highway's bits for the instruction sets that have a kernel and that this CPU runs. The lowest is the best.
inline std::int64_t usable_targets() {
    static const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS & BACKTRACK_KERNEL_TARGETS;
    return targets;
}

inline std::int64_t best_target() { return usable_targets() & -usable_targets(); }

template <class M>
using Pass = void (*)(const M&, std::uint64_t, Block<typename M::State>&, Block<typename M::State>&,
                      PassCounters<M::size>&);

/// Null if `target` has no kernel.
template <class M>
Pass<M> pass_for(std::int64_t target) {
#if BACKTRACK_BASELINE_KERNEL
    if (target == HWY_STATIC_TARGET) {
        return &HWY_STATIC_DISPATCH(pass<M>);
    }
#endif
    switch (target) {
        // NOLINTBEGIN(bugprone-branch-clone): the targets of other architectures are all null
        case HWY_AVX3:
            return HWY_CHOOSE_AVX3(pass<M>);
        case HWY_AVX2:
            return HWY_CHOOSE_AVX2(pass<M>);
        case HWY_SSE4:
            return HWY_CHOOSE_SSE4(pass<M>);
        case HWY_NEON:
            return HWY_CHOOSE_NEON(pass<M>);
        default:
            return nullptr;
            // NOLINTEND(bugprone-branch-clone)
    }
}

}  // namespace backtrack::detail
