add_library(backtrack_queens_halves STATIC disjoint_pairs.cpp half_boards.cpp halves.cpp division.cpp quarters.cpp)
target_include_directories(backtrack_queens_halves PRIVATE . ${PROJECT_SOURCE_DIR}/problems/include)
target_link_libraries(backtrack_queens_halves PRIVATE backtrack::backtrack hwy::hwy)
