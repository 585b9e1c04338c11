#pragma once

// Every search tests a small sample of what its user's code says, since a mistake there gives a wrong answer with no
// sign. This is when it does.

#include <algorithm>
#include <cstdint>

#include "backtrack/detail/parallel/stop_signal.hpp"

namespace backtrack::detail {

/// Picks some of a series of events: many of the first, and then one in `longest_gap`. Which those are does not depend
/// on the clock, unless the tests are so slow that they have used up their share of the time.
class SampleSchedule {
public:
    explicit SampleSchedule(std::uint64_t first_gap, std::uint64_t longest_gap)
        : left_(first_gap), gap_(first_gap), longest_gap_(longest_gap) {}

    /// The events up to the next sample, which is included.
    std::uint64_t left() const { return left_; }

    /// Counts `events` more. True if a sample is due, and `take` must then be called.
    bool passes(std::uint64_t events) { return (left_ -= std::min(events, left_)) == 0; }

    /// Calls `test`, unless there is no time for it.
    template <class Test>
    void take(const Test& test) {
        if (start()) {
            test();
            finish();
        }
    }

private:
    bool start();
    void finish();

    std::uint64_t left_;
    std::uint64_t gap_;
    std::uint64_t longest_gap_;
    std::uint64_t samples_ = 0;
    Stopwatch clock_;
    double spent_ = 0;  ///< seconds in tests; while one runs, less the time at which it began
};

/// The seconds that one kind of test may take, in a search that has run for `seconds`.
constexpr double time_for_self_checks(double seconds) {
    constexpr double at_the_start = 1e-3;  // for the first tests, whose code is not in memory yet
    constexpr double share = 0.003;
    return at_the_start + share * seconds;
}

}  // namespace backtrack::detail
