#include "written.hpp"

#include <cmath>

namespace backtrack::salesman {

namespace {

using text::refuse;

constexpr std::string_view other_metrics = "say --metric euclidean, or for decimal degrees --metric great-circle";

double median(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return values.empty() ? INFINITY : *middle;
}

/// The usual distance from a city to the nearest that lies elsewhere.
double usual_step(int size, const auto& distance) {
    std::vector<double> steps(size, INFINITY);
    for (int from = 0; from < size; ++from) {
        for (int to = 0; to < size; ++to) {
            const double step = distance(from, to);
            steps[from] = step > 0 && from != to ? std::min(steps[from], step) : steps[from];
        }
    }
    return median(std::move(steps));
}

void require_on_globe(std::span<const Place> places, const WeightType& metric, bool has_chosen) {
    std::size_t with_too_many_minutes = 0;
    for (const auto& [point, line] : places) {
        const bool is_tolerated = has_chosen && metric.kind == WeightType::Kind::degrees_and_minutes;
        if (!is_tolerated && (std::abs(point[0]) > 90 || std::abs(point[1]) > 360)) {
            refuse(
                line,
                "{} needs a latitude up to 90 and then a longitude, not {} and {}; for a plane, say --metric euclidean",
                metric.name, point[0], point[1]);
        }
        const auto has_too_many = [](double angle) { return std::abs(angle - std::trunc(angle)) > 0.605; };
        with_too_many_minutes += has_too_many(point[0]) || has_too_many(point[1]) ? 1 : 0;
    }
    // Published files have a slip or two.
    if (metric.kind == WeightType::Kind::degrees_and_minutes && !has_chosen &&
        10 * with_too_many_minutes > places.size()) {
        refuse(0,
               "GEO reads 48.30 as 48 degrees and 30 minutes, but these places have over 60 minutes; for decimal "
               "degrees, say --metric great-circle, or else --metric GEO");
    }
}

void review_rounding(std::span<const Place> places, const WeightType& metric, Written& written) {
    const WeightType& exact = *find_metric("euclidean");
    const double step = usual_step(static_cast<int>(places.size()), [&](int from, int to) {
        return exact.distance(places[from].point, places[to].point);
    });
    if (step < 0.5) {
        refuse(0,
               "{} rounds distances to whole numbers, which wipes out most of these; {}, or to round them --metric {}",
               metric.name, other_metrics, metric.name);
    }
    if (constexpr double coarse = 3; step < coarse) {
        written.notes.push_back(
            fmt::format("{} rounds distances to whole numbers, and these are small; for exact ones, {}", metric.name,
                        other_metrics));
    }
}

/// A unit for numbers, of 10^-decimals.
struct Unit {
    int decimals = 0;
    double in_one = 1;

