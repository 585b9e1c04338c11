#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/problems/exact_cover/matrix.hpp"

namespace backtrack::exact_cover {

/// The problem that a file describes.
struct MatrixFile {
    Matrix matrix;

    /// What may be a mistake in the file, for the user: "the primary item 'a' is in no option, ...".
    std::vector<std::string> notes;
};

enum class MatrixFormat {
    automatic,
    dlx,   ///< that of Knuth's DLX1, DLX2, DLX3 and DLX5
    bits,  ///< a row of 0 and 1 for each option, with a column for each item
};

/// Reads all of `input`; see docs/exact-cover.md. Never seeks. Open files in binary mode. `encoding` is as for
/// `text::LineReader`. Throws `InputError` if the input is faulty.
MatrixFile read_matrix(std::istream& input, MatrixFormat format = MatrixFormat::automatic,
                       std::string_view encoding = {});

}  // namespace backtrack::exact_cover
