#pragma once

// What the readers of instance files all use.

#include <backtrack/input_error.hpp>
#include <backtrack/problems/text/detail/grid_lines.hpp>
#include <backtrack/problems/text/line_reader.hpp>
#include <backtrack/problems/text/numbers.hpp>

#include <fmt/format.h>

#include <functional>
#include <ranges>
#include <set>
#include <span>

#include "encoding.hpp"
#include "strings.hpp"

namespace backtrack::text {

using detail::GridLine;
using detail::GridLines;
using detail::is_blank_mark;
using Words = std::vector<std::string_view>;

/// Throws `InputError` for `line`, or for the whole input if that is 0.
template <class... Values>
[[noreturn]] void refuse(std::size_t line, fmt::format_string<Values...> format, Values&&... values) {
    const std::string cause = fmt::format(format, std::forward<Values>(values)...);
    throw line == 0 ? InputError(cause) : InputError(line, cause);
}

/// Refuses a name that has lost letters in decoding, since it might then be taken for another.
inline void require_readable(std::string_view name, std::size_t line) {
    if (has(name, unreadable_mark)) {
        refuse(line, "cannot read the name {}", excerpt(name));
    }
}

/// Refuses a line of a grid that could not all be decoded, unless that is in a comment or a title. Otherwise a row
/// might be taken for a title, and passed over.
inline void require_readable_cells(std::string_view line, std::size_t number) {
    const std::string_view cells = line.substr(0, std::min({line.find('#'), line.find('%'), line.find("//")}));
    constexpr int shortest_word = 3;
    if (has(cells, unreadable_mark) && std::ranges::search_n(cells, shortest_word, true, {}, is_lower).empty()) {
        refuse(number, "cannot read {}", excerpt(cells));
    }
}

inline Words words_of(std::string_view line) {
    Words words;
    split_words(line, words);
    return words;
}

/// "1 edge" or "2 edges".
inline std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Whether `text` opens with what a spreadsheet shows for a failed formula, such as `#N/A`.
inline bool is_spreadsheet_error(std::string_view text) {
    const std::string_view start = text.substr(0, text.substr(0, 7).find_first_of("!?") + 1);
    return text.starts_with("#N/A") || is_one_of(start, {"#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"});
}

/// Whether `text` opens with `#`, `%` or `//`, the comment marks that the line-based formats accept, or with the fence
/// of a Markdown block. A spreadsheet's error is no comment: its row would vanish.
inline bool starts_comment(std::string_view text) {
    return (text.starts_with('#') && !is_spreadsheet_error(text)) || text.starts_with('%') || text.starts_with("//") ||
           text.starts_with("```");
}

/// Whether `line` is neither blank nor a comment.
inline bool has_content(std::string_view line) { return !trim(line).empty() && !starts_comment(trim(line)); }

/// The next such lines, at `most` that many. None is consumed.
inline Words peek_content(LineReader& lines, std::size_t most) {
    Words found;
    for (std::size_t ahead = 0; found.size() < most && lines.peek(ahead); ++ahead) {
        if (has_content(*lines.peek(ahead))) {
            found.push_back(*lines.peek(ahead));
        }
    }
    return found;
}

/// A warning if the last line that `lines` gave has no line end, since it may have lost a digit. Otherwise empty.
inline std::string unended_note(const LineReader& lines) {
    constexpr std::string_view note = "line {} has no line end; check that the file was not cut short";
    return lines.line_was_ended() ? "" : fmt::format(note, lines.line_number());
}

}  // namespace backtrack::text
