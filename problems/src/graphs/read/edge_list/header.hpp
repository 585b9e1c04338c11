#pragma once

#include <cstddef>

#include "rows.hpp"

namespace backtrack::graphs::read {

/// Where the edges of an edge list are.
struct Layout {
    enum class Header { none, guessed, recognised };

    Header header = Header::none;
    std::size_t first_edge_row = 0;  ///< An index into the sample. The header, if any, is the row before.
    std::size_t source_column = 0;
    std::size_t target_column = 1;
};

/// The rows of one field at the top of `sample` that are surely no part of the table.
std::size_t count_title_rows(const Sample& sample);

/// Finds the header, if there is one, in `sample`, which is not empty. Throws `InputError` if a header leaves the
/// columns of the vertices in doubt.
Layout find_layout(const Sample& sample);

/// Whether two names are of one series, as "v1" and "v20" are, or "a" and "b".
bool look_alike(std::string_view left, std::string_view right);

}  // namespace backtrack::graphs::read
