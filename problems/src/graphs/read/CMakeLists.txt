backtrack_library(graph_file STATIC
    detect.cpp
    dimacs.cpp
    dot/dot.cpp
    graph6.cpp
    graph_builder.cpp
    graphml.cpp
    matrix_market.cpp
    read_graph.cpp
    table/adjacency_lists.cpp
    table/adjacency_matrix.cpp
    table/edge_list.cpp
    table/header.cpp
    table/names.cpp
    table/rows.cpp
    table/table.cpp
    tsplib.cpp
    unsupported.cpp)
target_include_directories(backtrack_graph_file PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/problems/include> PRIVATE .)
target_link_libraries(backtrack_graph_file PUBLIC backtrack::backtrack PRIVATE backtrack_text fmt::fmt ICU::uc pugixml::pugixml)
backtrack_optimize(backtrack_graph_file -O2)
