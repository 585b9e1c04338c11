#pragma once

// The driver of the command line, run within the interpreter: for the built-in problems, and for every analysis.

#include <functional>
#include <string>

#include "backtrack/cli/task.hpp"
#include "prepared_search.hpp"

namespace backtrack::python {

/// Runs the driver on a problem whose one strategy has the job that `prepare` makes. `request` is the package's
/// `Request`, whose first two arguments are the verb and the problem's name. It is given the results.
void analyze(Call& call, nb::handle request, const std::function<cli::Job()>& prepare);

void bind_driver(nb::module_& module);

}  // namespace backtrack::python
