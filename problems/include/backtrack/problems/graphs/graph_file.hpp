#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::graphs {

/// The most vertices that a graph file may have.
inline constexpr std::size_t vertex_limit = 10'000'000;

/// The simple undirected graph that a file describes.
struct GraphFile {
    /// Vertices are numbered from 0. Named ones are in numeric order if every name is an integer, and otherwise in
    /// order of first appearance.
    std::size_t vertex_count = 0;

    /// Sorted, with no repeats, and `first < second` in each.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;

    /// What the reader dropped or guessed, for the user: "dropped 12 self-loops".
    std::vector<std::string> notes;

    /// Each vertex's name in UTF-8. Empty if the format numbers its vertices.
    std::vector<std::string> names;

    /// The format that was read, for the user: "DIMACS".
    std::string format;

    /// `vertex` as the input names it. Numbered formats count from 1.
    std::string name(std::size_t vertex) const { return names.empty() ? std::to_string(vertex + 1) : names[vertex]; }
};

/// Reads all of `input` as DIMACS (text or binary), an edge list, Matrix Market, GraphML, DOT or TSPLIB HCP, told by
/// content alone. Never seeks. Open files in binary mode. Throws `InputError` if the input is faulty or ambiguous.
GraphFile read_graph(std::istream& input);

}  // namespace backtrack::graphs
