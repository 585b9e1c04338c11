#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace backtrack::analysis::detail {

struct Point {
    std::size_t x;  ///< a place among the chart's labels
    double y;
    bool estimated = false;
};

struct Curve {
    std::string name;
    std::size_t style;  ///< picks the colour and the dashes
    std::vector<Point> points{};
};

/// An SVG figure with a log scale. Points that are not above 0 are left out; it is empty if that leaves none.
std::string log_chart(const std::string& title, const std::vector<std::string>& labels,
                      const std::vector<Curve>& curves, std::string (*word)(double));

/// A sample of a curve's line, for a legend.
std::string swatch(std::size_t style);

}  // namespace backtrack::analysis::detail
