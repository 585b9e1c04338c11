#include "weight_types.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "backtrack/problems/salesman/city_file.hpp"
#include "backtrack/problems/text/fields.hpp"

namespace backtrack::salesman {

namespace {

double nearest_whole(double value) { return std::floor(value + 0.5); }

Point offsets(const Point& a, const Point& b) {
    return {std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])};
}

double squared_distance(const Point& a, const Point& b) {
    const auto [x, y, z] = offsets(a, b);
    return x * x + y * y + z * z;
}

double unrounded(const Point& a, const Point& b) { return std::sqrt(squared_distance(a, b)); }
double euclidean(const Point& a, const Point& b) { return nearest_whole(std::sqrt(squared_distance(a, b))); }
double rounded_up(const Point& a, const Point& b) { return std::ceil(std::sqrt(squared_distance(a, b))); }
double pseudo_euclidean(const Point& a, const Point& b) { return std::ceil(std::sqrt(squared_distance(a, b) / 10)); }
double maximum(const Point& a, const Point& b) { return nearest_whole(std::ranges::max(offsets(a, b))); }

double manhattan(const Point& a, const Point& b) {
    const auto [x, y, z] = offsets(a, b);
    return nearest_whole(x + y + z);
}

/// A coordinate is DDD.MM: degrees, then minutes.
double radians(double coordinate) {
    constexpr double tsplib_pi = 3.141592;  // the published optima depend on this value
    const double degrees = std::trunc(coordinate);
    return tsplib_pi * (degrees + 5 * (coordinate - degrees) / 3) / 180;
}

double geographical(const Point& a, const Point& b) {
    constexpr double earth_radius = 6378.388;
    const double across = std::cos(radians(a[1]) - radians(b[1]));
    const double difference = std::cos(radians(a[0]) - radians(b[0]));
    const double sum = std::cos(radians(a[0]) + radians(b[0]));
    const double cosine = 0.5 * ((1 + across) * difference - (1 - across) * sum);
    return std::floor(earth_radius * std::acos(std::clamp(cosine, -1.0, 1.0)) + 1);
}

/// The angle between two places on a sphere, each a latitude and a longitude in degrees.
double arc(const Point& a, const Point& b) {
    constexpr double degree = std::numbers::pi / 180;
    const auto half_sine_squared = [&](int axis) { return std::pow(std::sin((a[axis] - b[axis]) * degree / 2), 2); };
    const double haversine =
        half_sine_squared(0) + std::cos(a[0] * degree) * std::cos(b[0] * degree) * half_sine_squared(1);
    return 2 * std::asin(std::sqrt(std::clamp(haversine, 0.0, 1.0)));
}

double great_circle(const Point& a, const Point& b) {
    constexpr double mean_radius_in_kilometres = 6371.0088;
    return mean_radius_in_kilometres * arc(a, b);
}

double in_metres(const Point& a, const Point& b) {
    constexpr double earth_radius = 6378388;
    return std::floor(earth_radius * arc(a, b) + 1);
}

}  // namespace

std::span<const WeightType> weight_types() {
    static constexpr auto types = std::to_array<WeightType>({
        {"EXPLICIT", 0, nullptr},
        {"EUC_2D", 2, euclidean},
        {"EUC_3D", 3, euclidean},
        {"MAN_2D", 2, manhattan},
        {"MAN_3D", 3, manhattan},
        {"MAX_2D", 2, maximum},
        {"MAX_3D", 3, maximum},
        {"CEIL_2D", 2, rounded_up},
        {"GEO", 2, geographical, WeightType::Kind::degrees_and_minutes},
        {"GEOM", 2, in_metres, WeightType::Kind::degrees},
        {"ATT", 2, pseudo_euclidean},
        {"euclidean", 2, unrounded, WeightType::Kind::exact},
        {"great-circle", 2, great_circle, WeightType::Kind::degrees},
    });
    return types;
}

std::vector<std::string> metric_names() {
    std::vector<std::string> names;
    for (const WeightType& type : weight_types().subspan(1)) {
        names.emplace_back(type.name);
    }
    std::ranges::rotate(names, names.end() - 2);
    return names;
}

const WeightType* find_metric(std::string_view name) {
    for (const WeightType& type : weight_types().subspan(1)) {
        if (text::lower_case(type.name) == text::lower_case(name)) {
            return &type;
        }
    }
    if (!name.empty()) {
        throw std::invalid_argument(
            fmt::format("unknown metric {}; choose from {}", text::excerpt(name), fmt::join(metric_names(), ", ")));
    }
    return nullptr;
}

std::span<const WeightFormat> weight_formats() {
    static constexpr auto formats = std::to_array<WeightFormat>({
        {"FUNCTION", false, false, false},
        {"FULL_MATRIX", true, true, true},
        {"UPPER_ROW", false, false, true},
        {"LOWER_ROW", true, false, false},
        {"UPPER_DIAG_ROW", false, true, true},
        {"LOWER_DIAG_ROW", true, true, false},
        {"UPPER_COL", true, false, false},
        {"LOWER_COL", false, false, true},
        {"UPPER_DIAG_COL", true, true, false},
        {"LOWER_DIAG_COL", false, true, true},
    });
    return formats;
}

}  // namespace backtrack::salesman
