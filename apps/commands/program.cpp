#include "commands.hpp"

namespace backtrack::app {

cli::Program built_in_program() {
    return {
        .name = "backtrack",
        .version = BACKTRACK_VERSION,
        .summary = "Exhaustive search: solve, count and list, and compare ways to do so.",
        .commands = {queens_command(), permutations_command(), coloring_command(), clique_command(), hamilton_command(),
                     knights_command(), tiles_command(), sudoku_command(), exact_cover_command(), tsp_command(),
                     tsptw_command(), flatzinc_command(), minizinc_command()}};
}

}  // namespace backtrack::app
