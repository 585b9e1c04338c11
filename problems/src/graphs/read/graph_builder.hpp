#pragma once

#include "vertex_names.hpp"

namespace backtrack::graphs::read {

/// The vertex count in a header. Throws `InputError` for `line` if it is not a count within the limit.
inline std::size_t parse_vertex_count(std::string_view field, std::size_t line) {
    return require_integer(field, 0, vertex_limit, "number of vertices", line);
}

/// The vertex, from 0, that `field` numbers from 1. Throws `InputError` for `line` if there is none.
inline std::uint32_t parse_vertex(std::string_view field, std::size_t vertex_count, std::size_t line) {
    return static_cast<std::uint32_t>(require_integer(field, 1, static_cast<int>(vertex_count), "vertex", line) - 1);
}

inline constexpr std::string_view weights_note = "ignored the edge weights";

/// What a file says of the direction of an edge.
enum class Direction : std::uint8_t {
    none,
    forwards,
    of_matrix  ///< forwards, unless the whole matrix is symmetric
};

/// Collects edges as a file lists them, and makes a simple undirected graph of them. Its memory follows the edges that
/// it is given, never a count in a header.
class GraphBuilder {
public:
    /// If the format `lists_both_ends` of an edge, repeats get no note.
    explicit GraphBuilder(std::string_view format, bool lists_both_ends = false) : lists_both_ends_(lists_both_ends) {
        graph_.format = format;
    }

    /// Adds an edge, which may be a self-loop or a repeat.
    void add_edge(std::uint32_t source, std::uint32_t target, Direction direction = Direction::none) {
        graph_.edges.emplace_back(source, target);
        if (direction != Direction::none) {
            directions_.resize(graph_.edges.size());
            directions_.back() = direction;
        }
    }

    /// Adds an edge that a tour must use. It need not be among the others.
    void add_fixed_edge(std::uint32_t source, std::uint32_t target) { graph_.fixed_edges.emplace_back(source, target); }

    /// The number of edges added, with self-loops and repeats.
    std::size_t listed_edges() const { return graph_.edges.size(); }

    /// Has `finish` check the edges against the `count` stated on `line`, so that a cut-off file is refused.
    void expect_edges(std::string_view count, std::size_t line);

    /// Adds a note for the user, unless it is empty or is there already.
    void note(std::string_view text);

    /// The graph, on numbered vertices.
    GraphFile finish(std::size_t vertex_count) &&;

    /// The graph, on the vertices that `names` numbered. Any `labels` are in the same order, and may be empty.
    GraphFile finish(const VertexNames& names, const Words& labels = {}) &&;

private:
    GraphFile::Edges listed_arcs() const;
    void check_stated_count(std::size_t listed, std::size_t self_loops);

    GraphFile graph_;
    std::vector<Direction> directions_;  ///< of the edges, up to the last that has one
    bool lists_both_ends_;
    std::size_t stated_count_ = 0;
    std::size_t stated_line_ = 0;  ///< 0 if no count is stated
};

}  // namespace backtrack::graphs::read
