add_subdirectory(commands)

add_executable(backtrack_program backtrack/main.cpp)
set_target_properties(backtrack_program PROPERTIES OUTPUT_NAME backtrack)
target_link_libraries(backtrack_program PRIVATE backtrack_commands backtrack_cards)

add_subdirectory(minizinc)
if(BACKTRACK_INSTALL)
    add_subdirectory(package)
endif()

function(add_example name)
    add_executable(example_${name} examples/${name}.cpp)
    set_target_properties(example_${name} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
    target_link_libraries(example_${name} PRIVATE ${ARGN})
endfunction()

add_example(coins backtrack::cli)
add_example(compare backtrack::analysis backtrack::queens)
add_example(dominoes backtrack::cli)
add_example(golomb backtrack::backtrack)
add_example(graceful backtrack::backtrack)
add_example(job_shop backtrack::cp)
add_example(langford backtrack::cli backtrack::simd $<TARGET_NAME_IF_EXISTS:backtrack::mpi>)
if(TARGET backtrack::mpi)
    add_example(long_run backtrack::checkpoint backtrack::mpi backtrack::queens)
endif()
add_example(magic_square backtrack::cp_cli)
add_example(peg_solitaire backtrack::backtrack)
add_example(permutations_to_queens backtrack::permutations)
add_example(polyominoes backtrack::exact_cover)
add_example(queens backtrack::backtrack)
add_example(queens_model backtrack::cp)
add_example(rush_hour backtrack::backtrack)
add_example(walks backtrack::backtrack)

add_executable(backtrack_bench EXCLUDE_FROM_ALL
    bench/clique.cpp
    bench/dancing_links.cpp
    bench/estimates.cpp
    bench/exact_cover.cpp
    bench/footprint.cpp
    bench/gpu.cpp
    bench/growth.cpp
    bench/hand_written.cpp
    bench/harness.cpp
    bench/long_runs.cpp
    bench/main.cpp
    bench/minizinc.cpp
    bench/models.cpp
    bench/multiple_links.cpp
    bench/optimization.cpp
    bench/overhead.cpp
    bench/process.cpp
    bench/queens_counting.cpp
    bench/queens_solving.cpp
    bench/simulation.cpp
    bench/states.cpp
    bench/states_by_hand.cpp
    bench/sudoku.cpp
    bench/tsptw.cpp
    bench/vectors.cpp)
set_target_properties(backtrack_bench PROPERTIES OUTPUT_NAME backtrack-bench)
add_dependencies(backtrack_bench backtrack_fzn backtrack_program)
target_include_directories(backtrack_bench PRIVATE .)
target_compile_definitions(backtrack_bench PRIVATE
    BACKTRACK_COMPILER="${CMAKE_CXX_COMPILER}"
    BACKTRACK_CORE_LIBRARY="$<TARGET_FILE:backtrack_backtrack>"
    BACKTRACK_FZN="$<TARGET_FILE:backtrack_fzn>"
    BACKTRACK_PROGRAM="$<TARGET_FILE:backtrack_program>"
    BACKTRACK_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(backtrack_bench PRIVATE
    backtrack::analysis backtrack::simd backtrack::problems Boost::program_options fmt::fmt
    nlohmann_json::nlohmann_json)
backtrack_group(backtrack_bench 9)
