#include "column_list.hpp"

#include <algorithm>
#include <stdexcept>

#include "backtrack/input_error.hpp"
#include "backtrack/problems/text/fields.hpp"
#include "backtrack/problems/text/numbers.hpp"

namespace backtrack::queens {

namespace {

bool is_separator(char character) { return text::is_blank(character) || character == ',' || character == ';'; }

/// Empty at the end.
std::string_view take_field(std::string_view& rest) {
    const auto first = std::ranges::find_if_not(rest, is_separator);
    const auto last = std::find_if(first, rest.end(), is_separator);
    rest = {last, rest.end()};
    return {first, last};
}

std::size_t count_fields(std::string_view rest) {
    std::size_t count = 0;
    while (!take_field(rest).empty()) {
        ++count;
    }
    return count;
}

/// A grid may be of 0 and 1, so it takes another digit to make a list.
bool is_list(std::string_view text) {
    const auto fits = [](char each) { return is_separator(each) || each == '.' || (each >= '0' && each <= '9'); };
    return std::ranges::all_of(text, fits) && text.find_first_of("23456789") != std::string_view::npos &&
           count_fields(text) > 1;
}

std::optional<ColumnList> in_record(std::string_view record) {
    if (record.find(R"("type":)") == std::string_view::npos || !record.ends_with('}')) {
        return std::nullopt;
    }
    constexpr std::string_view key = R"("solution":)";
    const std::size_t place = record.find(key);
    const std::string_view value = place == std::string_view::npos ? "" : text::trim(record.substr(place + key.size()));
    return ColumnList{value.starts_with('[') ? value.substr(1, value.find(']') - 1) : "", 0};
}

}  // namespace

std::optional<ColumnList> find_column_list(std::string_view line) {
    line = text::trim(line);
    if (line.starts_with('{')) {
        return in_record(line);
    }
    const bool is_array = line.starts_with('[') && line.ends_with(']');
    const ColumnList list{is_array ? line.substr(1, line.size() - 2) : line, is_array ? 0 : 1};
    return is_list(list.text) ? std::optional(list) : std::nullopt;
}

Puzzle read_columns(const ColumnList& list, Surface surface, std::size_t line) {
    const int first = list.first_column;
    const char* what = first == 0 ? "column in a JSON list" : "column (or '.' for an empty row)";
    try {
        Puzzle puzzle(static_cast<int>(count_fields(list.text)), surface);
        std::string_view rest = list.text;
        for (int row = 0; row < puzzle.size(); ++row) {
            if (const std::string_view field = take_field(rest); field != ".") {
                const auto column = text::require_integer(field, first, first + puzzle.size() - 1, what, line);
                puzzle.place({row, static_cast<int>(column) - first});
            }
        }
        return puzzle;
    } catch (const std::invalid_argument& fault) {
        throw InputError(line, fault.what());
    }
}

}  // namespace backtrack::queens
