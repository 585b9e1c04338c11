# backtrack._core, the compiled part of the Python package.

find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
    message(FATAL_ERROR "The Python package needs what was not found: Python 3.10 with its headers (python3-dev).")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind CONFIG REQUIRED HINTS ${nanobind_folder})

set(problem_sources src/problem/assemble.cpp src/problem/problem.cpp src/problem/problem_search.cpp
    src/problem/rules.cpp src/problem/values.cpp)
set(model_sources src/model/expressions.cpp src/model/functions.cpp src/model/model.cpp src/model/model_search.cpp)
set(other_sources
    src/call.cpp src/driver.cpp src/interpreter.cpp src/module.cpp src/options.cpp src/prepared_search.cpp)
nanobind_add_module(backtrack_python NOMINSIZE NB_SUPPRESS_WARNINGS ${problem_sources} ${model_sources} ${other_sources})
get_target_property(nanobind_library backtrack_python LINK_LIBRARIES)
list(FILTER nanobind_library INCLUDE REGEX "^nanobind")
target_compile_options(${nanobind_library} PRIVATE -w)  # it is not written for our warnings
set_target_properties(backtrack_python PROPERTIES OUTPUT_NAME _core UNITY_BUILD_MODE GROUP)
foreach(group problem model other)
    set_source_files_properties(${${group}_sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
backtrack_group(backtrack_python 0)
backtrack_optimize(backtrack_python -O2)
target_include_directories(backtrack_python PRIVATE src)
target_link_libraries(backtrack_python PRIVATE backtrack::checkpoint backtrack_commands backtrack_cards)

install(TARGETS backtrack_python LIBRARY DESTINATION backtrack COMPONENT python)

# What MiniZinc needs in order to flatten a model for the problem `minizinc`. It never starts the executable for that.
set(executable fzn-backtrack)
configure_file(../minizinc/backtrack.msc.in backtrack.msc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/backtrack.msc DESTINATION backtrack/minizinc/solvers COMPONENT python)
install(DIRECTORY ../minizinc/library/ DESTINATION backtrack/minizinc/backtrack COMPONENT python)
