add_subdirectory(halves)

backtrack_library(queens STATIC
    arrays.cpp
    board_file.cpp
    column_list.cpp
    fewest_first.cpp
    first_by_scatter.cpp
    grid.cpp
    masked_bitboard.cpp
    picture.cpp
    puzzle.cpp
    scatter.cpp
    symmetries.cpp)
target_link_libraries(backtrack_queens PUBLIC backtrack_text PRIVATE backtrack_queens_halves fmt::fmt)

add_subdirectory(cuda)
