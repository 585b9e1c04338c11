#include "row.hpp"

#include <algorithm>
#include <array>

#include "backtrack/problems/text/fields.hpp"
#include "backtrack/problems/text/numbers.hpp"

namespace backtrack::tiles::detail {

namespace {

bool is_blank_mark(std::string_view field) {
    return field.find_first_not_of("_.-*") == std::string_view::npos || field == "x" || field == "X";
}

std::string normalized(std::string_view field) {
    if (field.ends_with(':')) {
        field.remove_suffix(1);
    }
    // "1." is the heading of a board, and no tile.
    const std::optional<std::int64_t> number = field.ends_with('.') ? std::nullopt : text::parse_whole_number(field);
    return number ? std::to_string(*number) : is_blank_mark(field) ? "0" : std::string(field);
}

/// A spreadsheet's error cell starts no comment: the row would vanish, and leave a smaller board.
std::string_view without_comment(std::string_view text) {
    constexpr std::array errors{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"};
    const std::size_t start = std::min({text.find('#'), text.find("//"), text.find('%'), text.size()});
    const auto is_there = [&](const char* error) { return text.substr(start).starts_with(error); };
    return std::ranges::any_of(errors, is_there) ? text : text.substr(0, start);
}

/// In a spreadsheet's row, an empty cell may be the blank, or may pad the row.
std::vector<std::string> split(std::string line) {
    std::ranges::replace_if(
        line, [](char each) { return std::string_view("[](){}\"'").find(each) != std::string_view::npos; }, ' ');
    const bool is_list = line.find(", ") != std::string::npos || line.find(" ,") != std::string::npos;
    const std::size_t mark = line.find_first_of(",;|");
    const char separator = mark != std::string::npos ? line[mark] : line.find(' ') == std::string::npos ? '\t' : ' ';

    std::vector<std::string> fields;
    std::vector<std::string_view> words;
    std::size_t empty_cells = 0;
    std::size_t empty_at = 0;
    std::string_view rest = separator == '|' ? text::trim(line) : line;
    for (bool first = true, last = false; !last; first = false) {
        const std::size_t end = rest.find(separator);
        last = end == std::string_view::npos;
        text::split_words(rest.substr(0, end), words);
        rest.remove_prefix(last ? rest.size() : end + 1);
        const bool is_frame = separator == ' ' || ((first || last) && (separator == '|' || is_list));
        if (words.empty() && !is_frame) {
            ++empty_cells;
            empty_at = fields.size();
        }
        for (const std::string_view word : words) {
            fields.push_back(normalized(word));
        }
    }
    if (empty_cells == 1 && !fields.empty()) {
        fields.insert(fields.begin() + static_cast<std::ptrdiff_t>(empty_at), "");
    }
    return fields;
}

}  // namespace

Row parse_row(std::string_view text, std::size_t line) {
    const std::string_view content = without_comment(text);
    const bool is_ruler = content.find_first_not_of("+-=|:`~ \t") == std::string_view::npos;
    if (is_ruler && !text::trim(text).empty()) {
        return {Row::Kind::decoration, line};
    }
    Row row{Row::Kind::tiles, line, split(std::string(content))};
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(row.fields, text::is_integer));
    const auto words = row.fields.size() - numbers - std::ranges::count(row.fields, "");
    if (numbers == 0 || words >= numbers) {
        return {Row::Kind::gap, line};
    }
    return row;
}

}  // namespace backtrack::tiles::detail
