backtrack_library(graph_file STATIC
    block_buffer.cpp
    detect.cpp
    dimacs.cpp
    dimacs_binary.cpp
    dot.cpp
    dot_outline.cpp
    dot_tokens.cpp
    edge_list.cpp
    edge_list_header.cpp
    edge_list_lookalikes.cpp
    edge_list_names.cpp
    edge_list_rows.cpp
    graph_builder.cpp
    graphml.cpp
    matrix_market.cpp
    read_graph.cpp
    tsplib.cpp
    vertex_names.cpp
    xml_tags.cpp)
target_include_directories(backtrack_graph_file PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/problems/include>)
target_link_libraries(backtrack_graph_file PUBLIC backtrack::backtrack PRIVATE backtrack_text Boost::graph fmt::fmt)
backtrack_optimize(backtrack_graph_file -O2)
