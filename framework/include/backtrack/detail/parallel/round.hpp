#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/detail/goals/goal.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/parallel/slice.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

class Navigator;
class SolutionExchange;

/// What a round knows besides its open intervals, for a checkpoint. No worker is at work during either call.
class RoundState {
public:
    virtual std::string save() = 0;

    /// Before the round starts. Throws std::invalid_argument for bytes that `save` cannot have given.
    virtual void restore(std::string_view bytes) = 0;

protected:
    ~RoundState() = default;
};

/// One search from the root, before it starts. Most goals make one; deepening and restarts make several.
struct Round {
    Goal& goal;
    const Settings& settings;
    const std::vector<Label>& labels;

    bool is_truncated = false;  ///< the problem says so of its tree

    // What only hooks use.

    SolutionExchange* solutions = nullptr;  ///< null if the goal has none to exchange
    const void* model = nullptr;
    std::unique_ptr<Navigator> (*make_navigator)(const void* model, const Settings& settings) = nullptr;
    std::function<CostValue(const void* state)> cost_of{};  ///< of a solution, if the goal has costs
    bool has_whole_costs = false;
    bool remembers_states = false;            ///< so the size of the tree says nothing of the work
    std::optional<CostValue> cost_to_beat{};  ///< for the fingerprint
    std::vector<std::uint64_t> parameters{};  ///< likewise: whatever else decides what this round finds

    RoundState* state = nullptr;
    bool stays_here = false;  ///< other ranks of a cluster only wait, and are given its state at the end

    // What hooks may change.

    Snapshot start{};
    std::size_t remote_workers = 0;
    std::optional<Status> known_status{};  ///< the run was made elsewhere, and `start` is where it ended
    bool is_replayed = false;  ///< a checkpoint lacks it, but has later rounds, so no limit may cut it short
    Stopwatch clock{};         ///< started early, so that the time limit covers what hooks do first
};

/// Whether a round that ended so has searched all that it was to search.
constexpr bool is_exhausted(Status status) {
    return status == Status::complete || status == Status::depth_limit || status == Status::truncated;
}

/// How a round ended.
struct RunResult {
    Status status = Status::complete;
    Statistics statistics;
    Counters counters;
    std::vector<Interval> open{};  ///< the work that an optimisation has left

    // Every goal has some, so these are compiled once.
    explicit RunResult(Status end = Status::complete);
    RunResult(const RunResult&);
    RunResult(RunResult&&) noexcept;
    RunResult& operator=(const RunResult&);
    RunResult& operator=(RunResult&&) noexcept;
    ~RunResult();
};

}  // namespace backtrack::detail
