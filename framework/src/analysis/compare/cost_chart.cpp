#include "cost_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/render/wording.hpp"
#include "figure.hpp"
#include "tables.hpp"

namespace backtrack::analysis::detail {

namespace {

/// The time axis is logarithmic, so it cannot start at 0.
constexpr double earliest_seconds = 1e-6;

/// As a share of the time axis. Improvements that are closer are drawn as one, so that a page stays small.
constexpr double smallest_step = 0.002;

bool has_finite_cost(const Improvement& improvement) {
    return !improvement.cost.empty() && std::isfinite(improvement.cost.front());
}

/// A linear axis between round numbers. It counts in steps from one tick to the next.
class CostAxis {
public:
    CostAxis(long double least, long double greatest) {
        const long double range = greatest > least ? greatest - least : std::max(std::abs(least) / 10, 1.0L);
        const long double power = std::pow(10.0L, std::floor(std::log10(range)));
        step_ = range < 2 * power ? power / 5 : range < 5 * power ? power / 2 : power;
        if (least == std::floor(least) && greatest == std::floor(greatest)) {
            step_ = std::max(step_, 1.0L);
        }
        first_ = std::floor(least / step_);
        steps_ = std::max(static_cast<int>(std::ceil(greatest / step_) - first_), 1);
    }

    double place(long double cost) const { return static_cast<double>((cost / step_ - first_) / steps_); }

    std::vector<Tick> ticks() const {
        std::vector<Tick> ticks;
        for (int step = 0; step <= steps_; ++step) {
            ticks.push_back({static_cast<double>(step) / steps_,
                             fmt::format("{:.9g}", static_cast<double>((first_ + step) * step_))});
        }
        return ticks;
    }

private:
    long double step_;
    long double first_;
    int steps_;
};

/// Horizontal from each improvement to the next, and on to the end of the run, which has a marker.
Polyline cost_line(const Measurement& row, std::size_t style, const LogAxis& times, const CostAxis& costs) {
    const auto across = [&](double seconds) { return times.place(std::max(seconds, earliest_seconds)); };
    Polyline line{name_of(row), style};
    for (const Improvement& improvement : row.improvements) {
        if (!has_finite_cost(improvement)) {
            continue;
        }
        const Position next{across(improvement.seconds), costs.place(improvement.cost.front())};
        if (line.corners.empty()) {
            line.corners = {next, next};
        } else if (Position& last = line.corners.back(); next.x - last.x < smallest_step) {
            last.y = next.y;
        } else {
            line.corners.insert(line.corners.end(), {Position{next.x, last.y}, next});
        }
    }
    if (!line.corners.empty()) {
        line.corners.push_back({std::max(across(row.seconds), line.corners.back().x), line.corners.back().y});
        line.markers.push_back({line.corners.back(), row.status != Status::complete,
                                fmt::format("{} after {}", row.answer, duration(row.seconds))});
    }
    return line;
}

}  // namespace

std::string cost_chart(const Comparison& comparison, const std::vector<std::string>& names) {
    std::vector<double> seconds;
    std::vector<long double> costs;
    for (const Measurement& row : comparison.rows) {
        for (const Improvement& improvement : row.improvements) {
            if (has_finite_cost(improvement)) {
                seconds.insert(seconds.end(), {improvement.seconds, row.seconds});
                costs.push_back(improvement.cost.front());
            }
        }
    }
    if (costs.empty()) {
        return {};
    }
    const LogAxis time_axis(std::max(std::ranges::min(seconds), earliest_seconds),
                            std::max(std::ranges::max(seconds), earliest_seconds));
    const CostAxis cost_axis(std::ranges::min(costs), std::ranges::max(costs));
    std::vector<Polyline> lines;
    lines.reserve(comparison.rows.size());
    for (const Measurement& row : comparison.rows) {
        lines.push_back(cost_line(row, place_among(names, name_of(row)), time_axis, cost_axis));
    }
    return svg_figure("Cost over time", time_axis.ticks(duration, 7), cost_axis.ticks(), lines);
}

}  // namespace backtrack::analysis::detail
