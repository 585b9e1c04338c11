#pragma once

// The plain walk as a part of a portfolio. It goes on from turn to turn.

#include <memory>

#include "findings.hpp"

namespace backtrack::cp::detail {

class Walker {
public:
    /// If it `restarts`, it chooses variables by their failures, and begins again with growing budgets. Otherwise it
    /// follows the model's phases. `brief` must outlive it. Throws GaveUp.
    Walker(const Brief& brief, bool restarts, std::uint64_t seed, std::vector<Move> guide);
    ~Walker();

    /// Works until `ticks` reach `until` or `nodes` reach `most_nodes`, or it has something to add to `findings`.
    void run(std::uint64_t until, std::uint64_t most_nodes, Findings& findings);

    /// The path to where it is. Nothing before it has a solution that beats the best.
    std::vector<Move> position() const;

    void add_failures_to(std::vector<std::uint64_t>& by_group);

    std::uint64_t ticks = 0;
    std::uint64_t nodes = 0;
    std::uint64_t restart_count = 0;

private:
    struct Descent;

    void begin(const Findings& findings);
    void collect_failures();

    const Brief& brief_;
    const Network& network_;
    bool restarts_;
    std::uint64_t seed_;
    std::uint64_t ticks_of_run_ = 0;  ///< of a propagator, on average
    std::vector<Move> guide_;
    Stages stages_;
    std::vector<std::uint64_t> weights_;
    Failures failures_;
    std::vector<std::uint64_t> failures_by_group_;
    std::unique_ptr<Descent> descent_;
    Value limit_ = 0;  ///< under which `descent_` began
    std::uint64_t nodes_at_restart_ = 0;
};

}  // namespace backtrack::cp::detail