    void refine() { *this = {decimals + 1, in_one * 10}; }
    bool fits(double value) const { return std::rint(value * in_one) / in_one == value; }
    std::int64_t count(double value) const { return std::llrint(value * in_one); }
};

/// The largest unit that all the numbers which `for_each` visits are multiples of, and true; or else the smallest of
/// which none has more than `most`, and false.
std::pair<Unit, bool> unit_for(const auto& for_each, double most) {
    double greatest = 0;
    for_each([&](double value) { greatest = std::max(greatest, value); });
    Unit unit;
    bool is_exact = greatest <= most;
    for_each([&](double value) {
        while (is_exact && !unit.fits(value)) {
            is_exact = unit.decimals < TimedPlaces::max_decimals && greatest * unit.in_one * 10 <= most;
            if (is_exact) {
                unit.refine();
            }
        }
    });
    return {unit, is_exact};
}

void for_each_distance(const SquareMatrix<double>& distances, const auto& visit) {
    for (int from = 0; from < distances.size(); ++from) {
        std::ranges::for_each(distances[from], visit);
    }
}

/// Rounding is for numbers that a program has printed in full, and must leave a usual step some digits.
void require_harmless_rounding(const SquareMatrix<double>& distances, Unit unit, int digits) {
    constexpr Unit typed{4, 1e4};
    constexpr double least_units_in_step = 1000;
    bool are_typed = true;
    bool are_exact = true;
    for_each_distance(distances, [&](double distance) {
        are_typed = are_typed && typed.fits(distance);
        are_exact = are_exact && unit.fits(distance);
    });
    const double step = usual_step(distances.size(), [&](int from, int to) { return distances[from][to]; });
    if ((are_typed && !are_exact) || step * unit.in_one < least_units_in_step) {
        refuse(0,
               "the numbers need more than {} digits, from the first of the largest to the last decimal of any; round "
               "them, or make the largest smaller",
               digits);
    }
}

}  // namespace

void measure(std::span<const Place> places, const WeightType& metric, bool has_chosen, Written& written) {
    if (metric.kind >= WeightType::Kind::degrees) {
        require_on_globe(places, metric, has_chosen);
    } else if (metric.kind == WeightType::Kind::rounded && !has_chosen) {
        review_rounding(places, metric, written);
    }
    written.distances = SquareMatrix<double>(static_cast<int>(places.size()));
    for (int city = 0; city < std::ssize(places); ++city) {
        for (int other = 0; other < city; ++other) {
            const double distance = metric.distance(places[city].point, places[other].point);
            if (!(distance <= max_distance)) {
                refuse(places[city].line, "cities {} and {} are more than {} apart", other + 1, city + 1, INT32_MAX);
            }
            written.distances[city][other] = written.distances[other][city] = distance;
        }
    }
}

Cities to_cities(Written written) {
    const int size = written.distances.size();
    const auto [unit, is_exact] =
        unit_for([&](const auto& visit) { for_each_distance(written.distances, visit); }, max_distance);
    if (!is_exact) {
        require_harmless_rounding(written.distances, unit, 9);
    }
    Cities cities{Distances(size), unit.decimals, std::move(written.names), std::move(written.fixed),
                  std::move(written.notes)};
    for (int from = 0; from < size; ++from) {
        std::ranges::transform(written.distances[from], cities.distances[from].begin(),
                               [to = unit](double distance) { return static_cast<std::int32_t>(to.count(distance)); });
        if (std::ssize(cities.names) == from) {
            cities.names.push_back(std::to_string(from + 1));
        }
    }
    return cities;
}

TimedPlaces to_timed_places(Written written) {
    const int size = written.distances.size();
    const auto for_each_time = [&](const auto& visit) {
        for_each_distance(written.distances, visit);
        for (const WrittenWindow& window : written.windows) {
            std::ranges::for_each(std::array{window.opens, window.closes, window.service}, visit);
        }
    };
    const bool has_service =
        std::ranges::any_of(written.windows, [](const WrittenWindow& each) { return each.service > 0; });
    const double most = TimedPlaces::max_time / (has_service ? 2.0 : 1.0);
    auto [unit, is_exact] = unit_for(for_each_time, most);
    if (!is_exact) {
        // A window that closes long after any tour has ended would cost digits.
        double end = std::ranges::max(written.windows, {}, &WrittenWindow::opens).opens;
        for (int place = 0; place < size; ++place) {
            written.distances[place][place] = 0;
            end += std::ranges::max(written.distances[place]) + written.windows[place].service;
        }
        std::ranges::for_each(written.windows,
                              [&](WrittenWindow& each) { each.closes = std::min(each.closes, std::ceil(end)); });
        std::tie(unit, is_exact) = unit_for(for_each_time, most);
        if (end > most) {
            refuse(0, "the times must be below 10^12");
        }
    }
    if (!is_exact) {
        require_harmless_rounding(written.distances, unit, 12);
    }
    // What rounding adds to a tour must not make it late.
    const Time allowance = is_exact ? 0 : size;
    TimedPlaces places{SquareMatrix<Time>(size), {}, unit.decimals};
    for (int from = 0; from < size; ++from) {
        const auto [opens, closes, service] = written.windows[from];
        for (int to = 0; to < size; ++to) {
            places.travel[from][to] = unit.count(written.distances[from][to]) + unit.count(service);
        }
        places.windows.push_back({unit.count(opens), std::min(unit.count(closes) + allowance, TimedPlaces::max_time)});
        places.service += size > 1 ? unit.count(service) : 0;
    }
    return places;
}

}  // namespace backtrack::salesman
