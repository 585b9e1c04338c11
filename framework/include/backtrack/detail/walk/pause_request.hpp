#pragma once

// A walk looks at the clock only every few thousand moves. If its nodes suddenly turn slow, that could be seconds past
// a time limit or a signal. So a timer asks each walk to pause every few milliseconds, by a flag that it reads anyway.

#include <cstdint>

#include "backtrack/bounds.hpp"

#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define BACKTRACK_THREAD_SANITIZER
#endif
#endif

namespace backtrack::detail {

/// Set by the timer's thread, and read by one walk.
class PauseRequest {
public:
    void raise() { __atomic_store_n(&threshold_, unlimited, __ATOMIC_RELAXED); }

    /// Whether it was raised. It no longer is.
    bool take() {
        const bool raised = threshold() != 0;
        if (raised) {
            __atomic_store_n(&threshold_, 0, __ATOMIC_RELAXED);
        }
        return raised;
    }

    /// Whether a loop with this many steps left must pause. It takes the place of a comparison with 0.
    bool ends(std::uint64_t steps_left) const { return steps_left <= threshold(); }

private:
    // After an atomic load, even a relaxed one, g++ reads all other memory again. A volatile load is the same
    // instruction without that.
    std::uint64_t threshold() const {
#if defined(BACKTRACK_THREAD_SANITIZER) || defined(__SANITIZE_THREAD__)
        return __atomic_load_n(&threshold_, __ATOMIC_RELAXED);
#else
        return *static_cast<const volatile std::uint64_t*>(&threshold_);
#endif
    }

    std::uint64_t threshold_ = 0;
};

}  // namespace backtrack::detail
