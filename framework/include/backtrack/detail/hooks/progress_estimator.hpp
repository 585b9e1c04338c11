#pragma once

// Measures what is left of a run by Knuth's random probes, kept to the open intervals. The position of the current
// path in the tree says little, since subtrees differ so much in size.

#include <algorithm>
#include <ctime>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/hooks/probe.hpp"
#include "backtrack/detail/hooks/run_hook.hpp"
#include "backtrack/detail/parallel/run.hpp"
#include "backtrack/detail/random.hpp"
#include "backtrack/progress.hpp"

namespace backtrack::detail {

/// An amount that is used up as the run goes. Earlier probes count for less as the rest shrinks, since their error
/// does not shrink with it.
class RemainingEstimate {
public:
    void use(double amount) {
        const double left = std::max(mean_ - amount, 0.0);
        probes_ *= mean_ > 0 ? (left / mean_) * (left / mean_) : 0;
        mean_ = left;
    }

    void add(double probe) { mean_ += (probe - mean_) / ++probes_; }
    double value() const { return mean_; }

private:
    double mean_ = 0;
    double probes_ = 0;
};

class ProgressEstimator final : public HookSession {
public:
    ProgressEstimator(const Round& round, const std::function<void(const Progress&)>& report, double period)
        : round_(round),
          report_(report),
          period_(period),
          threads_(round.settings.threads),
          workers_(threads_ + static_cast<double>(round.remote_workers)),
          first_nodes_(round.start.counters.nodes),
          nodes_(first_nodes_) {}

    double poll(Run& run) override {
        if (clock_.seconds() < period_) {
            return period_ - clock_.seconds();
        }
        const Snapshot snapshot = run.snapshot();
        const double now = clock_.seconds();
        const std::uint64_t nodes = snapshot.counters.nodes;
        nodes_left_.use(static_cast<double>(nodes - std::exchange(nodes_, nodes)));
        const double cores = cores_at_work(now);
        seconds_left_.use(cores * (now - std::exchange(seconds_, now)));
        if (!round_.remembers_states) {
            probe_for_a_while(snapshot.open, run);
        }

        Progress progress{nodes, static_cast<double>(nodes - first_nodes_) / now, snapshot.counters.solutions};
        if (const std::optional<CostValue> best = round_.solutions->best_cost()) {
            progress.best_cost = best->as<double>();
        }
        if (probed_ && progress.nodes_per_second > 0) {
            // Where solutions take long, a node is no measure of time.
            const double left = seconds_left_.value() > 0 ? seconds_left_.value() / cores
                                                          : nodes_left_.value() / progress.nodes_per_second;
            // A run that outlasts its estimate has work where probes seldom go, and is not about to end.
            if (left > (now > std::exchange(due_, now + left) ? period_ : 0)) {
                const double earlier =
                    static_cast<double>(first_nodes_) / (static_cast<double>(nodes) + nodes_left_.value());
                progress.seconds_left = left;
                progress.fraction = earlier + (1 - earlier) * now / (now + left);
            }
        }
        if (!run.has_ended()) {
            report_(progress);
        }
        return period_;
    }

private:
    static constexpr double first_seconds = 0.02;   ///< for probes, before the share of time below applies
    static constexpr double share_of_time = 0.005;  ///< of one thread
    static constexpr double longest_probe = 0.25;
    static constexpr double longest_advance = 2;  ///< of its share of a long run, that probing may have at the start
    static constexpr std::size_t width_for_slow_solutions = 16;
    static constexpr double time_slice = 0.02;  ///< a timing that is longer is not spoilt by losing the core

    /// Fewer than the workers, if those here do not each get a whole core.
    double cores_at_work(double now) const {
        const double used = static_cast<double>(std::clock() - first_tick_) / CLOCKS_PER_SEC;
        return workers_ * std::clamp(used / (now * threads_), 1e-3, 1.0);
    }

    /// Where solutions take long, a second's share is a few probes, so they get that of the time to come as well.
    double allowance() const {
        const double advance = std::min(share_of_time * seconds_left_.value() / workers_, longest_advance);
        return first_seconds + share_of_time * seconds_ + advance;
    }

    void probe_for_a_while(const std::vector<Interval>& open, Run& run) {
        const double before = spent_;
        while (!open.empty() && !run.has_ended() && spent_ < std::min(allowance(), before + longest_probe)) {
            const Stopwatch clock;
            probe(open, clock);
            spent_ += clock.seconds();
        }
    }

    void probe(const std::vector<Interval>& open, const Stopwatch& clock) {
        // Steps of the golden ratio spread the probes' first choices more evenly than chance does.
        std::uint64_t place = spread_ += 0x9e3779b97f4a7c15;
        const auto random_below = [&](std::uint64_t count, double stands_for) {
            const __uint128_t scaled = __uint128_t{stands_for < 0x1p32 ? place : random_.next()} * count;
            place = static_cast<std::uint64_t>(scaled);
            return static_cast<std::uint64_t>(scaled >> 64);
        };
        // One timing is often too long, since this thread's caches are cold and it may lose its core to a worker.
        ProbePlan plan{.random_below = random_below,
                       .gives_up = [&] { return clock.seconds() > longest_probe; },
                       .open = &open,
                       .retimed_below = time_slice};
        try {
            if (!navigator_) {
                navigator_ = round_.make_navigator(round_.model, round_.settings);
            }
            // A wide probe costs little beside one slow solution, and seldom ends at none or at an unlikely one.
            if (navigator_->has_multiplicity()) {
                plan.width = width_for_slow_solutions;
                plan.samples_solutions = true;
                plan.random_below = [&](std::uint64_t count, double /*stands_for*/) { return random_.below(count); };
            }
            navigator_->set_costs(round_.solutions->window());
            if (const std::optional<ProbeResult> found = Probe::run(*navigator_, plan)) {
                nodes_left_.add(found->nodes);
                seconds_left_.add(found->seconds);
                probed_ = true;
            }
        } catch (...) {
            // Probes go where the search may never go. If it does get there, it meets the exception itself.
            navigator_.reset();
        }
    }

    const Round& round_;
    const std::function<void(const Progress&)>& report_;
    double period_;
    double threads_;
    double workers_;
    std::uint64_t first_nodes_;
    std::uint64_t nodes_;                                   ///< at the last report
    double seconds_ = 0;                                    ///< likewise
    double due_ = std::numeric_limits<double>::infinity();  ///< the end that the last report foresaw
    Stopwatch clock_;
    std::clock_t first_tick_ = std::clock();
    std::unique_ptr<Navigator> navigator_;
    Random random_{0};
    std::uint64_t spread_ = 0;
    RemainingEstimate nodes_left_;
    RemainingEstimate seconds_left_;  ///< of one worker, in `multiplicity`
    double spent_ = 0;
    bool probed_ = false;
};

class ProgressHook final : public RunHook {
public:
    ProgressHook(std::function<void(const Progress&)> report, double period)
        : report_(std::move(report)), period_(period) {
        if (!report_ || !(period > 0)) {
            throw std::invalid_argument("progress needs a function, and a period above 0");
        }
    }

    std::unique_ptr<HookSession> join(Round& round) override {
        return std::make_unique<ProgressEstimator>(round, report_, period_);
    }

private:
    std::function<void(const Progress&)> report_;
    double period_;
};

}  // namespace backtrack::detail
