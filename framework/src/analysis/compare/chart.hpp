#pragma once

// A chart of a figure, such as time or nodes, against labels, such as instances or depths.

#include <cstddef>
#include <string>
#include <vector>

namespace backtrack::analysis::detail {

enum class Accuracy { measured, estimated, lower_bound };

struct Point {
    std::size_t x;  ///< a place among the chart's labels
    double y;
    Accuracy accuracy = Accuracy::measured;
};

struct Curve {
    std::string name;
    std::size_t style;  ///< picks the colour and the dashes
    std::vector<Point> points{};
};

/// An SVG figure with a log scale. Points that are not above 0 are left out; it is empty if that leaves none.
std::string log_chart(const std::string& title, const std::vector<std::string>& labels,
                      const std::vector<Curve>& curves, std::string (*word)(double));

}  // namespace backtrack::analysis::detail
