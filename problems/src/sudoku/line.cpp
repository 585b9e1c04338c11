#include "line.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/problems/text/fields.hpp"

namespace backtrack::sudoku::reading {

namespace {

using Kind = Line::Kind;
using Words = std::vector<std::string_view>;

/// No row has this many cells, even with a few too many.
constexpr std::size_t too_wide_for_a_row = 30;

/// A line of this many short words has a cell in each, and some may be numbers above 9.
constexpr std::size_t words_of_a_wide_row = 13;

/// A function of a character as a table, which spares the processor a branch that it cannot predict.
template <auto Function>
auto tabulated(char character) {
    static constexpr auto table = [] {
        std::array<decltype(Function(' ')), 256> values{};
        for (std::size_t byte = 0; byte < values.size(); ++byte) {
            values[byte] = Function(static_cast<char>(byte));
        }
        return values;
    }();
    return table[static_cast<unsigned char>(character)];
}

constexpr bool is_ascii(char character) { return (character & 0x80) == 0; }
constexpr bool is_lower(char character) { return character >= 'a' && character <= 'z'; }
constexpr bool is_blank_mark(char character) { return character == '.' || character == '_' || character == '*'; }
constexpr bool is_cross(char character) { return character == 'x' || character == 'X'; }

constexpr bool is_separator(char character) {
    return text::is_blank(character) ||
           std::string_view(",;:|!+=/#\"'[](){}").find(character) != std::string_view::npos;
}

/// What a 9x9 puzzle is written in.
constexpr bool is_plain(char character) {
    return is_digit(character) || is_blank_mark(character) || is_cross(character);
}

/// Any letter but X. Every byte of a character that is not ASCII counts as one.
bool is_letter(char character) {
    return (is_upper(character) || is_lower(character) || !is_ascii(character)) && !is_cross(character);
}

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::size_t count(std::string_view text, bool (*test)(char)) { return std::ranges::count_if(text, test); }

bool is_whole_puzzle(std::size_t cells) { return cells == 81 || cells == 256 || cells == 625; }

/// `text` with ASCII for its box-drawing characters and middle dots.
std::string redrawn(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        if (text.starts_with("\xE2\x94") || text.starts_with("\xE2\x95")) {
            plain += has("│┃║┆┊╎", text.substr(0, 3)) ? '|' : '-';
            text.remove_prefix(3);
        } else if (text.starts_with("·")) {
            plain += '.';
            text.remove_prefix(2);
        } else {
            plain += text.front();
            text.remove_prefix(1);
        }
    }
    return plain;
}

Words words_of(std::string_view text) {
    Words words;
    for (std::size_t end = 0; end < text.size(); ++end) {
        const std::size_t start = end;
        while (end < text.size() && !tabulated<is_separator>(text[end])) {
            ++end;
        }
        if (end != start) {
            words.push_back(text.substr(start, end - start));
        }
    }
    return words;
}

constexpr char cell_of_character(char character) {
    if (is_digit(character) || is_upper(character)) {
        return character;
    }
    if (is_lower(character)) {
        return static_cast<char>(character - 'a' + 'A');
    }
    return is_blank_mark(character) ? blank_mark : unreadable;
}

/// A field or a word that is one cell. A column that has gaps is often saved as fractions, as in 5.0.
char cell_of_field(std::string_view field) {
    if (field.size() > 2 && field.ends_with(".0")) {
        field.remove_suffix(2);
    }
    if (field.size() < 2) {
        return field.empty() ? empty_field : cell_of_character(field[0]);
    }
    if (field.size() == 2 && is_digit(field[0]) && is_digit(field[1])) {
        return field[0] == '0' ? field[1] : number_cell((field[0] - '0') * 10 + field[1] - '0');
    }
    return field == ".." || field == "__" ? blank_mark : unreadable;
}

bool is_one_cell(std::string_view field) { return cell_of_field(field) != unreadable; }

void complain(Line& line, std::string_view symbol) {
    if (line.fault.empty()) {
        line.fault = text::excerpt(symbol) + " is not a digit, nor a blank such as . or 0";
    }
}

Line with_kind(Line line) {
    line.kind = line.cells.size() < too_wide_for_a_row ? Kind::row : Kind::puzzle;
    return line;
}

Line cell_for_each_character(std::span<const std::string_view> words) {
    Line line;
    for (const std::string_view word : words) {
        line.cells.reserve(line.cells.size() + word.size());
        for (std::size_t start = 0, end = 1; start < word.size(); start = end++) {
            while (end < word.size() && (word[end] & 0xC0) == 0x80) {
                ++end;
            }
            const char cell = tabulated<cell_of_character>(word[start]);
            line.cells += cell;
            if (cell == unreadable) {
                complain(line, word.substr(start, end - start));
            }
        }
    }
    return with_kind(std::move(line));
}

Line cell_for_each_field(std::span<const std::string_view> fields) {
    Line line;
    for (const std::string_view field : fields) {
        if (!is_one_cell(field) && is_whole_puzzle(line.cells.size())) {
            break;
        }
        line.cells += cell_of_field(field);
        if (!is_one_cell(field)) {
            complain(line, field);
        }
    }
    if (line.cells.find(empty_field) == line.cells.size() - 1 && is_whole_puzzle(line.cells.size() - 1)) {
        line.cells.pop_back();
    }
    return with_kind(std::move(line));
}

/// Whether `fields` are a cell each, but for a few slips or remarks. A title begins with a word.
bool are_cells(std::span<const std::string_view> fields) {
    const auto is_filled = [](std::string_view field) { return !field.empty(); };
    const auto others = std::ranges::count_if(fields, [](std::string_view field) { return !is_one_cell(field); });
    const auto filled = std::ranges::count_if(fields, is_filled);
    const bool one_slip = others == 1 && (filled > 2 || is_one_cell(*std::ranges::find_if(fields, is_filled)));
    return others == 0 || (fields.size() >= 8 && (one_slip || 3 * others < filled));
}

/// A row of a spreadsheet or of a table with a bar around each cell, where a cell may be empty.
std::optional<Line> from_fields(std::string_view text) {
    for (const char separator : {',', ';', '\t', '|'}) {
        if (std::ranges::count(text, separator) < (separator == '|' ? 8 : 3) || has(text, "[") || has(text, "{")) {
            continue;
        }
        if (separator == '|' && text::trim(text).starts_with('|') && text::trim(text).ends_with('|')) {
            text = text::trim(text).substr(1, text::trim(text).size() - 2);
        }
        text::FieldSplitter splitter(separator);
        const bool complete = splitter.split(text) == text::FieldSplitter::Result::complete;
        const Words fields =
            splitter.fields().empty() ? Words(std::ranges::count(text, separator) + 1) : splitter.fields();
        if (complete && are_cells(fields) && !has(text, "||")) {
            Line line = cell_for_each_field(fields);
            std::ranges::replace(line.cells, empty_field, separator == '|' ? blank_mark : empty_field);
            return line;
        }
    }
    return std::nullopt;
}

bool are_even(const Words& words) {
    return std::ranges::all_of(words, [&](std::string_view word) { return word.size() == words[0].size(); });
}

/// The first word that is a whole puzzle, or was meant to be one, among fields such as a name, a rating or a solution.
/// It may be a row of a large grid instead.
std::optional<std::string_view> puzzle_among(const Words& words) {
    if (words.size() > 1 && are_even(words) && is_whole_puzzle(words.size() * words[0].size())) {
        return std::nullopt;
    }
    const auto found = std::ranges::find_if(words, [](std::string_view word) {
        return word.size() >= 200 || (word.size() >= 15 && 3 * count(word, tabulated<is_plain>) > 2 * word.size());
    });
    return found != words.end() ? std::optional(*found) : std::nullopt;
}

bool is_ruler(std::string_view text) {
    return text.find_first_of("-=~`") != std::string_view::npos &&
           text.find_first_not_of("-=~`+|*:.,;!'\"/\\ \t") == std::string_view::npos;
}

bool is_date(std::string_view text) {
    const auto dashes = std::ranges::count(text, '-') + std::ranges::count(text, '/');
    return dashes == 2 && count(text, is_digit) + 2 == text.size() && text.size() <= 10;
}

bool is_size(std::string_view text) { return text == "4x4" || text == "9x9" || text == "16x16" || text == "25x25"; }

/// Whether `text` has a number such as 4.3E+80, which is what a spreadsheet makes of 81 digits.
bool has_rounded_puzzle(std::string_view text) {
    const std::size_t mark = std::min(text.find("E+"), text.find("e+"));
    return mark != std::string_view::npos && mark != 0 && is_digit(text[mark - 1]) && text.substr(mark + 2, 1) != "0";
}

/// A row of a large grid has letters too, but they are in one case, and it has blanks or is in even groups.
bool is_lettered_row(const Words& words, std::string_view text, const Line& line) {
    const bool wide = std::abs(line.width() - 16) <= 2 || std::abs(line.width() - 25) <= 2;
    const bool has_blanks = count(text, is_blank_mark) >= 3;
    const bool lower = std::ranges::any_of(text, [](char each) { return is_lower(each) && !is_cross(each); });
    const bool upper = std::ranges::any_of(text, [](char each) { return is_upper(each) && !is_cross(each); });
    const bool grouped = words.size() == 1 ? !has(text, ",") : words.size() >= 4 && are_even(words);
    return (wide || is_whole_puzzle(line.cells.size())) && !(lower && upper) &&
           (has_blanks || (grouped && line.fault.empty()));
}

/// Whether a line that was read as characters is words instead. A row with a slip or two is still a row.
bool is_title(const Words& words, std::string_view text, const Line& line) {
    const std::size_t letters = count(text, is_letter);
    const std::size_t plain = count(text, is_plain);
    const auto both_letters = [](char first, char second) {
        return is_letter(first) && (is_letter(second) || second == 'x');
    };
    const bool has_word = letters >= 3 || std::ranges::adjacent_find(text, both_letters) != text.end();
    const bool mostly_cells = (line.width() == 9 && plain >= 7) || (plain >= 40 && plain > 4 * letters);
    return has_word && !mostly_cells && !is_lettered_row(words, text, line);
}

Line from_words(Words words, std::string_view text) {
    if (words.size() >= words_of_a_wide_row && are_cells(words)) {
        return cell_for_each_field(words);
    }
    // A puzzle in groups may have remarks after it.
    std::size_t cells = 0;
    const auto remarks = std::ranges::find_if(words, [&](std::string_view word) {
        return std::exchange(cells, cells + word.size()) == 81 && count(word, is_lower) >= 2;
    });
    words.erase(remarks, words.end());
    Line line = cell_for_each_character(words);
    if (is_title(words, text, line) || is_date(text) || is_size(text)) {
        return {Kind::title};
    }
    line.is_number = words.size() == 1 && count(text, is_digit) + (text.ends_with('.') ? 1 : 0) == words[0].size();
    return line;
}

/// Such as A,B,C,D above the columns.
bool is_heading(const Line& line) {
    return line.cells.size() >= 4 && line.cells.size() < words_of_a_wide_row && count(line.cells, is_letter) >= 4 &&
           std::ranges::none_of(line.cells, is_number_cell);
}

Line classify_plain(std::string_view text) {
    if (is_ruler(text)) {
        return {Kind::ruler};
    }
    Words words = words_of(text);
    const std::optional<std::string_view> puzzle = puzzle_among(words);
    if (has_rounded_puzzle(text.substr(0, puzzle ? text.find(*puzzle) : text.size()))) {
        return {Kind::puzzle, {}, "a spreadsheet has rounded this puzzle to a number; format its column as text"};
    }
    if (puzzle) {
        return cell_for_each_character({&*puzzle, 1});
    }
    if (std::optional<Line> line = from_fields(text)) {
        return is_heading(*line) ? Line{Kind::title} : std::move(*line);
    }
    return words.empty() ? Line{} : from_words(std::move(words), text::trim(text));
}

}  // namespace

Line classify(std::string_view text) {
    const std::string_view start = text::trim(text);
    if (start.starts_with('#') || start.starts_with("\"#") || start.starts_with("//") || start.starts_with('%')) {
        return {};
    }
    text = text.substr(0, std::min(text.find(" #"), text.find("\t#")));
    return count(text, is_ascii) == text.size() ? classify_plain(text) : classify_plain(redrawn(text));
}

}  // namespace backtrack::sudoku::reading
