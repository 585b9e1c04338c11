#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/progress.hpp"

namespace backtrack::cli {

/// Where progress is shown.
struct Screen {
    std::function<void(std::string_view)> draw;
    bool is_terminal = false;  ///< so that a line can be redrawn

    static Screen standard_error();
};

/// Shows a search's progress, once it has run for a second: on a terminal as one line that is
/// redrawn, and wiped at the end; elsewhere as lines that come less and less often.
class ProgressDisplay {
public:
    static constexpr std::chrono::milliseconds period{500};

    /// With `may_end_early`, the time left is an upper bound.
    ProgressDisplay(Screen screen, bool counts, bool may_end_early);
    ProgressDisplay(const ProgressDisplay&) = delete;
    ProgressDisplay& operator=(const ProgressDisplay&) = delete;
    ~ProgressDisplay();

    void show(const Progress& progress);

    /// A line that stays, for a cost that beats all before it. Any thread may call it.
    void show_improvement(const std::vector<long double>& cost, bool from_the_start);

private:
    static constexpr double first_line_at = 1;

    std::string describe(const Progress& progress) const;

    Screen screen_;
    bool counts_;
    bool may_end_early_;
    backtrack::detail::Stopwatch clock_;
    std::mutex mutex_;  ///< guards what follows
    double next_line_at_ = first_line_at;
    bool drawn_ = false;
};

}  // namespace backtrack::cli
