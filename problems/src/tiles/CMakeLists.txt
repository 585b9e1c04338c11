backtrack_library(tiles STATIC board.cpp board_file.cpp growing_patterns.cpp pattern_tables.cpp row.cpp)
target_link_libraries(backtrack_tiles PUBLIC backtrack_text PRIVATE fmt::fmt)
