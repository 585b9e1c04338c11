#pragma once

// The ways in which a TSPLIB file gives its distances, as G. Reinelt's "TSPLIB 95" defines them.

#include <array>
#include <span>
#include <string_view>

namespace backtrack::salesman {

using Point = std::array<double, 3>;

/// A value of EDGE_WEIGHT_TYPE.
struct WeightType {
    std::string_view name;
    int coordinates;                                     ///< 0 for EXPLICIT
    double (*distance)(const Point& a, const Point& b);  ///< a whole number
};

/// A value of EDGE_WEIGHT_FORMAT, as the parts of the matrix that it lists row by row. A triangle by columns is the
/// other triangle by rows.
struct WeightFormat {
    std::string_view name;
    bool lower;
    bool diagonal;
    bool upper;

    bool is_matrix() const { return lower || upper; }
    bool lists(int row, int column) const { return column < row ? lower : column == row ? diagonal : upper; }
};

std::span<const WeightType> weight_types();
std::span<const WeightFormat> weight_formats();

}  // namespace backtrack::salesman
