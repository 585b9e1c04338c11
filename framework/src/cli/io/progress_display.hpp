#pragma once

#include <chrono>
#include <string>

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

private:
    std::string describe(const Progress& progress) const;

    bool counts_;
    bool may_end_early_;
    backtrack::detail::Stopwatch clock_;
    double next_line_at_ = 1;
    bool drawn_ = false;
};

}  // namespace backtrack::cli::detail
