#pragma once

// Measures what is left of a run by Knuth's random probes, kept to the open intervals. The position of the current
// path says little: it showed 6% at a true 90%.

#include <algorithm>
#include <ctime>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/hooks/run_hook.hpp"
#include "backtrack/detail/random.hpp"
#include "backtrack/detail/parallel/run.hpp"
#include "backtrack/detail/hooks/tree_probe.hpp"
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
        : goal_(round.goal),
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
        const std::optional<Snapshot> snapshot = run.snapshot();
        if (!snapshot) {
            return period_;
        }
        const double now = clock_.seconds();
        const std::uint64_t nodes = snapshot->counters.nodes;
        nodes_left_.use(static_cast<double>(nodes - std::exchange(nodes_, nodes)));
        const double cores = cores_at_work(now);
        seconds_left_.use(cores * (now - std::exchange(seconds_, now)));
        probe_for_a_while(snapshot->open, run);

        Progress progress{nodes, static_cast<double>(nodes - first_nodes_) / now, snapshot->counters.solutions,
                          goal_.best_cost()};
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
    static constexpr double first_seconds = 0.02;  ///< seconds
    static constexpr double share_of_time = 0.005;   ///< of one thread
    static constexpr double longest_probe = 0.25;
    static constexpr double time_slice = 0.02;  ///< a timing that is longer is not spoilt by losing the core

    /// Fewer than the workers, if those here do not each get a whole core.
    double cores_at_work(double now) const {
        const double used = static_cast<double>(std::clock() - first_tick_) / CLOCKS_PER_SEC;
        return workers_ * std::clamp(used / (now * threads_), 1e-3, 1.0);
    }

    void probe_for_a_while(const std::vector<Interval>& open, Run& run) {
        while (!open.empty() && !run.has_ended() && spent_ < first_seconds + share_of_time * seconds_) {
            const Stopwatch clock;
            probe(open, clock);
            spent_ += clock.seconds();
        }
    }

    void probe(const std::vector<Interval>& open, const Stopwatch& clock) {
        double nodes = 0;
        double stands_for = 1;
        bool all_open = false;
        // Steps of the golden ratio spread the probes' first choices more evenly than chance does.
        std::uint64_t place = spread_ += 0x9e3779b97f4a7c15;
        for (Path path;;) {
            std::vector<std::uint64_t> ranks = probe_.children(path, Bounded::yes).ranks;
            if (clock.seconds() > longest_probe) {
                return;
            }
            if (ranks.empty()) {
                seconds_left_.add(all_open ? stands_for * seconds_at(path) : 0);
                break;
            }
            path.push_back(0);
            std::erase_if(ranks, [&](std::uint64_t rank) {
                path.back() = rank;
                return !all_open && holder(open, path) == nullptr && !leads_to_one_of(open, path);
            });
            if (ranks.empty()) {
                seconds_left_.add(0);
                break;
            }
            const __uint128_t scaled = __uint128_t{stands_for < 0x1p32 ? place : random_.next()} * ranks.size();
            path.back() = ranks[static_cast<std::size_t>(scaled >> 64)];
            place = static_cast<std::uint64_t>(scaled);
            stands_for *= static_cast<double>(ranks.size());
            const Interval* const interval = all_open ? nullptr : holder(open, path);
            nodes += all_open || interval != nullptr ? stands_for : 0;
            all_open = all_open || (interval != nullptr && !interval->single);
        }
        nodes_left_.add(nodes);
        probed_ = true;
    }

    /// One timing is often too long, since this thread's caches are cold and it may lose its core to a worker.
    double seconds_at(const Path& path) {
        const double once = probe_.seconds_at(path);
        return once == 0 || once > time_slice ? once : std::min(once, probe_.seconds_at(path));
    }

    static auto first_after(const std::vector<Interval>& open, const Path& path) {
        return std::ranges::upper_bound(open, path, {}, &Interval::next);
    }

    static const Interval* holder(const std::vector<Interval>& open, const Path& path) {
        const auto after = first_after(open, path);
        const Interval* const before = after == open.begin() ? nullptr : &after[-1];
        return before != nullptr && before->reaches(path) && (!before->single || path.size() == before->next.size())
                   ? before
                   : nullptr;
    }

    static bool leads_to_one_of(const std::vector<Interval>& open, const Path& path) {
        const auto after = first_after(open, path);
        return after != open.end() && common_prefix(after->next, path) == path.size();
    }

    Goal& goal_;
    const std::function<void(const Progress&)>& report_;
    double period_;
    double threads_;
    double workers_;
    std::uint64_t first_nodes_;
    std::uint64_t nodes_;                                   ///< at the last report
    double seconds_ = 0;                                    ///< likewise
    double due_ = std::numeric_limits<double>::infinity();  ///< the end that it foresaw
    Stopwatch clock_;
    std::clock_t first_tick_ = std::clock();
    TreeProbe probe_{goal_};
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
        : report_(std::move(report)), period_(period) {}

    std::unique_ptr<HookSession> join(Round& round) override { return std::make_unique<ProgressEstimator>(round, report_, period_); }

private:
    std::function<void(const Progress&)> report_;
    double period_;
};

}  // namespace backtrack::detail
