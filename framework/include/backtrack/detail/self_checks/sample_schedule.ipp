#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/self_checks/sample_schedule.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION bool SampleSchedule::start() {
    constexpr std::uint64_t samples_at_first_gap = 4;
    if (++samples_ >= samples_at_first_gap) {
        gap_ = std::min(gap_ + (gap_ + 1) / 2, longest_gap_);
    }
    // Gaps of one length could always meet the same place in a regular tree.
    left_ = gap_ + samples_ % (gap_ / 4 + 1);
    const double now = clock_.seconds();
    const bool has_time = spent_ < time_for_self_checks(now);
    spent_ -= has_time ? now : 0;
    return has_time;
}

BACKTRACK_DEFINITION void SampleSchedule::finish() { spent_ += clock_.seconds(); }

}  // namespace backtrack::detail
