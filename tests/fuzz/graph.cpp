#include <algorithm>
#include <functional>
#include <set>

#include "backtrack/problems/graphs/graph_file.hpp"
#include "fuzz.hpp"

void fuzz::read(std::istream& input) {
    const backtrack::graphs::GraphFile graph = backtrack::graphs::read_graph(input);
    expect(graph.vertex_count <= backtrack::graphs::vertex_limit, "the vertices are within the limit");
    expect(graph.names.empty() || std::set(graph.names.begin(), graph.names.end()).size() == graph.vertex_count,
           "each vertex has a name of its own");
    expect(std::ranges::adjacent_find(graph.edges, std::greater_equal()) == graph.edges.end(), "the edges rise");
    for (const auto& [first, second] : graph.edges) {
        expect(first < second && second < graph.vertex_count, "an edge joins two of the vertices");
    }
}
