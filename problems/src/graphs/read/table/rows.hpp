#pragma once

// What the tables of graphs have beyond other tables.

#include "../../../text/table/rows.hpp"
#include "formats.hpp"

namespace backtrack::graphs::read {

/// Whether `line` has a colon where an adjacency list such as "a: b c" has one.
bool has_head(std::string_view line);

/// A row is marked if an arrow such as `->` leads from its first field to the second. Throws `InputError` if there is
/// no row.
TableRows graph_rows(LineReader& lines, GraphFormat format, bool keeps_margins);

/// The field in `column` of the present row. Throws `InputError` if it cannot be the name of a vertex.
std::string_view vertex_name(const TableRows& rows, std::size_t column);

}  // namespace backtrack::graphs::read
