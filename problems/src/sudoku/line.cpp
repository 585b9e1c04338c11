#include "line.hpp"

namespace backtrack::sudoku::reading {

namespace {

/// No row has this many cells, even with a few too many.
constexpr std::size_t too_wide_for_a_row = 30;

/// A line of this many short words has a cell in each, and some may be numbers above 9.
constexpr std::size_t words_of_a_wide_row = 10;

/// A full stop, or another mark that always stands for an empty cell.
constexpr bool is_dot(char character) { return character == '.' || character == '_' || character == '*'; }
constexpr bool is_cross(char character) { return character == 'x' || character == 'X'; }
constexpr bool is_dash_or_query(char character) { return character == '-' || character == '?'; }

/// What a 9x9 puzzle is written in.
constexpr bool is_plain(char character) { return is_digit(character) || is_dot(character) || is_cross(character); }

/// Any letter but X. Every byte of a character that is not ASCII counts as one.
bool is_in_word(char character) { return (is_letter(character) || !is_ascii(character)) && !is_cross(character); }

std::size_t count(std::string_view text, auto test) { return std::ranges::count_if(text, test); }

/// Of those with square boxes, which are the ones that files have with remarks beside them.
bool is_whole_puzzle(std::size_t cells) { return cells == 81 || cells == 256 || cells == 625; }

constexpr char cell_of_character(char character) {
    const char other = is_dot(character) || is_dash_or_query(character) ? blank_mark : unreadable;
    return is_digit(character) ? character : is_letter(character) ? static_cast<char>(character & ~0x20) : other;
}

/// A field or a word that is one cell. A column that has gaps is often saved as fractions, as in 5.0.
char cell_of_field(std::string_view field) {
    field.remove_suffix(field.size() > 2 && field.ends_with(".0") ? 2 : 0);
    if (field.size() < 2) {
        return field.empty() ? empty_field : cell_of_character(field[0]);
    }
    if (field.size() == 2 && is_digit(field[0]) && is_digit(field[1])) {
        return field[0] == '0' ? field[1] : number_cell((field[0] - '0') * 10 + field[1] - '0');
    }
    return is_one_of(field, {"..", "__", "--"}) || is_blank_mark(field) ? blank_mark : unreadable;
}

bool is_one_cell(std::string_view field) { return cell_of_field(field) != unreadable; }

/// Adds the `cell` that `symbol` stands for.
void add_cell(Line& line, char cell, std::string_view symbol) {
    line.cells += cell;
    line.kind = line.cells.size() < too_wide_for_a_row ? Kind::row : Kind::puzzle;
    if (cell == unreadable && line.fault.empty()) {
        line.fault = excerpt(symbol) + " is not a digit, nor a blank such as . or 0";
    }
}

Line cell_for_each_character(std::span<const std::string_view> words) {
    Line line{Kind::row};
    for (std::string_view rest : words) {
        // All but the last of a run of cells are added at once, which the compiler vectorises.
        const std::size_t start = line.cells.size();
        line.cells.resize(start + rest.size());
        std::ranges::transform(rest, line.cells.data() + start, [](char each) { return cell_of_character(each); });
        line.cells.resize(std::min(line.cells.find(unreadable, start), line.cells.size() - 1));
        for (rest.remove_prefix(line.cells.size() - start); !rest.empty();) {
            const std::string_view character = take_character(rest);
            add_cell(line, cell_of_character(character.front()), character);
        }
    }
    return line;
}

Line cell_for_each_field(const Words& fields) {
    Line line;
    for (const std::string_view field : fields) {
        if (!is_one_cell(field) &&
            (is_whole_puzzle(line.cells.size()) ||
             (&field == &fields.back() && line.kind == Kind::puzzle && box_for_cells(line.cells.size())))) {
            break;
        }
        add_cell(line, cell_of_field(field), field);
    }
    if (line.cells.find(empty_field) == line.cells.size() - 1 && is_whole_puzzle(line.cells.size() - 1)) {
        line.cells.pop_back();
    }
    return line;
}

/// Whether `fields` are a cell each, but for a few slips or remarks. A title begins with a word.
bool are_cells(const Words& fields) {
    const auto is_filled = [](std::string_view field) { return !field.empty(); };
    const auto others = std::ranges::count_if(fields, std::not_fn(is_one_cell));
    const auto filled = std::ranges::count_if(fields, is_filled);
    const bool one_slip = others == 1 && (filled > 2 || is_one_cell(*std::ranges::find_if(fields, is_filled)));
    return others == 0 || (fields.size() >= 8 && (one_slip || 3 * others < filled));
}

/// A row of a spreadsheet or of a table with a bar around each cell, where a cell may be empty.
std::optional<Line> from_fields(const GridLine& tokens) {
    const bool has_bars = tokens.separator() == '|';
    const Words fields = tokens.fields();
    if (fields.size() < (has_bars ? 7U : 4U) || !are_cells(fields) || has(tokens.text(), "||")) {
        return std::nullopt;
    }
    Line line = cell_for_each_field(fields);
    if (has_any(tokens.text(), "[{") && has(line.cells, " ")) {
        return std::nullopt;  // a list has no empty cells
    }
    std::ranges::replace(line.cells, empty_field, has_bars ? blank_mark : empty_field);
    return line;
}

bool are_even(const Words& words) {
    return std::ranges::all_of(words, [&](std::string_view word) { return word.size() == words[0].size(); });
}

/// Whether `word` has the size of a puzzle, and as few different symbols as only a full grid has.
bool is_solved(std::string_view word) {
    const int side = static_cast<int>(std::lround(std::sqrt(word.size())));
    return std::ranges::all_of(word, [&](char symbol) { return std::ranges::count(word, symbol) == side; });
}

/// The first word that is a whole puzzle, or was meant to be one, among fields such as a name, a rating or a solution.
/// It may be a row of a large grid instead. Empty if there is none.
std::string_view puzzle_among(const Words& words) {
    if (words.size() > 1 && are_even(words) && is_whole_puzzle(words.size() * words[0].size())) {
        return "";
    }
    const auto is_puzzle = [](std::string_view word) {
        const std::size_t plain = count(word, is_plain);
        return word.size() >= 200 || (word.size() >= 100 && box_for_cells(word.size())) ||
               (word.size() >= 15 && 3 * plain > 2 * word.size()) ||
               ((word.size() == 16 || word.size() >= 70) && plain > 0 &&
                plain + count(word, is_dash_or_query) + std::ranges::count(word, 'b') == word.size());
    };
    const auto first = std::ranges::find_if(words, is_puzzle);
    const auto unsolved = std::find_if(first, words.end(), [&](std::string_view word) {
        return word.size() == first->size() && is_solved(*first) && is_puzzle(word) && !is_solved(word);
    });
    return unsolved != words.end() ? *unsolved : first != words.end() ? *first : "";
}

bool is_date(std::string_view text) {
    const auto dashes = std::ranges::count(text, '-') + std::ranges::count(text, '/');
    return dashes == 2 && count(text, is_digit) + 2 == text.size() && text.size() <= 10;
}

/// Whether `text` has a number such as 4.3E+80, which is what a spreadsheet makes of 81 digits.
bool has_rounded_puzzle(std::string_view text) {
    const std::size_t mark = std::min(text.find("E+"), text.find("e+"));
    return mark != npos && mark != 0 && is_digit(text[mark - 1]) && text.substr(mark + 2, 1) != "0";
}

/// A row of a large grid has letters too, but they are in one case, and it has blanks or is in even groups.
bool is_lettered_row(const Words& words, std::string_view text, const Line& line) {
    const int slips = count(text, is_dash_or_query) == 0 ? 2 : 0;  // titles have dashes too
    const bool wide = std::abs(line.width() - 16) <= slips || std::abs(line.width() - 25) <= slips;
    const bool has_blanks = count(text, is_dot) >= 3;
    const bool lower = std::ranges::any_of(text, [](char each) { return is_lower(each) && !is_cross(each); });
    const bool upper = std::ranges::any_of(text, [](char each) { return is_upper(each) && !is_cross(each); });
    const bool grouped = words.size() == 1 ? !has(text, ",") : words.size() >= 4 && are_even(words);
    const bool is_other_row =
        line.width() > 9 && box_for_side(line.width()) && (has_blanks || 2 * count(text, is_plain) > line.cells.size());
    return (wide || is_other_row || is_whole_puzzle(line.cells.size())) && !(lower && upper) &&
           (has_blanks || (grouped && line.fault.empty()));
}

/// Whether a line that was read as characters is words instead. A row with a slip or two is still a row.
bool is_title(const Words& words, std::string_view text, const Line& line) {
    const std::size_t letters = count(text, is_in_word);
    const std::size_t plain = count(text, is_plain);
    const auto both_letters = [](char first, char second) {
        return is_in_word(first) && (is_in_word(second) || second == 'x');
    };
    const bool has_word = letters >= 3 || std::ranges::adjacent_find(text, both_letters) != text.end();
    const bool mostly_cells = (line.width() == 9 && plain >= 7) || (plain >= 40 && plain > 4 * letters);
    return has_word && !mostly_cells && !is_lettered_row(words, text, line);
}

/// A grid of up to 9x9 has no digit B.
bool has_b_for_blanks(const Line& line) {
    return (line.width() == 4 || line.width() == 9 || line.width() == 81) && has_only(line.cells, "123456789B");
}

Line from_words(Words words, std::string_view text) {
    const auto is_long_mark = [](std::string_view word) { return word.size() > 1 && is_blank_mark(word); };
    if ((words.size() >= words_of_a_wide_row || (words.size() >= 4 && std::ranges::any_of(words, is_long_mark))) &&
        are_cells(words)) {
        return cell_for_each_field(words);
    }
    // A puzzle in groups may have remarks after it.
    std::size_t cells = 0;
    const auto remarks = std::ranges::find_if(words, [&](std::string_view word) {
        return std::exchange(cells, cells + word.size()) == 81 && count(word, is_lower) >= 2;
    });
    words.erase(remarks, words.end());
    Line line = cell_for_each_character(words);
    if ((is_title(words, text, line) && !has_b_for_blanks(line)) || is_date(text) ||
        is_one_of(text, {"4x4", "6x6", "8x8", "9x9", "10x10", "12x12", "16x16", "25x25"})) {
        return {Kind::title};
    }
    const auto group =
        static_cast<int>(has(text, '|') ? count(text.substr(0, text.find('|', 1)),
                                                [](char each) { return cell_of_character(each) != unreadable; })
                                        : words[0].size());
    line.group = has(text, '|') || are_even(words) ? group : 0;
    line.is_number = words.size() == 1 && count(text, is_digit) + (text.ends_with('.') ? 1 : 0) == words[0].size();
    return line;
}

/// Such as A,B,C,D above the columns.
bool is_heading(const Line& line) {
    return line.cells.size() >= 4 && line.cells.size() < words_of_a_wide_row && count(line.cells, is_in_word) >= 4 &&
           !has_b_for_blanks(line) && std::ranges::none_of(line.cells, is_number_cell);
}

}  // namespace

Line classify(std::string_view written, GridLine& tokens) {
    // Large files have only such lines, and the steps below would take longer than solving an easy puzzle.
    std::uint8_t plain = 0;
    for (const char character : written.size() == 81 ? written : "") {
        plain += static_cast<std::uint8_t>(is_digit(character) || character == blank_mark);
    }
    if (plain == 81) {
        return {Kind::puzzle, std::string(written)};
    }
    const auto kind = tokens.read(written);
    if (kind == GridLine::Kind::comment || kind == GridLine::Kind::ruler) {
        return {kind == GridLine::Kind::ruler ? Kind::ruler : Kind::gap};
    }
    const std::string_view text = tokens.text();
    Words words = tokens.words();
    if (kind == GridLine::Kind::dashes) {
        return {.kind = Kind::ruler,
                .cells = has_any(text, ".*") ? "" : cell_for_each_character(words).cells,
                .is_dashes = true};
    }
    const std::string_view puzzle = puzzle_among(words);
    if (has_rounded_puzzle(text.substr(0, puzzle.empty() ? npos : text.find(puzzle)))) {
        return {Kind::puzzle, {}, "a spreadsheet has rounded this puzzle to a number; format its column as text"};
    }
    if (!puzzle.empty()) {
        return cell_for_each_character({&puzzle, 1});
    }
    if (std::optional<Line> line = from_fields(tokens)) {
        return is_heading(*line) ? Line{Kind::title} : std::move(*line);
    }
    return words.empty() ? Line{} : from_words(std::move(words), trim(text));
}

}  // namespace backtrack::sudoku::reading
