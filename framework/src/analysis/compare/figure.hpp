#pragma once

// Drawing a chart as SVG, whatever its scales. A place on an axis runs from 0, at the left or the bottom, to 1.

#include <cstddef>
#include <string>
#include <vector>

namespace backtrack::analysis::detail {

struct Tick {
    double place;
    std::string label;
};

struct Position {
    double x;
    double y;
};

struct Marker {
    Position position;
    bool hollow;
    std::string tooltip;
};

struct Polyline {
    std::string name;
    std::size_t style;  ///< picks the colour, the dashes and the entry of the legend
    std::vector<Position> corners{};
    std::vector<Marker> markers{};
};

/// About how many characters fit side by side under a chart.
inline constexpr std::size_t characters_across = 74;

/// All text is escaped here.
std::string svg_figure(const std::string& title, const std::vector<Tick>& across, const std::vector<Tick>& up,
                       const std::vector<Polyline>& lines);

/// A sample of a line, for a legend.
std::string swatch(std::size_t style);

/// An axis with a log scale, between whole powers of ten.
class LogAxis {
public:
    /// Both must be above 0.
    LogAxis(double least, double greatest);

    double place(double value) const;

    /// At powers of ten, which `word` puts into words.
    std::vector<Tick> ticks(std::string (*word)(double), int most) const;

private:
    int least_power_;
    int powers_;
};

}  // namespace backtrack::analysis::detail
