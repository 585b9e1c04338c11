#pragma once

#include <string>
#include <string_view>

#include "vertex_names.hpp"

namespace backtrack::graphs::read {

/// A DOT graph restated in the part of the language that boost::read_graphviz reads correctly.
///
/// Given the original, Boost reports no lines, recurses without limit, sorts the vertices by name, and rejects
/// UTF-8 names, lists such as `a, b -- c` and, in 1.74, subgraphs written as bare braces.
struct DotOutline {
    std::string text;  ///< A digraph with no attributes or ports, each vertex called by its number in `names`.
    VertexNames names;
    bool directed = false;  ///< Whether the original was.
};

/// The outline of `source`, whose lines each end with LF. Faults throw `InputError` with the line.
DotOutline outline_dot(std::string_view source);

}  // namespace backtrack::graphs::read
