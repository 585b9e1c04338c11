backtrack_library(sudoku STATIC
    bands.cpp
    cells.cpp
    grid.cpp
    line.cpp
    notation.cpp
    puzzle.cpp
    puzzle_file.cpp
    symbols.cpp
    techniques.cpp)
target_include_directories(backtrack_sudoku PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/problems/include>)
target_link_libraries(backtrack_sudoku PUBLIC backtrack::backtrack PRIVATE backtrack_text fmt::fmt)

if(sudoku_simd IN_LIST backtrack_built)
    add_subdirectory(simd)
endif()
