#pragma once

#include "graph_builder.hpp"
#include "rows.hpp"
#include "vertex_names.hpp"

namespace backtrack::graphs::read {

/// An edge list declares no vertices, so a slip makes a new one. Throws `InputError` if `names` spell one integer in
/// two ways, or suggest that `edge_like_comment` was an edge. Lesser doubts become notes in `builder`.
void review_names(const VertexNames& names, const Comment& edge_like_comment, GraphBuilder& builder);

}  // namespace backtrack::graphs::read
