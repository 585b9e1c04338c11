#pragma once

// The size and the time of a run, before it is made.

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backtrack/analysis/format.hpp"
#include "backtrack/analysis/subject.hpp"

namespace backtrack::analysis {

/// A value with its 95% confidence interval.
struct Figure {
    double value = 0;
    double low = 0;
    double high = 0;
};

struct Estimate {
    std::string name;  ///< from the options
    Figure nodes;
    std::optional<Figure> solutions;  ///< if they are counted, or the first is looked for
    std::optional<Figure> seconds;    ///< at the speed of a trial run, on the search's threads
    std::uint64_t probes = 0;
    bool exact = false;                 ///< the trial run finished
    std::vector<std::string> warnings;  ///< why the figures are not to be relied on, if they are not
};

struct EstimateOptions {
    std::string name{};
    std::uint64_t seed = 0;
    std::chrono::duration<double> time_limit = std::chrono::seconds(1);  ///< a quarter of it is the trial run

    /// Makes exactly this many probes and no trial run, so that the result depends on the seed alone.
    std::optional<std::uint64_t> probes{};
};

/// Estimates by stochastic enumeration: a probe goes down the tree with a random sample of each level. Of the
/// search's limits, only the depth limit and `stop_when` apply.
Estimate estimate(const Subject& subject, const EstimateOptions& options = {});

/// Text or JSON.
std::string render(const Estimate& estimate, Format format = Format::text);

}  // namespace backtrack::analysis
