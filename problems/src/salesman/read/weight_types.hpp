#pragma once

// The ways in which a file gives its distances. Those in capitals are from G. Reinelt's "TSPLIB 95", but for Concorde's
// GEOM.

#include <array>
#include <span>
#include <string_view>

namespace backtrack::salesman {

using Point = std::array<double, 3>;

/// A value of EDGE_WEIGHT_TYPE, or of `--metric`.
struct WeightType {
    enum class Kind { exact, rounded, degrees, degrees_and_minutes };

    std::string_view name;
    int coordinates;  ///< 0 for EXPLICIT
    double (*distance)(const Point& a, const Point& b);
    Kind kind = Kind::rounded;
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

/// Null if `name` is empty. Throws std::invalid_argument if no metric has it, in any case.
const WeightType* find_metric(std::string_view name);

std::span<const WeightFormat> weight_formats();

}  // namespace backtrack::salesman
