#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "backtrack/problems/exact_cover/matrix.hpp"

namespace backtrack::exact_cover {

/// The problem that a file describes.
struct MatrixFile {
    Matrix matrix;

    /// What may be a mistake in the file, for the user: "the primary item 'a' is in no option, ...".
    std::vector<std::string> notes;
};

/// Reads all of `input` in the format of Knuth's DLX1 and DLX2; see docs/exact-cover.md. Never seeks. Open files in
/// binary mode. Throws `InputError` if the input is faulty, or has multiplicities or costs.
MatrixFile read_matrix(std::istream& input);

}  // namespace backtrack::exact_cover
