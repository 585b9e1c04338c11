# The built-in problems as commands of the driver, for every front end.

function(add_commands target)
    add_library(${target} STATIC ${ARGN})
    target_include_directories(${target} PUBLIC .)
    target_link_libraries(${target} PUBLIC backtrack::cli)
    backtrack_group(${target} 5)
endfunction()

find_package(Iconv REQUIRED)  # old checkpoints name their input's encoding as iconv does
add_commands(backtrack_flatzinc_command models/flatzinc.cpp migrations/old_flatzinc.cpp migrations/old_text.cpp)
target_link_libraries(backtrack_flatzinc_command
    PUBLIC backtrack::cp_cli backtrack::flatzinc
    PRIVATE Boost::headers Iconv::Iconv)
backtrack_optimize(backtrack_flatzinc_command -O1)

add_commands(backtrack_salesman_commands
    migrations/old_cities.cpp salesman/route.cpp salesman/tsp.cpp salesman/tsptw.cpp)
target_link_libraries(backtrack_salesman_commands PRIVATE backtrack_flatzinc_command backtrack::salesman)
backtrack_optimize(backtrack_salesman_commands -O2)

add_commands(backtrack_commands
    exact_cover.cpp
    graphs/clique.cpp
    graphs/coloring.cpp
    graphs/graph_input.cpp
    migrations/old_boards.cpp
    migrations/old_graphs.cpp
    models/child_process.cpp
    models/minizinc.cpp
    queens/classes.cpp
    queens/command.cpp
    queens/constraints.cpp
    queens/fewest_first.cpp
    queens/output.cpp
    queens/scatter.cpp
    queens/arrays.cpp
    queens/bitboard.cpp
    queens/halves.cpp
    queens/input.cpp
    queens/masked.cpp
    graphs/tours.cpp
    permutations.cpp
    sudoku.cpp
    tiles.cpp
    program.cpp)
target_compile_definitions(backtrack_commands PRIVATE BACKTRACK_VERSION="${PROJECT_VERSION}")
target_link_libraries(backtrack_commands PUBLIC
    backtrack_flatzinc_command backtrack_salesman_commands backtrack::simd backtrack::problems
    $<TARGET_NAME_IF_EXISTS:backtrack::mpi>)

# What opens graphics cards. A front end links it after the commands, so that tests can put an emulation in its place.
if(BACKTRACK_CUDA)
    add_library(backtrack_cards INTERFACE)
    target_link_libraries(backtrack_cards INTERFACE backtrack::cuda)
else()
    add_library(backtrack_cards OBJECT queens/without_cuda.cpp)
    target_link_libraries(backtrack_cards PRIVATE backtrack::queens)
endif()
