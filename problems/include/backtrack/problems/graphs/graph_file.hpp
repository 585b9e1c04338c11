#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::graphs {

/// The most vertices that a graph file may have.
inline constexpr std::size_t vertex_limit = 10'000'000;

/// The simple undirected graph that a file describes.
struct GraphFile {
    using Edges = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

    /// Vertices are numbered from 0. Named ones are in numeric order if every name is an integer, and otherwise in
    /// order of first appearance.
    std::size_t vertex_count = 0;

    /// Sorted, with no repeats, and `first < second` in each.
    Edges edges;

    /// What the reader dropped or guessed, for the user: "dropped 12 self-loops".
    std::vector<std::string> notes;

    /// Each vertex's name in UTF-8. Empty if the format numbers its vertices.
    std::vector<std::string> names;

    /// The format that was read, for the user: "DIMACS".
    std::string format;

    /// Each vertex's label, or its name where it has none. Empty unless a GraphML file has labels.
    std::vector<std::string> labels{};

    /// What the format calls vertex 0, if it numbers its vertices: 0 in graph6 and sparse6, and otherwise 1.
    std::size_t first_number = 1;

    /// With `keeps_directions`, if the file gives any edge a direction: each step that may be taken, from `first` to
    /// `second`. They are sorted, with no repeats or self-loops, and an edge with no direction is there both ways.
    std::optional<Edges> arcs{};

    /// The edges that a tour must use, as TSPLIB gives them, in the form of `edges`. They need not be among those.
    Edges fixed_edges{};

    /// `vertex` as the input names it.
    std::string name(std::size_t vertex) const {
        return names.empty() ? std::to_string(vertex + first_number) : names[vertex];
    }
};

/// `dimacs` is text or binary, and `graph6` includes sparse6.
enum class GraphFormat {
    automatic,
    edge_list,
    adjacency_list,
    adjacency_matrix,
    dimacs,
    dot,
    graph6,
    graphml,
    matrix_market,
    tsplib
};

/// What the caller knows about a file. The rest is told from clear signs; see docs/graph-files.md.
struct GraphFileOptions {
    GraphFormat format = GraphFormat::automatic;

    /// The columns of an edge list that hold the vertices: two numbers from 1, or two headings.
    std::optional<std::pair<std::string, std::string>> columns{};

    std::string encoding{};         ///< as for `text::LineReader`
    std::string extension{};        ///< of the file's name, such as ".g6"
    bool keeps_directions = false;  ///< in `GraphFile::arcs`; otherwise a note says that they were dropped
};

/// Reads the graphs of a file one at a time. Only graph6 and sparse6 have several. Never seeks.
class GraphReader {
public:
    /// `input` must outlive the reader. Open files in binary mode. Throws `InputError` if the input cannot be read,
    /// and std::invalid_argument for an unknown encoding.
    explicit GraphReader(std::istream& input, const GraphFileOptions& options = {});
    GraphReader(const GraphReader&) = delete;
    GraphReader& operator=(const GraphReader&) = delete;
    ~GraphReader();

    /// The next graph, or nothing at the end. Throws `InputError` if it is faulty or ambiguous; the next call goes on
    /// after it, or gives nothing if the rest cannot be read.
    std::optional<GraphFile> next();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Reads all of `input`, which must hold one graph, as `GraphReader` does.
GraphFile read_graph(std::istream& input, const GraphFileOptions& options = {});

}  // namespace backtrack::graphs
