#pragma once

// Edge lists, adjacency lists and adjacency matrices are all rows of fields, and one is easily taken for another.

#include "graph_builder.hpp"
#include "rows.hpp"

namespace backtrack::graphs::read {

/// Where the edges of an edge list are.
struct Layout {
    /// From the least sure. An `indexed` one has an empty heading above the rows' numbers, and a `paired` one has
    /// headings such as node1 and node2.
    enum class Header { none, guessed, indexed, paired, recognised };

    Header header = Header::none;
    std::size_t first_edge_row = 0;  ///< An index into the sample. The header, if any, is the row before.
    std::size_t source_column = 0;
    std::size_t target_column = 1;
    bool is_in_doubt = false;  ///< whether the header says that the first column holds no vertices

    bool has_header() const { return header != Header::none; }
};

/// The rows of one field at the top of `sample` that are surely no part of the table.
std::size_t count_title_rows(Sample sample);

/// Finds the header, if there is one. Throws `InputError` if the columns in `options` are not there.
Layout find_layout(Sample sample, const GraphFileOptions& options);

/// Whether two names are of one series, as "v1" and "v20" are, or "a" and "b".
bool look_alike(std::string_view left, std::string_view right);

/// An edge list declares no vertices, so a slip makes a new one. Throws `InputError` if `names` spell one integer in
/// two ways, or suggest that a comment among `rows` was an edge. Lesser doubts become notes in `builder`.
void review_names(const VertexNames& names, const TableRows& rows, GraphBuilder& builder);

/// The fault of a row that has `width` fields, unlike the `top` one.
InputError uneven_row(std::size_t line, std::size_t width, const SampleRow& top);

/// `sample` is that of `rows` without its titles. If the rows `may_be_lists`, they are refused if they could be.
GraphFile read_edge_list(TableRows& rows, Sample sample, const Layout& layout, const GraphFileOptions& options,
                         bool may_be_lists);

/// Where the format is a guess: what to throw unless the rows plainly are of it.
using Doubt = std::optional<InputError>;

GraphFile read_adjacency_lists(TableRows& rows, const Doubt& doubt);
GraphFile read_adjacency_matrix(TableRows& rows, const Doubt& doubt);

}  // namespace backtrack::graphs::read
