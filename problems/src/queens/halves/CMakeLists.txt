backtrack_library(queens_halves STATIC
    count_boards.cpp disjoint_pairs.cpp half_boards.cpp halves.cpp plain_count.cpp plan.cpp ranked_halves.cpp)
target_include_directories(backtrack_queens_halves PRIVATE . ${PROJECT_SOURCE_DIR}/problems/include)
target_link_libraries(backtrack_queens_halves PRIVATE backtrack::backtrack hwy::hwy)

# Highway includes these once for each instruction set.
set_source_files_properties(disjoint_pairs.cpp half_boards.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
