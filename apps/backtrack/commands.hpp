#pragma once

#include "backtrack/cli/command.hpp"

namespace backtrack::app {

cli::Command queens_command();
cli::Command permutations_command();

}  // namespace backtrack::app
