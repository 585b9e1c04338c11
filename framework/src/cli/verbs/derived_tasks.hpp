#pragma once

#include "cli/args/invocation.hpp"

namespace backtrack::cli::detail {

/// The job's own task for a verb, or for `sample` and `--optimal` one that is made from its own. Its `runner` is empty
/// if the job cannot do that.
Task task_for(Verb verb, const Job& job, const SolutionChoice& choice);

}  // namespace backtrack::cli::detail
