add_subdirectory(read)

backtrack_library(graphs STATIC graph.cpp structure.cpp tour.cpp hamilton_edges.cpp coloring.cpp clique.cpp)
target_link_libraries(backtrack_graphs PUBLIC backtrack_graph_file Boost::headers)
