#include "column_list.hpp"

namespace backtrack::queens {

namespace {

/// Calls `visit` with each row's entry. A lone word such as "2413" has one in each character.
void for_each_entry(const GridLine& line, std::string_view rest, const auto& visit) {
    std::string_view word = line.take_word(rest);
    if (std::string_view after = rest; line.take_word(after).empty() && word.size() <= 9) {
        std::ranges::for_each(word, [&](const char& entry) { visit(std::string_view(&entry, 1)); });
        return;
    }
    for (; !word.empty(); word = line.take_word(rest)) {
        visit(word);
    }
}

bool is_empty_row(std::string_view entry) { return is_blank_mark(entry) || entry == "b"; }

/// Brackets count from 0, as JSON output does, and so does a list that needs -1 for an empty row. Where 0 cannot be a
/// column, it is an empty row.
BoardFormat numbering_of(const GridLine& line, std::string_view list, int size, std::size_t number) {
    int zeros = 0;
    bool has_marks = false;
    bool has_last = false;
    bool from_0 = list.starts_with('[');
    const std::string last = std::to_string(size);
    for_each_entry(line, list, [&](std::string_view entry) {
        zeros += entry == "0" ? 1 : 0;
        has_marks = has_marks || is_empty_row(entry);
        has_last = has_last || entry == last;
        from_0 = from_0 || entry == "-1";
    });
    if (!has_marks && (zeros > 1 || (zeros == 1 && has_last))) {
        return BoardFormat::columns_from_1;
    }
    if (!from_0 && zeros == 1 && !has_marks) {
        refuse(number,
               "0 may be the first column or an empty row; say --input-format columns-from-0 or columns-from-1");
    }
    return from_0 || zeros > 0 ? BoardFormat::columns_from_0 : BoardFormat::columns_from_1;
}

}  // namespace

std::optional<std::string_view> find_column_list(const GridLine& line, BoardFormat format) {
    const std::string_view all = trim(line.text());
    if (all.starts_with('{') && all.ends_with('}') && has(all, R"("type":)")) {
        constexpr std::string_view key = R"("solution":)";
        const std::string_view value = has(all, key) ? trim(all.substr(all.find(key) + key.size())) : "";
        return value.starts_with('[') && !value.starts_with("[]") ? value.substr(0, value.find(']')) : "";
    }
    // A grid may be of 0 and 1, so it takes another digit, or both 0 and -1, to make a list.
    std::size_t entries = 0;
    const bool has_two_marks = has(all, "-1") && has(all, "0");
    bool fits = format != BoardFormat::grid && !line.has_remark() && all.find('[', 1) == npos;
    for_each_entry(line, fits ? all : "", [&](std::string_view entry) {
        fits = fits && (is_integer(entry) || is_empty_row(entry));
        ++entries;
    });
    const bool is_list =
        format != BoardFormat::automatic ? entries > 0 : entries > 1 && (has_two_marks || has_any(all, "23456789"));
    return fits && is_list ? std::optional(all) : std::nullopt;
}

Puzzle read_columns(const GridLine& line, std::string_view list, BoardFormat format, Surface surface,
                    std::size_t number) try {
    int size = 0;
    for_each_entry(line, list, [&](std::string_view /*entry*/) { ++size; });
    Puzzle puzzle(size, surface);
    format = list.data() == trim(line.text()).data() ? format : BoardFormat::columns_from_0;  // as our records count
    const bool from_1 = (format == BoardFormat::automatic ? numbering_of(line, list, size, number) : format) ==
                        BoardFormat::columns_from_1;
    const int first = from_1 ? 1 : 0;
    const char* what = from_1 ? "column (or '.' for an empty row)" : "column (unless --input-format is columns-from-1)";
    int row = 0;
    for_each_entry(line, list, [&](std::string_view entry) {
        if (!is_empty_row(entry) && (entry != "0" || !from_1)) {
            puzzle.place(
                {row, static_cast<int>(require_integer(entry, first, first + size - 1, what, number)) - first});
        }
        ++row;
    });
    return puzzle;
} catch (const std::invalid_argument& fault) {
    throw InputError(number, fault.what());
}

}  // namespace backtrack::queens
