add_subdirectory(read)

backtrack_library(graphs STATIC
    blocks.cpp clique.cpp graph.cpp structure.cpp
    coloring/block_colorer.cpp coloring/coloring.cpp coloring/coloring_by_blocks.cpp coloring/coloring_sweep.cpp
    coloring/decision.cpp coloring/hints.cpp coloring/local_search.cpp coloring/weighted_coloring.cpp
    tours/cut_pairs.cpp tours/hamilton_edges.cpp tours/restricted_tours.cpp tours/tour.cpp tours/two_factors.cpp)
target_link_libraries(backtrack_graphs PUBLIC backtrack_graph_file Boost::headers)
