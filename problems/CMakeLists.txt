add_library(backtrack_permutations INTERFACE)
add_library(backtrack::permutations ALIAS backtrack_permutations)
target_include_directories(backtrack_permutations INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(backtrack_permutations INTERFACE backtrack::backtrack)

add_subdirectory(src/text)
add_subdirectory(src/exact_cover)
add_subdirectory(src/graphs/read)
add_subdirectory(src/queens)
add_subdirectory(src/sudoku)

add_library(backtrack_graphs STATIC
    src/graphs/clique.cpp
    src/graphs/coloring.cpp
    src/graphs/graph.cpp
    src/graphs/hamilton_edges.cpp
    src/graphs/structure.cpp
    src/graphs/tour.cpp)
add_library(backtrack::graphs ALIAS backtrack_graphs)
target_link_libraries(backtrack_graphs PUBLIC backtrack_graph_file Boost::headers)

add_library(backtrack_tiles STATIC src/tiles/board.cpp src/tiles/board_file.cpp src/tiles/row.cpp)
add_library(backtrack::tiles ALIAS backtrack_tiles)
target_link_libraries(backtrack_tiles PUBLIC backtrack_text PRIVATE fmt::fmt)

add_library(backtrack_problems INTERFACE)
add_library(backtrack::problems ALIAS backtrack_problems)
target_link_libraries(backtrack_problems INTERFACE
    backtrack::exact_cover backtrack::graphs backtrack::permutations backtrack::queens backtrack::sudoku backtrack::tiles)
