backtrack_library(permutations INTERFACE)
target_include_directories(backtrack_permutations INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(backtrack_permutations INTERFACE backtrack::backtrack)

if(TARGET fmt::fmt AND TARGET ICU::uc)
    add_subdirectory(src/text)
endif()
foreach(problem exact_cover flatzinc graphs queens salesman sudoku tiles)
    if(problem IN_LIST backtrack_built)
        add_subdirectory(src/${problem})
    endif()
endforeach()

if(problems IN_LIST backtrack_built)
    backtrack_library(problems INTERFACE)
    target_link_libraries(backtrack_problems INTERFACE
        backtrack::exact_cover backtrack::flatzinc backtrack::graphs backtrack::permutations backtrack::queens
        backtrack::salesman backtrack::sudoku backtrack::sudoku_simd backtrack::tiles)
endif()
