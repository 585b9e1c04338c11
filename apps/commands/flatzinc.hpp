#pragma once

#include <functional>

#include "backtrack/cli/command.hpp"
#include "backtrack/cp/job.hpp"
#include "backtrack/problems/flatzinc/flatzinc_file.hpp"

namespace backtrack::app {

/// Makes the job of a strategy from its tree.
using FlatJobMaker =
    std::function<cli::Job(const flatzinc::FlatModel&, const cp::Tree&, const cli::Printer<cp::Tree>&)>;

/// The command `flatzinc`, for a front end whose jobs are not just those of `cp::job`.
cli::Command flatzinc_command(const FlatJobMaker& make_job);

}  // namespace backtrack::app
