#pragma once

#include <cstddef>
#include <cstdint>

#include "header.hpp"
#include "rows.hpp"
#include "vertex_names.hpp"

// Many tables parse as an edge list and mean another graph. Each check here throws `InputError`, with the fix, for one
// such kind. A header of `source` and `target` settles the doubt, and so turns the checks off.

namespace backtrack::graphs::read {

/// Refuses an adjacency matrix, with or without labels, and any table too wide for its first columns to be trusted.
void refuse_matrix(const Sample& sample, const Layout& layout);

/// Refuses a first row that may count the vertices and the edges, given that the file has `row_count` rows.
void refuse_counts_row(const SampleRow& first, std::size_t row_count, const VertexNames& names);

/// Refuses a first row that may be a header, given that its two names occur in no other row.
void refuse_unknown_header(const SampleRow& first, const VertexNames& names);

/// Refuses the adjacency lists of a regular graph, whose rows are all as long, like those of a weighted edge list.
class AdjacencyListCheck {
public:
    /// Takes in a row of three or more fields.
    void add(const Words& fields);

    /// Throws for `line` if each row was a vertex and its neighbours, and each neighbour listed the vertex in return.
    void refuse_if_symmetric(std::size_t line) const;

private:
    std::uint64_t imbalance_ = 0;  // a sum of hashes, in which u listing v cancels v listing u
    bool possible_ = true;
    bool has_rows_ = false;
};

}  // namespace backtrack::graphs::read
