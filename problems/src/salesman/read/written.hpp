#pragma once

// An instance with its numbers as a file has them, before they become whole numbers of one unit.

#include "../../text/reading.hpp"
#include "backtrack/problems/salesman/city_file.hpp"
#include "backtrack/problems/salesman/timed_places.hpp"
#include "weight_types.hpp"

namespace backtrack::salesman {

inline constexpr double max_distance = INT32_MAX;

struct WrittenWindow {
    double opens = 0;
    double closes = 0;
    double service = 0;  ///< the time that the visit takes
};

struct Written {
    SquareMatrix<double> distances{0};
    std::vector<std::string> names{};  ///< if there are none, the cities count from 1
    FixedEdges fixed{};
    std::vector<WrittenWindow> windows{};
    std::vector<std::string> notes{};
};

struct Place {
    Point point;
    std::size_t line;
};

/// Gives `written` the distances of `places`. Throws `InputError` if they are too far apart or off the globe, and,
/// unless the user `has_chosen` the metric, if it is plainly the wrong one for them.
void measure(std::span<const Place> places, const WeightType& metric, bool has_chosen, Written& written);

/// Both throw `InputError` if the numbers have more digits than can be kept.
Cities to_cities(Written written);
TimedPlaces to_timed_places(Written written);

/// Throws `InputError` unless `word` is a number that is not negative.
double read_time(std::string_view word, std::size_t line);

/// Whether the text ahead opens with one of TSPLIB's keywords.
bool is_tsplib(text::LineReader& lines);

/// A `metric` replaces the file's own. All throw `InputError`.
Written read_tsplib(text::LineReader& lines, const WeightType* metric, bool has_windows);
Written read_city_table(text::LineReader& lines, const CityFileOptions& options);

}  // namespace backtrack::salesman
