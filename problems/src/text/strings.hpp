#pragma once

// Small tests and cuts of UTF-8 text. Letters and digits are those of ASCII, in any locale.

#include <backtrack/problems/text/fields.hpp>

#include <algorithm>
#include <utility>

namespace backtrack::text {

inline constexpr std::size_t npos = std::string_view::npos;

constexpr bool is_ascii(char character) { return (character & 0x80) == 0; }
constexpr bool is_digit(char character) { return character >= '0' && character <= '9'; }
constexpr bool is_lower(char character) { return character >= 'a' && character <= 'z'; }
constexpr bool is_upper(char character) { return character >= 'A' && character <= 'Z'; }
constexpr bool is_letter(char character) { return is_lower(character) || is_upper(character); }

inline bool has(std::string_view text, std::string_view part) { return text.find(part) != npos; }
inline bool has(std::string_view text, char character) { return text.find(character) != npos; }
inline bool has_any(std::string_view text, std::string_view bytes) { return text.find_first_of(bytes) != npos; }
inline bool has_only(std::string_view text, std::string_view bytes) { return text.find_first_not_of(bytes) == npos; }

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, word) != choices.end();
}

inline void replace_all(std::string& text, std::string_view part, std::string_view replacement) {
    std::string replaced;
    std::size_t start = 0;
    for (std::size_t found = 0; (found = text.find(part, start)) != npos; start = found + part.size()) {
        replaced.append(text, start, found - start).append(replacement);
    }
    if (start > 0) {
        text = std::move(replaced.append(text, start));
    }
}

/// Takes the first character off `rest`, which is not empty.
inline std::string_view take_character(std::string_view& rest) {
    const auto end = std::find_if(rest.begin() + 1, rest.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
    return {std::exchange(rest, {end, rest.end()}).begin(), end};
}

/// Takes the first run of bytes that are not separators off `rest`. Empty if there is none.
std::string_view take_run(std::string_view& rest, auto is_separator) {
    const auto first = std::ranges::find_if_not(rest, is_separator);
    rest = {std::ranges::find_if(first, rest.end(), is_separator), rest.end()};
    return {first, rest.begin()};
}

/// What stands before and after the first `mark`, trimmed. With no mark, all of `text` is before it.
inline std::pair<std::string_view, std::string_view> split_at(std::string_view text, char mark) {
    return {trim(text.substr(0, text.find(mark))), has(text, mark) ? trim(text.substr(text.find(mark) + 1)) : ""};
}

}  // namespace backtrack::text
