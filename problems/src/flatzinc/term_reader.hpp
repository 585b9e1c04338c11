#pragma once

#include <string_view>
#include <vector>

#include "lexer.hpp"
#include "symbols.hpp"

namespace backtrack::flatzinc {

/// Reads values, variables and annotations. A `depth` counts the brackets around them.
class TermReader {
public:
    /// Both must outlive it.
    TermReader(Lexer& in, const Symbols& symbols) : in_(in), symbols_(symbols) {}

    /// At depth 0 a name is an annotation's, even if a variable has it too.
    Term read_term(int depth = 1);

    /// The opening bracket has been read.
    std::vector<Term> read_list(std::string_view closing, int depth);
    std::vector<Term> read_annotations();

private:
    Term read_named(int depth);

    Lexer& in_;
    const Symbols& symbols_;
};

}  // namespace backtrack::flatzinc
