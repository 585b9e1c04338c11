#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::graphs::read {

/// Finds the line of a position in a text, even after a parser has rewritten the text in place.
class LineIndex {
public:
    explicit LineIndex(std::string_view text);

    /// The line, from 1, of the byte at `offset`. The end of the text is on its last line.
    std::size_t line_at(std::size_t offset) const;

private:
    std::vector<std::size_t> line_starts_;
};

/// Overwrites all of `xml` but its tags with spaces. Throws `InputError` if elements nest too deeply for a recursive
/// parser, or are left open.
///
/// With comments, declarations and character data gone, the parser cannot see a tag that this count did not.
void keep_only_tags(std::string& xml, const LineIndex& index);

}  // namespace backtrack::graphs::read
