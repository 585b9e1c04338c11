#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphviz.hpp>

#include "dot_outline.hpp"
#include "formats.hpp"
#include "graph_builder.hpp"
#include "syntax.hpp"

namespace backtrack::graphs::read {

GraphFile read_dot(text::LineReader& lines) {
    DotOutline outline = outline_dot(remaining_text(lines));

    struct Vertex {
        std::uint32_t number = 0;
    };
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, Vertex> parsed;
    boost::dynamic_properties properties;
    properties.property("node_id", boost::get(&Vertex::number, parsed));
    boost::read_graphviz(outline.text, parsed, properties);

    GraphBuilder builder("DOT");
    if (outline.directed) {
        builder.note_directed();
    }
    for (std::size_t source = 0; source < boost::num_vertices(parsed); ++source) {
        for (const auto target : boost::make_iterator_range(boost::adjacent_vertices(source, parsed))) {
            builder.add_edge(parsed[source].number, parsed[target].number);
        }
    }
    return std::move(builder).finish(std::move(outline.names));
}

}  // namespace backtrack::graphs::read
