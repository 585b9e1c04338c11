#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/parallel/pause_timer.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"

#include <algorithm>

namespace backtrack::detail {

BACKTRACK_DEFINITION StopSignal::StopSignal(const Settings& settings, Stopwatch clock)
    : settings_(settings),
      clock_(clock),
      time_limit_(settings.deadline ? std::min(settings.seconds, clock.seconds_at(*settings.deadline))
                                    : settings.seconds),
      timer_(std::make_unique<PauseTimer>()) {}

BACKTRACK_DEFINITION StopSignal::~StopSignal() = default;

}  // namespace backtrack::detail
