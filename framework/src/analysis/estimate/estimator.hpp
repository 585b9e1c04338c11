#pragma once

#include "backtrack/analysis/compare.hpp"
#include "backtrack/analysis/estimate.hpp"

namespace backtrack::analysis::detail {

/// `estimate`, when the trial run has been made. All of the options' time goes to probes. Without
/// `counts_solutions` it neither gives nor warns about the solutions of a count.
Estimate estimate_after(const Erased& subject, const Result& trial, const EstimateOptions& options,
                        bool counts_solutions);

/// A row's figures for the whole run: measured, or else estimated.
inline double whole_seconds(const Measurement& row) {
    return row.estimate && row.estimate->seconds ? row.estimate->seconds->value : row.seconds;
}
inline double whole_nodes(const Measurement& row) {
    return row.estimate ? row.estimate->nodes.value : static_cast<double>(row.statistics.nodes);
}

}  // namespace backtrack::analysis::detail
