#pragma once

// The reader of each format, and what they all use.

#include <backtrack/problems/graphs/graph_file.hpp>

#include "../../text/word_reader.hpp"

namespace backtrack::graphs::read {

using namespace text;

/// Told from the digits, since 1e-400 is not zero but converts to it.
inline bool is_zero(std::string_view field) {
    return field == "0" || (is_number(field) && !has_any(field.substr(0, field.find_first_of("eE")), "123456789"));
}

/// All the lines that are left, each ended by LF.
inline std::string remaining_text(LineReader& lines) {
    std::string all;
    while (const auto line = lines.next()) {
        all.append(*line).push_back('\n');
    }
    return all;
}

/// The format of the text ahead in `lines`, of which none is consumed, or `automatic` for a table of any kind. Throws
/// `InputError` if there is no text, or if it is ambiguous or of a known format that has no reader.
GraphFormat detect_format(LineReader& lines, const GraphFileOptions& options);

/// The name of the format of the text ahead, if it is a known one that has no reader. `first` is its first line but
/// for comments, in lower case.
std::string_view unsupported_format(LineReader& lines, std::string_view first, std::string_view extension);

/// Each reads one format, from the start of the input to its end.
GraphFile read_dimacs(LineReader& lines);
GraphFile read_dimacs_binary(std::istream& input);
GraphFile read_dot(LineReader& lines);
GraphFile read_graphml(LineReader& lines);
GraphFile read_matrix_market(LineReader& lines);
GraphFile read_table(LineReader& lines, GraphFormat format, const GraphFileOptions& options);
GraphFile read_tsplib(LineReader& lines);

/// The graph that `text`, on that `line`, has in graph6 or sparse6.
GraphFile read_graph6(std::string_view text, std::size_t line);

/// Whether `text` is a graph in one of those.
bool is_graph6(std::string_view text);

}  // namespace backtrack::graphs::read
