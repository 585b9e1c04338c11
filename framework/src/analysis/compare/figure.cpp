#include "figure.hpp"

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

double x(double place) { return left + 8 + (right - left - 8) * place; }
double y(double place) { return bottom - (bottom - top) * place; }
}  // namespace area

// Rows often have the same curve, so neighbours differ in their dashes as well.
std::string stroke(std::size_t style) {
    constexpr std::array dashes{"none", "7 4", "2 4"};
    return fmt::format(R"(stroke="{}" stroke-width="2" stroke-dasharray="{}" fill="none")", color_of(style),
                       dashes.at(style % dashes.size()));
}

/// "1 ms" for "1.00 ms".
std::string without_zeros(std::string label) {
    const std::size_t point = label.find('.');
    const std::size_t end = std::min(label.find_first_not_of('0', point + 1), label.size());
    const bool is_whole = point != std::string::npos && (end == label.size() || label[end] < '1' || label[end] > '9');
    return is_whole ? label.erase(point, end - point) : label;
}

std::string grid(const std::vector<Tick>& across, const std::vector<Tick>& up) {
    std::string svg;
    for (const Tick& tick : up) {
        svg += fmt::format(R"(<line class="grid" x1="{0}" x2="{1}" y1="{2:.1f}" y2="{2:.1f}"/>)"
                           R"(<text x="{3}" y="{2:.1f}" dy="4" text-anchor="end">{4}</text>)",
                           area::left, area::right, area::y(tick.place), area::left - 8, for_html(tick.label));
    }
    for (const Tick& tick : across) {
        svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", area::x(tick.place),
                           area::bottom + 20, for_html(tick.label));
    }
    return svg;
}

/// The invisible path is wider than the line, so that a pointer can hit it.
std::string draw(const Polyline& line) {
    if (line.corners.empty()) {
        return {};
    }
    std::string points;
    for (const Position& corner : line.corners) {
        points += fmt::format("{:.1f},{:.1f} ", area::x(corner.x), area::y(corner.y));
    }
    std::string svg = fmt::format(R"(<g data-line="{0}"><title>{1}</title><polyline points="{2}" {3}/>)"
                                  R"(<path d="M{2}" stroke="transparent" stroke-width="9" fill="none"/>)",
                                  line.style, for_html(line.name), points, stroke(line.style));
    for (const Marker& marker : line.markers) {
        svg += fmt::format(
            R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" stroke="{}" fill="{}"><title>{}: {}</title></circle>)",
            area::x(marker.position.x), area::y(marker.position.y), marker.hollow ? 4 : 2.5, color_of(line.style),
            marker.hollow ? "var(--paper)" : color_of(line.style), for_html(line.name), for_html(marker.tooltip));
    }
    return svg + "</g>";
}

}  // namespace

std::string svg_figure(const std::string& title, const std::vector<Tick>& across, const std::vector<Tick>& up,
                       const std::vector<Polyline>& lines) {
    std::string svg = grid(across, up);
    for (const Polyline& line : lines) {
        svg += draw(line);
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

LogAxis::LogAxis(double least, double greatest)
    : least_power_(static_cast<int>(std::floor(std::log10(least)))),
      powers_(static_cast<int>(std::floor(std::log10(greatest))) + 1 - least_power_) {}

double LogAxis::place(double value) const { return (std::log10(value) - least_power_) / powers_; }

std::vector<Tick> LogAxis::ticks(std::string (*word)(double), int most) const {
    std::vector<Tick> ticks;
    for (int step = 0; step <= powers_; step += 1 + powers_ / most) {
        ticks.push_back({static_cast<double>(step) / powers_, without_zeros(word(std::pow(10, least_power_ + step)))});
    }
    return ticks;
}

}  // namespace backtrack::analysis::detail
