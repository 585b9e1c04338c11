#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/goals/first_in_rounds.hpp"
#include "backtrack/detail/self_checks/mistakes.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void GrowingRounds::check(const RunResult& round, bool found) {
    if (is_checked_ && !found && is_exhausted(round.status) &&
        round.counters.nodes < std::exchange(nodes_, round.counters.nodes)) {
        throw RuleKeepsHistory();
    }
}

BACKTRACK_DEFINITION Settings Deepening::next_round() const {
    Settings round = series_.next_round(settings_);
    round.depth_limit = bound;
    return round;
}

BACKTRACK_DEFINITION bool Deepening::goes_on(const RunResult& result, bool found) {
    rounds_.check(result, found);
    status = result.status;
    const bool is_too_shallow = status == Status::depth_limit;
    // A round of depth 0 that is too shallow has only asked the root for a first limit.
    if (!is_too_shallow || bound != 0) {
        series_.add_answer(result.statistics, static_cast<std::int64_t>(bound), found, status);
    }
    bound = is_too_shallow && !found ? result.counters.next_depth : bound;
    return is_too_shallow && bound <= settings_.depth_limit;
}

}  // namespace backtrack::detail
