#pragma once

#include <backtrack/problems/text/fields.hpp>
#include <backtrack/problems/text/line_reader.hpp>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::graphs::read {

using Words = std::vector<std::string_view>;

using text::drop_comment;
using text::starts_comment;

/// Whether `word` is among `choices`.
inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, word) != choices.end();
}

/// All the lines that are left, each ended by LF.
inline std::string remaining_text(text::LineReader& lines) {
    std::string all;
    while (const auto line = lines.next()) {
        all.append(*line).push_back('\n');
    }
    return all;
}

/// "1 edge" or "2 edges".
inline std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace backtrack::graphs::read
