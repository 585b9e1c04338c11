find_package(Catch2 REQUIRED)

set(BACKTRACK_INSTANCES ${PROJECT_SOURCE_DIR}/../shared/instances CACHE PATH
    "A folder of public instances with known answers; their tests are skipped without it")

add_library(test_support STATIC support/catch_main.cpp)
target_include_directories(test_support PUBLIC .)
target_compile_options(test_support PRIVATE -O0)
target_link_libraries(test_support PUBLIC backtrack::backtrack Catch2::Catch2)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
    target_link_libraries(test_support PUBLIC Catch2::Catch2WithMain)
endif()

# A CTest test of the cases that `selection` picks. It fails if that is none, which Catch2 v2 takes for a success.
function(add_cases name program selection label)
    add_test(NAME ${name} COMMAND ${program} --filenames-as-tags ${selection})
    set_tests_properties(${name} PROPERTIES LABELS ${label} FAIL_REGULAR_EXPRESSION "No tests ran")
endfunction()

# One program for a folder, and a CTest test for each of its files. Cases tagged [heavy] are too slow under
# sanitizers, so they make up a test of their own.
function(add_suite folder)
    cmake_parse_arguments(SUITE "HEAVY" "" "FILES;LINK" ${ARGN})
    add_executable(${folder}_tests)
    target_link_libraries(${folder}_tests PRIVATE test_support ${SUITE_LINK})
    backtrack_group(${folder}_tests 0)
    foreach(name IN LISTS SUITE_FILES)
        target_sources(${folder}_tests PRIVATE ${folder}/${name}_test.cpp)
        add_cases(${folder}/${name} ${folder}_tests "[#${name}_test]~[heavy]~[instances]" ${folder})
    endforeach()
    if(SUITE_HEAVY)
        add_cases(${folder}/heavy ${folder}_tests "[heavy]~[instances]" heavy)
    endif()
endfunction()

add_subdirectory(cuda_emulation)

add_suite(framework
    FILES archetype chosen_solutions copied_state count in_place_state layer_count limits machine methods optimization
          schedule search tables vector_search
    LINK backtrack::simd)
# With extensions, a 128-bit integer is a word too.
set_target_properties(framework_tests PROPERTIES CXX_EXTENSIONS ON)

add_suite(long_runs FILES accelerators checkpoint cluster progress remembered_states self_checks shards
    LINK backtrack::checkpoint backtrack_link)
