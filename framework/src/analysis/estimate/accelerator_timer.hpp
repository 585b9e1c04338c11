#pragma once

#include <functional>
#include <vector>

#include "backtrack/detail/batches/solution_batch.hpp"
#include "backtrack/detail/random.hpp"

namespace backtrack::analysis::detail {

/// Finds how many threads a search's accelerators are worth, by timing them on solutions that probes have timed on the
/// processor.
class AcceleratorTimer {
public:
    /// Opens the accelerators that the settings ask for. Throws DeviceError.
    explicit AcceleratorTimer(const backtrack::detail::Settings& settings);

    /// The arguments are those of `ProbePlan::on_solution`.
    void add(const void* state, Count multiplicity, double seconds, double stands_for);

    /// Of all accelerators together; 0 if there is none. Each runs for about half a second. Throws DeviceError if one
    /// miscounts.
    double threads_worth(const std::function<bool()>& gives_up);

private:
    struct Sample {
        Count multiplicity;
        double seconds;
    };

    double threads_worth(backtrack::detail::SolutionBatch& batch, const std::function<bool()>& gives_up);

    backtrack::detail::SolutionBatches batches_;
    backtrack::detail::SolutionBatches states_;  ///< the first has the state of each sample
    std::vector<Sample> samples_;
    std::vector<double> stand_for_;  ///< how many solutions the samples up to each one do
    backtrack::detail::Random random_{0};
};

}  // namespace backtrack::analysis::detail
