#pragma once

// Threads pass every child of a layer from one core's cache to another's. Where a node is very cheap or the cores are
// far apart, that costs more than it gains. So both ways are timed, and the quicker is kept. No result depends on it.

#include <algorithm>
#include <cstdint>

namespace backtrack::detail {

class SharingChoice {
public:
    /// Whether the next layer should be shared among the threads.
    bool shares() const { return prefers_sharing_ != is_trial_; }

    /// After each layer.
    void add(std::uint64_t nodes, double seconds) {
        nodes_ += nodes;
        seconds_ += seconds;
        if (seconds_ < seconds_of_period) {
            return;
        }
        const bool is_long = seconds_ > longest_trial;
        const double speed = static_cast<double>(nodes_) / seconds_;
        nodes_ = 0;
        seconds_ = 0;
        if (is_long) {
            prefers_sharing_ = true;
            is_trial_ = false;
        } else if (is_trial_) {
            const bool has_won = speed > usual_speed_;
            prefers_sharing_ = prefers_sharing_ != has_won;
            periods_left_ = periods_between_ = has_won ? 2 : std::min(2 * periods_between_, most_periods_between);
            is_trial_ = false;
        } else {
            usual_speed_ = speed;
            is_trial_ = --periods_left_ == 0;
        }
    }

private:
    static constexpr double seconds_of_period = 4e-3;
    /// A layer that takes longer mostly waits for memory, which threads do side by side.
    static constexpr double longest_trial = 0.1;
    static constexpr int most_periods_between = 64;

    bool prefers_sharing_ = true;
    bool is_trial_ = false;  ///< the other way is tried, for one period
    int periods_between_ = 6;
    int periods_left_ = 6;    ///< until the next trial
    double usual_speed_ = 0;  ///< nodes a second, in the period before the trial
    std::uint64_t nodes_ = 0;
    double seconds_ = 0;
};

}  // namespace backtrack::detail