target_sources(long_runs_tests PRIVATE long_runs/questions.cpp)
target_include_directories(long_runs_tests PRIVATE ${PROJECT_SOURCE_DIR}/framework/src)
target_compile_definitions(long_runs_tests PRIVATE BACKTRACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_suite(cli FILES core_shares driver LINK backtrack::cli)
target_include_directories(cli_tests PRIVATE ${PROJECT_SOURCE_DIR}/framework/src)

add_suite(analysis FILES check check_generators check_tables compare estimate tree
    LINK backtrack::analysis nlohmann_json::nlohmann_json)

# Apart, since it searches, and so is worth optimising.
add_library(reason_checker STATIC cp/bounds_checker.cpp cp/reason_checker.cpp)
target_include_directories(reason_checker PUBLIC ${PROJECT_SOURCE_DIR}/framework/src)
target_link_libraries(reason_checker PRIVATE test_support backtrack::cp)
backtrack_optimize(reason_checker -O1)

add_suite(cp FILES bounds classes explain flatzinc_file learning propagators pruners search signatures sizes unbounded
    LINK backtrack::checkpoint backtrack::cp_cli backtrack::flatzinc reason_checker)

# Each of these files has a namespace of its own, since the problems share names.
add_suite(problems HEAVY
    FILES city_table clique coloring exact_cover graph_file hamilton multiple_cover permutations queens queens_halves
        queens_puzzle sudoku text tiles sudoku_vectors tile_patterns tsp tsplib_file tsptw
    LINK backtrack::simd backtrack::problems emulated_cuda)
target_include_directories(problems_tests PRIVATE
    ${PROJECT_SOURCE_DIR}/problems/src/queens/cuda ${PROJECT_SOURCE_DIR}/problems/src/queens/halves)
# Sanitizers cannot follow the emulation's fibers, so its tests count as heavy.
target_sources(problems_tests PRIVATE problems/queens_cards_test.cpp)
add_cases(problems/queens_cards problems_tests "[cards]" heavy)

add_suite(apps HEAVY
    FILES analysis_verbs command_line counting docs exact_cover examples flatzinc input_options long_run output_file
          problems queens salesman streams sudoku
    LINK backtrack::graphs backtrack::salesman nlohmann_json::nlohmann_json)
target_sources(apps_tests PRIVATE support/program.cpp)
target_compile_definitions(apps_tests PRIVATE
    BACKTRACK_BINARY_DIR="${PROJECT_BINARY_DIR}"
    BACKTRACK_INSTANCES="${BACKTRACK_INSTANCES}"
    BACKTRACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

backtrack_group(framework_tests 4)

# The framework's tests are optimised, as users' code is. For the others that would only cost time.
target_compile_options(framework_tests PRIVATE $<$<CONFIG:Release>:-O2>)
foreach(folder analysis apps cli cp long_runs problems)
    target_compile_options(${folder}_tests PRIVATE -O0)
endforeach()

find_program(BACKTRACK_BROWSER NAMES chromium chromium-browser google-chrome DOC "For the test of the HTML pages")
target_sources(apps_tests PRIVATE apps/browser_test.cpp)
target_compile_definitions(apps_tests PRIVATE BACKTRACK_BROWSER="${BACKTRACK_BROWSER}")
if(BACKTRACK_BROWSER)
    add_cases(apps/browser apps_tests "[browser]" heavy)
endif()
find_program(BACKTRACK_MINIZINC minizinc DOC "For the test of the solver under MiniZinc")
target_sources(apps_tests PRIVATE apps/minizinc_test.cpp)
target_compile_definitions(apps_tests PRIVATE BACKTRACK_MINIZINC="${BACKTRACK_MINIZINC}")
if(BACKTRACK_MINIZINC)
    add_cases(apps/minizinc apps_tests "[minizinc]" heavy)
endif()
target_sources(apps_tests PRIVATE apps/gpu_test.cpp)
add_cases(apps/gpu apps_tests "[cards]" heavy)

target_sources(apps_tests PRIVATE apps/mpi_test.cpp)
if(TARGET backtrack::mpi AND MPIEXEC_EXECUTABLE)
    add_cases(apps/mpi apps_tests "[mpi]" heavy)
    set_tests_properties(apps/mpi PROPERTIES ENVIRONMENT BACKTRACK_MPIEXEC=${MPIEXEC_EXECUTABLE})
endif()
# Last, since it brings in the namespace backtrack, and the others call a function of that name.
target_sources(apps_tests PRIVATE apps/instances_test.cpp)
if(EXISTS ${BACKTRACK_INSTANCES})
    add_cases(apps/instances apps_tests "[instances]" heavy)
endif()

# The longest start first.
set_tests_properties(apps/heavy long_runs/checkpoint problems/heavy PROPERTIES COST 100)

# Makes system calls fail, in a program that loads it by LD_PRELOAD.
add_library(system_faults MODULE support/system_faults.cpp)
target_link_libraries(system_faults PRIVATE ${CMAKE_DL_LIBS})
target_compile_features(system_faults PRIVATE cxx_std_20)
target_compile_definitions(apps_tests PRIVATE BACKTRACK_SYSTEM_FAULTS="$<TARGET_FILE:system_faults>")

add_subdirectory(toolchain)
add_subdirectory(fuzz)

# .ci/package builds these as a project of their own. This puts them in compile_commands.json, for clang-tidy.
add_library(outside_project OBJECT EXCLUDE_FROM_ALL package/core.cpp package/driver.cpp package/model.cpp
    package/problems.cpp ${PROJECT_SOURCE_DIR}/framework/src/cp/relaxation/without_clp.cpp)
target_link_libraries(outside_project PRIVATE backtrack::cli backtrack::problems)

# Without a mistake the file must compile.
add_library(misuse OBJECT framework/misuse.cpp)
target_link_libraries(misuse PRIVATE backtrack::backtrack)

function(add_misuse mistake message)
    add_test(NAME framework/misuse_${mistake} COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -DMISTAKE=${mistake}
        -I${PROJECT_SOURCE_DIR}/framework/include ${CMAKE_CURRENT_SOURCE_DIR}/framework/misuse.cpp)
    set_tests_properties(framework/misuse_${mistake} PROPERTIES PASS_REGULAR_EXPRESSION ${message})
endfunction()

add_misuse(1 "needs `bool is_solution")
add_misuse(2 "must take the state as `State&`")
add_misuse(3 "needs `void undo")
add_misuse(4 "`apply` returns void")
add_misuse(5 "needs `bool is_solution")
add_misuse(6 "`multiplicity` must be")
add_misuse(7 "this pruner is `bool")
add_misuse(8 "weight is `integer")
add_misuse(9 "accumulator as `T&`")
add_misuse(10 "a cost is `number")
add_misuse(11 "must not be `mutable`")
add_misuse(12 "a key is `key")
add_misuse(13 "AStar and Beam need a bound")
add_misuse(14 "must take the state as `State&`")
add_misuse(15 "accumulator as `T&`")
