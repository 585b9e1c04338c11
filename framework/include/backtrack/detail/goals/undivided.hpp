#pragma once

// A search that cannot be divided into intervals, such as a frontier, is still a worker of the one schedule. Its
// interval stays the whole tree until it is done, so that limits, progress and checkpoints need nothing of their own.
// Its threads are its own affair.

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "backtrack/detail/number_pack.hpp"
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

    /// False while `advance` runs, and after it has thrown.
    bool is_between_steps() const { return is_between_steps_; }
    bool is_over() const { return is_over_; }

private:
    class OnlyWorker;

    GoalKind kind() const final { return kind_; }
    std::unique_ptr<Worker> make_worker() final;

    GoalKind kind_;
    std::uint64_t node_limit_;
    Settings settings_;
    Round round_;
    std::optional<Status> stop_;
    bool is_between_steps_ = true;
    bool is_over_ = false;
};

/// One that a checkpoint holds. If a step throws, the state that was last saved stays.
class ResumableSearch : public UndividedSearch, private RoundState {
protected:
    ResumableSearch(GoalKind kind, const Settings& settings, const std::vector<Label>& labels);

    virtual void save_to(NumberPacker& out) = 0;

    /// Not called if nothing was saved.
    virtual void restore_from(NumberUnpacker& in) = 0;

private:
    std::string save() final;
    void restore(std::string_view bytes) final;

    std::string saved_;
};

}  // namespace backtrack::detail
