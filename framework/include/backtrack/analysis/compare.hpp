#pragma once

// Strategies, pruners, orderings and methods side by side.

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

/// The rows for one strategy: as it is, with each pruner switched off or on in turn, with each other ordering, and by
/// each other method. A* and beam need the pruner `bound`, so a row without it goes depth first, and says so.
std::vector<Contender> variations(const std::string& strategy, const Subject& subject);

/// Throws std::invalid_argument for a name that the subject lacks.
Subject vary(Subject subject, const Variation& variation);

/// A solution that beat all before it.
struct Improvement {
    double seconds = 0;               ///< from the start of the run
    std::vector<long double> cost{};  ///< one number, or the parts of a tuple
};

struct Measurement {
    std::string strategy;
    std::string variant;
    std::vector<std::string> pruners;  ///< that were on
    std::string ordering;

    Status status = Status::complete;
    std::string answer;  ///< a count, a cost, "found" or "none"; a partial one has >= or <=, or is "unknown"
    Statistics statistics;
    bool disagrees = false;

    int repeats = 0;     ///< samples of the time: each is one run, or the quickest of several short ones
    double seconds = 0;  ///< of one run: the median of the samples
    double least_seconds = 0;
    double greatest_seconds = 0;
    std::optional<Estimate> estimate;  ///< of the whole run, if it stopped at the time limit and probes can foresee it
    std::optional<double> ratio;       ///< of its time, or estimated time, to the baseline's, if both are known

    int runs = 0;                             ///< behind all the samples
    std::optional<Method> method{};           ///< empty for a question that has no methods
    std::vector<Improvement> improvements{};  ///< of `Minimizing` or `Maximizing`, in the run with the median time
    std::optional<std::uint64_t>
        last_level{};  ///< the nodes at the depth limit, if there is one and the run got through

    /// Whether the run lacked time or memory and has no estimate, so that its time and nodes are only lower bounds.
    bool is_lower_bound() const;
};

struct Comparison {
    std::string name;
    std::vector<Measurement> rows;
    std::size_t baseline = 0;
    std::optional<std::uint64_t> depth_limit{};  ///< if all rows have the same
    std::string note{};                          ///< for the reader of a table

    bool has_disagreement() const;
};

struct CompareOptions {
    std::string name{};
    std::chrono::duration<double> time_limit = std::chrono::milliseconds(500);  ///< for one run of one row
    int repeats = 5;                                                            ///< samples of each row's time
    std::size_t baseline = 0;                                                   ///< a row's place
    bool record_depths = false;                                                 ///< in one more run, which is not timed
};

/// Runs the rows in turns, each on its search's threads. A row that the time limit stops runs once. It is
/// estimated if it goes depth first and has no table.
Comparison compare(const std::vector<Contender>& rows, const CompareOptions& options = {});

/// Text, CSV, JSON, Markdown or HTML. Several comparisons, such as of rising sizes, also show how each row grows.
std::string render(std::span<const Comparison> comparisons, Format format = Format::text);

inline std::string render(const Comparison& comparison, Format format = Format::text) {
    return render({&comparison, 1}, format);
}

namespace detail {

/// The same rows for a strategy that makes its own subjects, and may take other names than they have. With no
/// `methods`, every row keeps the strategy's method.
std::vector<Contender> variations(const std::string& strategy, const std::vector<std::string>& orderings,
                                  const std::vector<Method>& methods,
                                  const std::function<Subject(const Variation&)>& make);

/// "by beam".
std::string method_variant(Method method);

}  // namespace detail

}  // namespace backtrack::analysis
