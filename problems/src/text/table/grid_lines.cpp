#include <backtrack/problems/text/detail/grid_lines.hpp>

#include "../reading.hpp"

namespace backtrack::text::detail {
namespace {

constexpr std::size_t most_rows = 2000;
constexpr std::size_t longest_row = 16 * most_rows;  ///< in bytes

/// Where a heading or a label stands in its series: 1 for `1`, `a`, `A` and R's `V1`.
std::optional<int> place_of(std::string_view word) {
    if (word.size() == 1 && is_letter(word[0])) {
        return (word[0] | 0x20) - 'a' + 1;
    }
    word.remove_prefix(word.size() > 1 && is_letter(word[0]) ? 1 : 0);
    const auto number = word.size() <= 4 && has_only(word, "0123456789") ? parse_integer(word) : std::nullopt;
    return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

bool has_frame(std::string_view line) { return trim(line).starts_with('|') && trim(line).ends_with('|'); }

/// A row's text without its first word, and without its last if that is the same label and stands `on_both_sides`.
std::string without_label(const GridLine& row, bool on_both_sides) {
    const Words words = row.words();
    std::string_view rest(words.front().end(), on_both_sides ? words.back().begin() : row.text().end());
    rest.remove_prefix(std::min(rest.find_first_not_of("\":)"), rest.size()));
    rest.remove_prefix(!rest.empty() && has(",;\t", rest.front()) ? 1 : 0);
    if (on_both_sides) {
        rest.remove_suffix(rest.ends_with('"') ? 1 : 0);
        rest.remove_suffix(!rest.empty() && has(",;\t", rest.back()) ? 1 : 0);
    }
    return std::string(trim(rest).starts_with('|') ? trim(rest) : rest);
}

bool has_cells(std::string_view text, std::size_t width) {
    GridLine row;
    row.read(text);
    std::size_t characters = 0;
    for (std::string_view word : row.words()) {
        for (; !word.empty(); ++characters) {
            take_character(word);
        }
    }
    return row.words().size() == width || row.fields().size() == width || characters == width;
}

}  // namespace

std::optional<std::string_view> GridLines::next() {
    ready_ -= peek() ? 1 : 0;
    return lines_.next();
}

std::optional<std::string_view> GridLines::peek(std::size_t ahead) {
    for (; ready_ <= ahead && lines_.peek(ready_); ++ready_) {
        // Large files have a puzzle on each line, as one word.
        const std::string_view line = *lines_.peek(ready_);
        if (std::ranges::all_of(line, [](char each) { return is_digit(each) || each == '.'; }) ||
            line.size() > longest_row) {
            in_barred_table_ = follows_row_ = false;
            continue;
        }
        if (!follows_row_) {
            take_off_labels(ready_);
        }
        add_frame(ready_);
    }
    return lines_.peek(ahead);
}

/// False at the end of the input.
bool GridLines::look_at(std::size_t ahead) {
    const auto line = lines_.peek(ahead);
    kind_ = tokens_.read(line && line->size() <= longest_row ? *line : "");
    return line.has_value();
}

/// Looks at the first line from `ahead` on that has words, if only rulers and one blank line come before it.
std::optional<std::size_t> GridLines::find_row(std::size_t ahead) {
    for (int blanks = 0, rulers = 0; blanks < 2 && rulers < 3 && look_at(ahead); ++ahead) {
        if (kind_ == GridLine::Kind::content && !trim(tokens_.text()).empty()) {
            return ahead;
        }
        ++(kind_ == GridLine::Kind::content ? blanks : rulers);
    }
    return std::nullopt;
}

/// 0 unless the line is a series such as `a b c` or `,0,1,2`.
std::size_t GridLines::count_headings(std::size_t ahead) {
    look_at(ahead);
    Words words = kind_ == GridLine::Kind::content ? tokens_.words() : Words();
    if (words.size() == 1 && words[0].size() > 2 && lower_case(words[0]).starts_with("abc")) {
        const std::string_view letters = std::exchange(words, {})[0];
        std::ranges::for_each(letters, [&](const char& letter) { words.emplace_back(&letter, 1); });
    }
    const int first = !words.empty() && words[0] == "0" ? 0 : 1;
    for (int index = 0; index < std::ssize(words); ++index) {
        if (place_of(words[index]) != first + index) {
            return 0;
        }
    }
    return words.size() > 1 ? words.size() : 0;
}

void GridLines::take_off_labels(std::size_t ahead) {
    if (const std::size_t width = count_headings(ahead); width > 0) {
        const auto row = find_row(ahead + 1);
        if (row && (take_off_labels(*row, width, true) || is_followed_by_square(ahead, width))) {
            lines_.rewrite(ahead, "#");
        }
        return;
    }
    const Words words = kind_ == GridLine::Kind::content ? tokens_.words() : Words();
    const auto is_mark = [&](std::string_view word) { return word == words[0] || !has_any(word, "23456789"); };
    if (shape_ == Shape::square_of_marks && !words.empty() && is_integer(words[0]) &&
        std::ranges::all_of(words, is_mark)) {
        for (std::size_t width :
             {words.size() - 1, words.size() - 2, tokens_.fields().size() - 1, words.back().size()}) {
            if (width > 2 && width <= most_rows && take_off_labels(ahead, width, false)) {
                return;
            }
        }
    }
}

/// False, with nothing changed, unless each row starts with the next label of a series, and has `width` cells besides.
bool GridLines::take_off_labels(std::size_t first_row, std::size_t width, bool has_headings) {
    std::vector<std::pair<std::size_t, std::string>> rows;
    std::vector<int> places;
    for (auto ahead = find_row(first_row); ahead && (shape_ == Shape::rectangle || rows.size() < width);
         ahead = find_row(*ahead + 1)) {
        const Words words = tokens_.words();
        const auto place = words.empty() ? std::nullopt : place_of(words[0]);
        if (!place || (!places.empty() && std::abs(*place - places[0]) != std::ssize(places)) ||
            rows.size() == most_rows) {
            break;
        }
        std::string cells = without_label(tokens_, false);
        if (!has_cells(cells, width) && words.size() > 1 && words.back() == words.front()) {
            cells = without_label(tokens_, true);
        }
        if (!has_cells(cells, width)) {
            break;
        }
        places.push_back(*place);
        rows.emplace_back(*ahead, std::move(cells));
    }
    if (rows.size() < (shape_ == Shape::rectangle ? 2 : width) || std::ranges::min(places) > 1 ||
        (!has_headings && std::ranges::max(places) < 2)) {
        return false;
    }
    for (auto& [ahead, cells] : rows) {
        lines_.rewrite(ahead, std::move(cells));
    }
    // Headings may stand below too. Those of the next grid have a blank line or a title above them.
    for (std::size_t ahead = rows.back().first + 1;
         ahead < rows.back().first + 3 && look_at(ahead) && !trim(tokens_.text()).empty(); ++ahead) {
        if (count_headings(ahead) == width &&
            (!find_row(ahead + 1) || tokens_.words().empty() || place_of(tokens_.words()[0]) != places[0])) {
            lines_.rewrite(ahead, "#");
        }
    }
    return true;
}

/// Whether the line counts from 0, as pandas does, and exactly `width` rows of that many cells follow it. It is then
/// one too many to be a row itself.
bool GridLines::is_followed_by_square(std::size_t ahead, std::size_t width) {
    std::size_t rows = 0;
    while (shape_ != Shape::rectangle && rows <= width && look_at(++ahead) && kind_ == GridLine::Kind::content &&
           has_cells(tokens_.text(), width)) {
        ++rows;
    }
    return rows == width && look_at(ahead - rows - 1) && tokens_.words()[0] == "0" && tokens_.words().size() > 2;
}

void GridLines::add_frame(std::size_t ahead) {
    look_at(ahead);
    const std::string line(tokens_.text());
    const auto bars = static_cast<std::size_t>(std::ranges::count(line, '|'));
    if (kind_ != GridLine::Kind::content) {
        return;
    }
    const Words words = tokens_.words();
    follows_row_ =
        words.size() > 2 && std::ranges::all_of(words, [](std::string_view word) { return word.size() < 3; });
    if (!std::exchange(in_barred_table_, bars > 0) && bars > 0) {
        const bool may_lack_frame = is_blank(line.front()) || line.starts_with("||");
        frameless_bars_ = !has_frame(line) || (may_lack_frame && lacks_frame(ahead, bars)) ? bars : 0;
    }
    if (bars > 1 && bars == frameless_bars_ && has_frame(line)) {
        lines_.rewrite(ahead, "| " + line + " |");
    }
}

/// Whether a table whose first row starts and ends with a bar has cells outside them.
bool GridLines::lacks_frame(std::size_t ahead, std::size_t bars) {
    const std::size_t first_bar = tokens_.text().find('|');
    std::size_t rows = 0;
    for (; rows <= bars + 1 && look_at(ahead) && !trim(tokens_.text()).empty(); ++ahead) {
        const std::string_view line = tokens_.text();
        const bool is_row = kind_ == GridLine::Kind::content;
        if (is_row && std::cmp_not_equal(std::ranges::count(line, '|'), bars)) {
            break;
        }
        if (is_row ? !has_frame(line) : kind_ != GridLine::Kind::comment && line.find_first_not_of(" \t") < first_bar) {
            return true;
        }
        rows += is_row ? 1 : 0;
    }
    return rows == bars + 1 && shape_ != Shape::rectangle;
}

}  // namespace backtrack::text::detail
