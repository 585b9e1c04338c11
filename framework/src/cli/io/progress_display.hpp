#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/progress.hpp"

namespace backtrack::cli::detail {

/// Shows a search's progress on standard error, once it has run for a second: on a terminal as one line that is
/// redrawn, and wiped at the end; elsewhere as lines that come less and less often.
class ProgressDisplay {
public:
    static constexpr std::chrono::milliseconds period{500};

    /// With `may_end_early`, the time left is an upper bound.
    ProgressDisplay(bool counts, bool may_end_early);
    ProgressDisplay(const ProgressDisplay&) = delete;
    ProgressDisplay& operator=(const ProgressDisplay&) = delete;
    ~ProgressDisplay();

    static bool is_on_terminal();

    void show(const Progress& progress);

    /// A line that stays, for a cost that beats all before it. Any thread may call it.
    void show_improvement(const std::vector<long double>& cost, bool from_the_start);

private:
    static constexpr double first_line_at = 1;

    std::string describe(const Progress& progress) const;

    bool counts_;
    bool may_end_early_;
    backtrack::detail::Stopwatch clock_;
    std::mutex mutex_;  ///< guards what follows
    double next_line_at_ = first_line_at;
    bool drawn_ = false;
};

}  // namespace backtrack::cli::detail
