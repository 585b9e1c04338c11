#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>

#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/detail/slot.hpp"

namespace backtrack::detail {

/// Estimates how much heap memory a copy of the user's `Types` owns, so that threads that work ahead can be held back.
/// No type tells that, but copying takes time in proportion. Make one before the copy, and ask it after.
template <class... Types>
class CopyMeter {
public:
    std::size_t heap_bytes() const {
        if constexpr (may_own_memory) {
            return static_cast<std::size_t>(std::max(clock_.seconds() - seconds_to_allocate, 0.0) * bytes_per_second);
        } else {
            return 0;
        }
    }

private:
    static constexpr bool may_own_memory = !(std::is_trivially_destructible_v<Types> && ...);
    static constexpr double seconds_to_allocate = 2e-7;
    static constexpr double bytes_per_second = 2e10;

    MemberIf<may_own_memory, Stopwatch> clock_;
};

}  // namespace backtrack::detail
