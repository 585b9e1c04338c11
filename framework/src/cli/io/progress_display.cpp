#include "backtrack/cli/progress_display.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "common/number_text.hpp"
#include "streams.hpp"

namespace backtrack::cli {

namespace {

constexpr int bar_width = 12;
constexpr double longest_silence = 60;
constexpr std::string_view wipe = "\r\x1b[K";

/// A line that wrapped could not be redrawn.
std::size_t usable_columns() {
    winsize size{};
    return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col - 1U : 79;
}

/// Progress is not worth holding the search up for a reader that has stalled.
void draw_on_standard_error(std::string_view text) {
    if (detail::wait_until_writable(STDERR_FILENO, detail::Deadline::min())) {
        std::cerr << text;
    }
}

}  // namespace

Screen Screen::standard_error() { return {draw_on_standard_error, ::isatty(STDERR_FILENO) != 0}; }

ProgressDisplay::ProgressDisplay(Screen screen, bool counts, bool may_end_early)
    : screen_(std::move(screen)), counts_(counts), may_end_early_(may_end_early) {}

ProgressDisplay::~ProgressDisplay() {
    if (drawn_) {
        screen_.draw(wipe);
    }
}

void ProgressDisplay::show_improvement(const std::vector<long double>& cost, bool from_the_start) {
    const std::lock_guard lock(mutex_);
    if (const double now = clock_.seconds(); from_the_start || now >= first_line_at) {
        screen_.draw(fmt::format("{}after {}: found {}\n", std::exchange(drawn_, false) ? wipe : "",
                                 backtrack::detail::duration(now), cost_text(backtrack::detail::CostValue(cost))));
    }
}

void ProgressDisplay::show(const Progress& progress) {
    const std::lock_guard lock(mutex_);
    const double now = clock_.seconds();
    if (now < next_line_at_) {
        return;
    }
    if (screen_.is_terminal) {
        const auto filled = static_cast<int>(progress.fraction.value_or(0) * bar_width);
        const std::string line = fmt::format("[{:<{}}] {}", std::string(std::clamp(filled, 0, bar_width), '#'),
                                             bar_width, describe(progress));
        screen_.draw(std::string(wipe) + line.substr(0, usable_columns()));
        drawn_ = true;
    } else {
        screen_.draw(fmt::format("after {}: {}\n", backtrack::detail::duration(now), describe(progress)));
        next_line_at_ = now + std::min(now / 2, longest_silence);
    }
}

std::string ProgressDisplay::describe(const Progress& progress) const {
    std::string text;
    if (progress.fraction && progress.seconds_left) {
        text = fmt::format("{}%, {}{} left, ", std::min(static_cast<int>(100 * *progress.fraction), 99),
                           may_end_early_ ? "up to " : "", backtrack::detail::duration(*progress.seconds_left));
    }
    if (progress.best_cost) {
        text += fmt::format("best {}, ", *progress.best_cost);
    } else if (counts_) {
        text += to_string(progress.solutions) + " solutions, ";
    }
    return text + backtrack::detail::rounded(progress.nodes_per_second) + " nodes/s";
}

}  // namespace backtrack::cli
