#pragma once

#include <string_view>
#include <vector>

#include "backtrack/problems/text/line_reader.hpp"

namespace backtrack::text {

/// Reads the lines that have words, leaving out blank lines and comments.
class WordReader {
public:
    /// `lines` must outlive the reader.
    explicit WordReader(LineReader& lines) : lines_(&lines) {}

    /// Moves to the next such line. False at the end of the input.
    bool next_line();

    /// That line without the blanks at its ends, and its words up to any comment. Both last until `next_line`.
    std::string_view line() const { return line_; }
    const std::vector<std::string_view>& words() const { return words_; }

private:
    LineReader* lines_;
    std::string_view line_;
    std::vector<std::string_view> words_;
};

}  // namespace backtrack::text
