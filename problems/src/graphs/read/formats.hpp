#pragma once

#include <backtrack/problems/graphs/graph_file.hpp>
#include <backtrack/problems/text/line_reader.hpp>

#include <iosfwd>

namespace backtrack::graphs::read {

/// Each reads one format, from the start of the input to its end.
GraphFile read_dimacs(text::LineReader& lines);
GraphFile read_dimacs_binary(std::istream& input);
GraphFile read_dot(text::LineReader& lines);
GraphFile read_edge_list(text::LineReader& lines);
GraphFile read_graphml(text::LineReader& lines);
GraphFile read_matrix_market(text::LineReader& lines);
GraphFile read_tsplib(text::LineReader& lines);

}  // namespace backtrack::graphs::read
