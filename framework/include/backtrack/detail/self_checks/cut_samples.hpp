#pragma once

// Catches a key of `transpositions` that leaves something out, or a `dominance` that is not one. A search that has gone
// through its whole tree looks a little way below some of the states that the table cut. A solution there which the
// search should have returned proves that its answer is wrong.

#include <cstdint>
#include <mutex>
#include <string>

#include "backtrack/detail/self_checks/explore.hpp"
#include "backtrack/detail/self_checks/sample_schedule.hpp"

namespace backtrack::detail {

/// Throws a std::logic_error that is a `Discredit`.
[[noreturn, gnu::cold]] void throw_lost_solution(const Label& table, std::uint64_t depth);

/// Says which of a thread's cuts to keep.
inline SampleSchedule schedule_for_cuts() { return SampleSchedule(1, unlimited / 2); }

/// The states that the table of role `R` has cut. A model without that table has none.
template <class M, Role R, bool = M::has(R)>
class CutSamples {
public:
    void clear() {}

    template <class IsWanted>
    void check(const M& /*model*/, const Settings& /*settings*/, const CostWindow& /*costs*/,
               const Statistics& /*work*/, const IsWanted& /*is_wanted*/) {}
};

template <class M, Role R>
class CutSamples<M, R, true> {
public:
    using State = typename M::State;

    /// From any thread.
    [[gnu::cold, gnu::noinline]] void keep(SampleSchedule& schedule, const State& state, std::uint64_t depth) {
        schedule.take([&] {
            const std::lock_guard lock(mutex_);
            if (samples_.size() < most_samples) {
                samples_.push(Sample{state, depth});
            } else {
                samples_[replaced_++ % most_samples] = {state, depth};
            }
        });
    }

    void clear() { samples_.clear(); }

    /// Throws if it finds a solution for which `is_wanted(state, depth)` is true. Pruners are told `costs`, and the
    /// effort is a share of `work`.
    template <class IsWanted>
    [[gnu::cold]] void check(const M& model, const Settings& settings, const CostWindow& costs, const Statistics& work,
                             const IsWanted& is_wanted) {
        constexpr std::uint64_t least_nodes = 4;  // for each sample
        constexpr std::uint64_t nodes_for_one = 1000;
        const Stopwatch clock;
        Expander<M> expander(model, settings);
        expander.rules.bound_state.costs = costs;
        for (std::size_t at = samples_.size(); at-- != 0 && clock.seconds() < time_for_self_checks(work.seconds);) {
            bool is_found = false;
            const auto visit = [&](const State& state, std::uint64_t depth, Count /*weight*/) {
                is_found = is_found || (model.problem->is_solution(state) && is_wanted(state, depth));
                return !is_found;
            };
            const auto& [state, depth] = samples_[at];
            if (visit(state, depth, 1)) {
                explore(expander, state, depth, least_nodes + work.nodes / nodes_for_one / samples_.size(), visit);
            }
            if (is_found) {
                throw_lost_solution(model.labels[first_rule_of(model.labels, M::find(R))], depth);
            }
        }
    }

private:
    static constexpr std::size_t most_samples = 32;

    struct Sample {
        State state;
        std::uint64_t depth;
    };

    std::mutex mutex_;
    StableStack<Sample> samples_;
    std::size_t replaced_ = 0;
};

}  // namespace backtrack::detail
