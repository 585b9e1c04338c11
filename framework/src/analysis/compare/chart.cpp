#include "chart.hpp"

#include <algorithm>
#include <cmath>

#include "figure.hpp"

namespace backtrack::analysis::detail {

namespace {

constexpr std::size_t longest_label = 16;
constexpr std::size_t most_markers = 60;

bool is_drawn(const Point& point) { return point.y > 0 && std::isfinite(point.y); }

double place_of_label(std::size_t index, std::size_t labels) {
    return labels < 2 ? 0.5 : static_cast<double>(index) / static_cast<double>(labels - 1);
}

/// As many of the labels as fit. A long one keeps its end.
std::vector<Tick> label_ticks(const std::vector<std::string>& labels) {
    const std::size_t longest = std::min(std::ranges::max(labels, {}, &std::string::size).size(), longest_label);
    const std::size_t every = 1 + labels.size() * (longest + 2) / characters_across;
    std::vector<Tick> ticks;
    for (std::size_t index = 0; index < labels.size(); index += every) {
        std::string label = labels[index];
        if (label.size() > longest) {
            std::size_t from = label.size() - longest + 1;
            while (from < label.size() && (label[from] & 0xC0) == 0x80) {
                ++from;
            }
            label = "\u2026" + label.substr(from);
        }
        ticks.push_back({place_of_label(index, labels.size()), label});
    }
    return ticks;
}

Polyline line_of(const Curve& curve, std::size_t labels, const LogAxis& axis, std::string (*word)(double)) {
    Polyline line{curve.name, curve.style};
    for (const Point& point : curve.points) {
        if (!is_drawn(point)) {
            continue;
        }
        line.corners.push_back({place_of_label(point.x, labels), axis.place(point.y)});
        if (labels <= most_markers) {
            const char* const qualifier = point.accuracy == Accuracy::estimated     ? "about "
                                          : point.accuracy == Accuracy::lower_bound ? "at least "
                                                                                    : "";
            line.markers.push_back(
                {line.corners.back(), point.accuracy != Accuracy::measured, qualifier + word(point.y)});
        }
    }
    return line;
}

}  // namespace

std::string log_chart(const std::string& title, const std::vector<std::string>& labels,
                      const std::vector<Curve>& curves, std::string (*word)(double)) {
    std::vector<double> values;
    for (const Curve& curve : curves) {
        for (const Point& point : curve.points) {
            if (is_drawn(point)) {
                values.push_back(point.y);
            }
        }
    }
    if (values.empty()) {
        return {};
    }
    const LogAxis axis(std::ranges::min(values), std::ranges::max(values));
    std::vector<Polyline> lines;
    lines.reserve(curves.size());
    for (const Curve& curve : curves) {
        lines.push_back(line_of(curve, labels.size(), axis, word));
    }
    return svg_figure(title, label_ticks(labels), axis.ticks(word, 9), lines);
}

}  // namespace backtrack::analysis::detail
