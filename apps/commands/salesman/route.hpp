#pragma once

// What the commands for tours share: their options, and a tour in the words of the user's file.

#include <optional>
#include <string>
#include <vector>

#include "backtrack/cli/command.hpp"
#include "backtrack/problems/salesman/cities.hpp"

namespace backtrack::app {

cli::Parameter metric_option();

/// Empty if none was given. Throws UsageError for a name that is not known.
std::string metric_of(const cli::Instance& parameters);

/// Costs are doubles in the file's own unit, for `--better-than` and for output. A length has at most 15 digits, so
/// different ones stay different, and print exactly. This makes them integers again if the file has no decimals.
cli::Amend whole_lengths(int decimals);

/// An instance of `tsp`, with what `--path`, `--from` and `--to` make of it.
class Route {
public:
    Route() = default;

    /// Throws UsageError.
    Route(salesman::Cities cities, const cli::Instance& parameters);

    /// What is searched. For a path, city 0 joins its ends.
    const salesman::Cities& cities() const { return cities_; }

    double in_units(salesman::Length length) const { return static_cast<double>(length) / unit_; }

    std::string name(int city) const;

    /// A tour from city 0, as the user asked for it.
    std::string text(const std::vector<int>& tour) const;
    cli::Value json(const std::vector<int>& tour) const;

private:
    std::vector<int> arranged(std::vector<int> tour) const;

    salesman::Cities cities_{salesman::Distances(1), 0, {"1"}};
    double unit_ = 1;
    bool is_path_ = false;
    std::optional<int> from_;
    std::optional<int> to_;
};

}  // namespace backtrack::app
