backtrack_library(graph_file STATIC
    block_buffer.cpp
    detect.cpp
    dimacs/dimacs.cpp
    dimacs/dimacs_binary.cpp
    dot/dot.cpp
    dot/dot_outline.cpp
    dot/dot_tokens.cpp
    edge_list/edge_list.cpp
    edge_list/header.cpp
    edge_list/lookalikes.cpp
    edge_list/names.cpp
    edge_list/rows.cpp
    graph_builder.cpp
    graphml/graphml.cpp
    graphml/xml_tags.cpp
    matrix_market.cpp
    read_graph.cpp
    tsplib.cpp
    vertex_names.cpp)
target_include_directories(backtrack_graph_file PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/problems/include> PRIVATE .)
target_link_libraries(backtrack_graph_file PUBLIC backtrack::backtrack PRIVATE backtrack_text Boost::graph fmt::fmt)
backtrack_optimize(backtrack_graph_file -O2)

# g++ 16 sees a read out of bounds in Boost's dynamic_property_map, on a path that is never taken.
target_compile_options(backtrack_graph_file PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds>)
