#pragma once

// A model under the driver and the analyses. Link with backtrack::cp_cli.
//
// Each name of constraints is a pruner: while it is off, they are only checked. The pruners NAME:values, NAME:bounds
// and NAME:domains are off unless asked for, and then set the strength.

#include <functional>
#include <string>

#include "backtrack/analysis/subject.hpp"
#include "backtrack/cli/job.hpp"
#include "backtrack/cp/explain.hpp"
#include "backtrack/cp/model.hpp"
#include "backtrack/cp/solve.hpp"

namespace backtrack::cp {

/// All the verbs. `solve` is `cp::solve`, which tells `on_improvement` of each solution that beats those before it.
/// By default a solution is printed as the values of the variables that are not hidden.
cli::Job job(const Tree& tree, cli::Printer<Tree> print = {},
             const std::function<void(const Solution&, Value)>& on_improvement = {});

/// The verb `explain` of that job, with other options.
cli::Task explaining(const Tree& tree, ExplainOptions options);

/// The count of `tree`, for `analysis::check`, `compare`, `estimate` and `tree`.
analysis::Subject subject(const Tree& tree);

}  // namespace backtrack::cp
