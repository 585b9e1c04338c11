#include "chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/render/page.hpp"
#include "analysis/render/wording.hpp"

namespace backtrack::analysis::detail {

namespace {

namespace area {
constexpr double width = 560;
constexpr double height = 320;
constexpr double left = 84;
constexpr double right = width - 40;
constexpr double top = 12;
constexpr double bottom = height - 30;
}  // namespace area

bool is_drawn(const Point& point) { return point.y > 0 && std::isfinite(point.y); }

// Rows often have the same curve, so neighbours differ in their dashes as well.
std::string stroke(std::size_t style) {
    constexpr std::array dashes{"none", "7 4", "2 4"};
    return fmt::format(R"(stroke="{}" stroke-width="2" stroke-dasharray="{}" fill="none")", color_of(style),
                       dashes.at(style % dashes.size()));
}

struct Axes {
    std::size_t labels;
    double least;  ///< powers of ten
    double greatest;

    double x(std::size_t place) const {
        return labels < 2
                   ? (area::left + area::right) / 2
                   : area::left + 8 +
                         (area::right - area::left - 8) * static_cast<double>(place) / static_cast<double>(labels - 1);
    }
    double y(double power) const {
        return area::bottom - (area::bottom - area::top) * (power - least) / (greatest - least);
    }
};

/// "1 ms" for "1.00 ms".
std::string without_zeros(std::string label) {
    const std::size_t point = label.find('.');
    const std::size_t end = std::min(label.find_first_not_of('0', point + 1), label.size());
    const bool is_whole = point != std::string::npos && (end == label.size() || label[end] < '1' || label[end] > '9');
    return is_whole ? label.erase(point, end - point) : label;
}

std::string grid(const Axes& axes, const std::vector<std::string>& labels, std::string (*word)(double)) {
    std::string svg;
    const int powers = static_cast<int>(axes.greatest - axes.least);
    for (int step = 0; step <= powers; step += 1 + powers / 9) {
        const double power = axes.least + step;
        svg += fmt::format(
            R"(<line class="grid" x1="{0}" x2="{1}" y1="{2:.1f}" y2="{2:.1f}"/><text x="{3}" y="{2:.1f}" dy="4" text-anchor="end">{4}</text>)",
            area::left, area::right, axes.y(power), area::left - 8, for_html(without_zeros(word(std::pow(10, power)))));
    }
    const auto longest = std::min<std::size_t>(std::ranges::max(labels, {}, &std::string::size).size(), 16);
    const std::size_t every = 1 + labels.size() * (7 * longest + 12) / static_cast<std::size_t>(area::width - 40);
    for (std::size_t place = 0; place < labels.size(); place += every) {
        std::string label = labels[place];
        if (label.size() > longest) {
            std::size_t from = label.size() - longest + 1;
            while (from < label.size() && (label[from] & 0xC0) == 0x80) {
                ++from;
            }
            label = "\u2026" + label.substr(from);
        }
        svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", axes.x(place),
                           area::bottom + 20, for_html(label));
    }
    return svg;
}

std::string draw(const Axes& axes, const Curve& curve, std::string (*word)(double)) {
    std::string line;
    std::string dots;
    for (const Point& point : curve.points) {
        if (!is_drawn(point)) {
            continue;
        }
        const double x = axes.x(point.x);
        const double y = axes.y(std::log10(point.y));
        line += fmt::format("{:.1f},{:.1f} ", x, y);
        if (axes.labels <= 60) {
            dots += fmt::format(
                R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" stroke="{}" fill="{}"><title>{}: {}{}</title></circle>)", x,
                y, point.estimated ? 4 : 2.5, color_of(curve.style),
                point.estimated ? "var(--paper)" : color_of(curve.style), for_html(curve.name),
                point.estimated ? "about " : "", for_html(word(point.y)));
        }
    }
    return fmt::format(R"(<polyline points="{}" {}/>{})", line, stroke(curve.style), dots);
}

}  // namespace

std::string log_chart(const std::string& title, const std::vector<std::string>& labels,
                      const std::vector<Curve>& curves, std::string (*word)(double)) {
    std::vector<double> powers;
    for (const Curve& curve : curves) {
        for (const Point& point : curve.points) {
            if (is_drawn(point)) {
                powers.push_back(std::log10(point.y));
            }
        }
    }
    if (powers.empty()) {
        return {};
    }
    const auto [least, greatest] = std::ranges::minmax(powers);
    const Axes axes{labels.size(), std::floor(least), std::floor(greatest) + 1};
    std::string svg = grid(axes, labels, word);
    for (const Curve& curve : curves) {
        svg += draw(axes, curve, word);
    }
    return fmt::format(
        "<figure><figcaption>{0}</figcaption><svg viewBox=\"0 0 {1} {2}\" role=\"img\" "
        "aria-label=\"{0}\">{3}</svg></figure>\n",
        for_html(title), area::width, area::height, svg);
}

std::string swatch(std::size_t style) {
    return fmt::format(R"(<svg class="swatch" width="26" height="10"><line x1="0" x2="26" y1="5" y2="5" {}/></svg>)",
                       stroke(style));
}

}  // namespace backtrack::analysis::detail
