#pragma once

// The engine's data as JSON, for files and for messages. Reading throws on any value that the engine could not have
// written.

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

#include "backtrack/detail/parallel/schedule.hpp"

namespace backtrack::detail {

using Json = nlohmann::ordered_json;

inline void expect(bool condition, const char* what) {
    if (!condition) {
        throw std::invalid_argument(what);
    }
}

inline std::uint64_t whole(const Json& json) {
    expect(json.is_number_unsigned(), "a number is not whole");
    return json.get<std::uint64_t>();
}

inline const Json& items(const Json& json) {
    expect(json.is_array(), "a list is missing");
    return json;  // NOLINT(bugprone-return-const-ref-from-parameter): it is only given parts of a larger value
}

inline std::vector<std::uint64_t> wholes(const Json& json) {
    std::vector<std::uint64_t> numbers;
    for (const Json& each : items(json)) {
        numbers.push_back(whole(each));
    }
    return numbers;
}

inline Json limit_json(std::uint64_t limit) { return limit == unlimited ? Json() : Json(limit); }
inline std::uint64_t limit_from(const Json& json) { return json.is_null() ? unlimited : whole(json); }

inline BigCount count_from(const Json& json) {
    constexpr std::size_t most_digits = 100'000;  // reading takes quadratic time
    const auto& digits = json.get_ref<const std::string&>();
    expect(digits.size() <= most_digits, "a count has more than 100,000 digits");
    return BigCount(digits);
}

inline Json json_of(const Interval& interval) {
    return Json::array({interval.next, interval.floor, limit_json(interval.stop), interval.single});
}

inline Interval interval_from(const Json& json) {
    Interval interval{wholes(json.at(0)), whole(json.at(1)), limit_from(json.at(2)), json.at(3).get<bool>()};
    expect(interval.next.empty()
               ? interval.floor == 0 && interval.stop == unlimited
               : interval.floor < interval.next.size() && interval.next[interval.floor] < interval.stop,
           "an interval is empty");
    return interval;
}

/// Without the cuts.
inline Json json_of(const Counters& counters) {
    Json json{{"nodes", counters.nodes},
              {"solutions", to_string(counters.solutions)},
              {"nodes_per_depth", counters.nodes_per_depth},
              {"next_depth", limit_json(counters.next_depth)},
              {"more_discrepancies", counters.more_discrepancies}};
    if (counters.big_solutions != 0) {
        json["big_solutions"] = to_string(counters.big_solutions);
    }
    if (counters.accelerated != 0) {
        json["accelerated"] = counters.accelerated;
    }
    if (counters.dropped) {
        json["dropped"] = *counters.dropped;
    }
    return json;
}

inline Counters counters_from(const Json& json) {
    return {whole(json.at("nodes")),
            count_from(json.at("solutions")).saturated(),
            {},
            wholes(json.at("nodes_per_depth")),
            limit_from(json.at("next_depth")),
            json.at("more_discrepancies").get<bool>(),
            json.contains("big_solutions") ? count_from(json["big_solutions"]) : 0,
            json.contains("dropped") ? std::optional(wholes(json["dropped"])) : std::nullopt,
            json.contains("accelerated") ? whole(json["accelerated"]) : 0};
}

inline std::vector<Path> paths_from(const Json& json) {
    std::vector<Path> paths;
    for (const Json& each : items(json)) {
        paths.push_back(wholes(each));
    }
    return paths;
}

}  // namespace backtrack::detail
