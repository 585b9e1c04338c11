#pragma once

// Strategies, pruners and orderings side by side.

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backtrack/analysis/estimate.hpp"
#include "backtrack/analysis/format.hpp"
#include "backtrack/analysis/subject.hpp"

namespace backtrack::analysis {

/// A change to a strategy. What is empty stays as it is.
struct Variation {
    std::optional<std::vector<std::string>> pruners{};  ///< those to switch on
    std::optional<std::string> ordering{};
    std::optional<Method> method{};
};

/// One row to measure.
struct Contender {
    std::string strategy;
    std::string variant;  ///< such as "without columns"; empty for the strategy as it is
    Subject subject;
};

/// The rows for one strategy: as it is, with each pruner switched off or on in turn, and with each other ordering.
std::vector<Contender> variations(const std::string& strategy, const Subject& subject);

/// Throws std::invalid_argument for a name that the subject lacks.
Subject vary(Subject subject, const Variation& variation);

struct Measurement {
    std::string strategy;
    std::string variant;
    std::vector<std::string> pruners;  ///< that were on
    std::string ordering;

    Status status = Status::complete;
    std::string answer;  ///< a count, a cost, "found" or "none"; a partial one has >= or <=, or is "unknown"
    Statistics statistics;
    bool disagrees = false;

    int repeats = 0;
    double seconds = 0;  ///< the median
    double least_seconds = 0;
    double greatest_seconds = 0;
    std::optional<Estimate> estimate;  ///< of the whole run, if it stopped at the time limit
    std::optional<double> ratio;       ///< of its time, or estimated time, to the baseline's
};

struct Comparison {
    std::string name;
    std::vector<Measurement> rows;
    std::size_t baseline = 0;

    bool has_disagreement() const;
};

struct CompareOptions {
    std::string name{};
    std::chrono::duration<double> time_limit = std::chrono::milliseconds(500);  ///< for one run of one row
    int repeats = 5;
    std::size_t baseline = 0;    ///< a row's place
    bool record_depths = false;  ///< in one more run, which is not timed
};

/// Runs the rows in turns, each on its search's threads. A row that the time limit stops runs once and is estimated.
Comparison compare(const std::vector<Contender>& rows, const CompareOptions& options = {});

/// Text, CSV, JSON, Markdown or HTML. Several comparisons, such as of rising sizes, also show how each row grows.
std::string render(std::span<const Comparison> comparisons, Format format = Format::text);

inline std::string render(const Comparison& comparison, Format format = Format::text) {
    return render({&comparison, 1}, format);
}

namespace detail {

/// The same rows for a strategy that makes its own subjects, and may take other names than they have.
std::vector<Contender> variations(const std::string& strategy, const std::vector<std::string>& orderings,
                                  const std::function<Subject(const Variation&)>& make);

}  // namespace detail

}  // namespace backtrack::analysis
