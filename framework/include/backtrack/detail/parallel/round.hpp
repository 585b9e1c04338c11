#pragma once

#include <cstdint>
#include <memory>
#include <optional>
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

/// One search from the root, before it starts. Most goals make one; deepening and restarts make several.
struct Round {
    Goal& goal;
    const Settings& settings;
    const std::vector<Label>& labels;

    // What only hooks use.

    SolutionExchange* solutions = nullptr;  ///< null if the goal has none to exchange
    const void* model = nullptr;
    std::unique_ptr<Navigator> (*make_navigator)(const void* model, const Settings& settings) = nullptr;
    bool remembers_states = false;            ///< so the size of the tree says nothing of the work
    std::optional<CostValue> cost_to_beat{};  ///< for the fingerprint
    std::vector<std::uint64_t> parameters{};  ///< likewise: whatever else decides what this round finds

    // What hooks may change.

    Snapshot start{};
    std::size_t remote_workers = 0;
    std::optional<Status> known_status{};  ///< the run was made elsewhere, and `start` is where it ended
    Stopwatch clock{};                     ///< started early, so that the time limit covers what hooks do first
};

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
