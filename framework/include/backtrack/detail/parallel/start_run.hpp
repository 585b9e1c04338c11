#pragma once

// The ways to run a round. With these, a goal needs neither the schedule's header nor the threads'.

#include <memory>

#include "backtrack/detail/owners.hpp"
#include "backtrack/detail/parallel/round.hpp"

namespace backtrack::detail {

/// From start to end: without looking at the hooks, and with them.
[[gnu::cold]] RunResult run_alone(Round& round);
[[gnu::cold]] RunResult run_with_hooks(Round& round);

/// A run on the calling thread, a slice at a time. The members are as those of `Run`.
class SteppedRun {
public:
    virtual ~SteppedRun() = default;
    virtual bool step() = 0;
    virtual RunResult result() const = 0;
};

std::unique_ptr<SteppedRun> run_in_steps(const Round& round);

}  // namespace backtrack::detail
