#pragma once

#include "backtrack/cli/command.hpp"

namespace backtrack::app {

/// All the commands below, as the program `backtrack`. The jobs that they prepare may refer to their `Instance`.
cli::Program built_in_program();

cli::Command queens_command();
cli::Command permutations_command();
cli::Command coloring_command();
cli::Command clique_command();
cli::Command hamilton_command();
cli::Command knights_command();
cli::Command tiles_command();
cli::Command sudoku_command();
cli::Command exact_cover_command();
cli::Command tsp_command();
cli::Command tsptw_command();
cli::Command flatzinc_command();
cli::Command minizinc_command();

}  // namespace backtrack::app
