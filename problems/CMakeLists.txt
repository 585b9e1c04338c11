foreach(problem permutations queens)
    add_library(backtrack_${problem} INTERFACE)
    add_library(backtrack::${problem} ALIAS backtrack_${problem})
    target_include_directories(backtrack_${problem} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    target_link_libraries(backtrack_${problem} INTERFACE backtrack::backtrack)
endforeach()

add_subdirectory(src/queens/halves)
target_link_libraries(backtrack_queens INTERFACE backtrack_queens_halves)
add_subdirectory(src/text)
add_subdirectory(src/graphs/read)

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
