#pragma once

#include "../text/reading.hpp"

namespace backtrack::tiles::detail {

using namespace text;

/// One line of a file of boards.
struct Row {
    enum class Kind {
        tiles,
        gap,         ///< an empty line or a title, which ends a grid
        decoration,  ///< a comment or a ruler, which does not
    };

    Kind kind;
    std::size_t line;
    std::vector<std::string> fields{};  ///< a mark for the blank becomes "0", and a lone empty cell ""
    bool is_unseparated = false;        ///< such as "405"
};

/// "78." may number a board, and is a row only `among_unseparated` ones.
Row parse_row(std::string_view text, std::size_t line, bool among_unseparated = false);

}  // namespace backtrack::tiles::detail
