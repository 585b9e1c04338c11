#pragma once

// A search that cannot be divided into intervals, such as a frontier, is still a worker of the one schedule. Its
// interval stays the whole tree until it is done, so that limits, progress and checkpoints need nothing of their own.
// Its threads are its own affair.

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "backtrack/detail/parallel/round.hpp"

namespace backtrack::detail {

class UndividedSearch : private Goal {
public:
    UndividedSearch(const UndividedSearch&) = delete;
    UndividedSearch& operator=(const UndividedSearch&) = delete;

protected:
    UndividedSearch(GoalKind kind, const Settings& settings, const std::vector<Label>& labels);

    /// Works for a millisecond or less, if it can, and enters about `most` nodes at the most. False once it is over,
    /// or has called `stop`. It may throw std::bad_alloc to end as `Status::memory_limit`.
    virtual bool advance(std::uint64_t most, Counters& counters) = 0;

    /// Adds the counts that `advance` has kept back.
    virtual void flush_counters(Counters& /*counters*/) {}

    void stop(Status reason) { stop_ = reason; }

    /// To be completed, and given to `run_round` or `run_with_hooks`.
    Round& round() { return round_; }

private:
    class OnlyWorker;

    GoalKind kind() const final { return kind_; }
    std::unique_ptr<Worker> make_worker() final;

    GoalKind kind_;
    std::uint64_t node_limit_;
    Settings settings_;
    Round round_;
    std::optional<Status> stop_;
};

}  // namespace backtrack::detail
