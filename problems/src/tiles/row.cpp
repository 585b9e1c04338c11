#include "row.hpp"

namespace backtrack::tiles::detail {

namespace {

bool is_letter_for_blank(std::string_view word) { return is_one_of(word, {"b", "B", "?"}); }

std::string normalized(std::string_view word) {
    word.remove_suffix(word.ends_with(':') ? 1 : 0);
    if (has_only(word, "_.-*") || is_one_of(word, {"x", "X", "b", "B"}) || is_blank_mark(word)) {
        return "0";
    }
    // "1." is the heading of a board, and no tile.
    const std::optional<std::int64_t> number = word.ends_with('.') ? std::nullopt : parse_whole_number(word);
    return number ? std::to_string(*number) : std::string(word);
}

/// The cells of a row or a board such as "405" or "123 405 786", which may follow its number. None for other lines.
std::string unseparated_cells(const Words& words) {
    std::string cells;
    if (words.size() == 3 && std::ranges::all_of(words, [](std::string_view word) { return word.size() == 3; })) {
        cells.append(words[0]).append(words[1]).append(words[2]);
    } else if (words.size() == 1 || (words.size() == 2 && words[1].size() == 9)) {
        cells = words.back();
    }
    const bool fits = has_only(cells, "0123456789._*-?xXbB") && cells != "-1";
    return cells.size() > 1 && fits && std::set(cells.begin(), cells.end()).size() == cells.size() ? cells : "";
}

/// In a spreadsheet's row, a lone empty cell may be the blank, or may pad the row. A list's last comma makes none.
void add_empty_cell(const GridLine& tokens, Row& row) {
    Words fields = tokens.fields();
    const bool is_list = (has(tokens.text(), ", ") || has(tokens.text(), " ,")) && !has(tokens.text(), ']');
    fields.resize(fields.size() - (is_list && trim(tokens.text()).ends_with(',') && fields.back().empty() ? 1 : 0));
    const bool is_indented = tokens.separator() == '\t' && has(tokens.text(), " ");
    if (!is_indented && std::ranges::count(fields, "") == 1 && fields.size() == row.fields.size() + 1) {
        row.fields.insert(row.fields.begin() + (std::ranges::find(fields, "") - fields.begin()), "");
    }
}

}  // namespace

Row parse_row(std::string_view text, std::size_t line, bool among_unseparated) {
    GridLine tokens;
    // A comment may also touch the last tile.
    const std::size_t comment = std::min({text.find("//"), text.find('%'), text.find('#')});
    const bool cuts = comment < text.size() && tokens.read(text.substr(comment)) == GridLine::Kind::comment;
    if (tokens.read(text.substr(0, cuts ? comment : text.size())) != GridLine::Kind::content ||
        (!trim(text).empty() && has_only(tokens.text(), "+|: \t"))) {
        return {Row::Kind::decoration, line};
    }
    Row row{Row::Kind::tiles, line};
    const Words words = tokens.words();
    const std::string cells = unseparated_cells(words);
    if (!cells.empty() && (among_unseparated || cells.size() > 3 || cells.back() != '.')) {
        for (const char& cell : cells) {
            row.fields.push_back(normalized({&cell, 1}));
        }
        row.is_unseparated = true;
        return row;
    }
    std::ranges::transform(words, std::back_inserter(row.fields), normalized);
    const auto numbers = std::ranges::count_if(row.fields, is_integer);
    if (numbers - std::ranges::count_if(words, is_letter_for_blank) <= std::ssize(words) - numbers) {
        return {Row::Kind::gap, line};
    }
    add_empty_cell(tokens, row);
    return row;
}

}  // namespace backtrack::tiles::detail
