#include "matrix.hpp"

namespace backtrack::text {
namespace {

using Fields = std::vector<std::string>;

/// A row such as "0110" has a cell in each character.
Fields cells_of(const auto& fields) {
    if (fields.size() > 1 || !has_only(fields[0], "01")) {
        return {fields.begin(), fields.end()};
    }
    const auto bits = fields[0] | std::views::transform([](char bit) { return std::string{bit}; });
    return {bits.begin(), bits.end()};
}

/// Whether the last cells of `row` count the columns, as 1 2 3 do.
bool counts_columns(const Fields& row) {
    const auto skips = [](const std::string& left, const std::string& right) {
        const auto number = parse_integer(right);
        return !number || *number < 1 || parse_integer(left) != *number - 1;
    };
    return row.size() > 2 && row.back() != "1" && std::adjacent_find(row.begin() + 1, row.end(), skips) == row.end();
}

/// Whether `row` stands above a matrix that is `width` wide: it is too short, or is words in few of its cells.
bool is_title(const SampleRow& row, const SampleRow& next, std::size_t width, const MatrixCells& cells) {
    const std::size_t size = cells_of(row.fields).size();
    const auto is_word = [&](const std::string& field) { return !field.empty() && !cells.is_cell(field); };
    const auto words = static_cast<std::size_t>(std::ranges::count_if(row.fields, is_word));
    const auto empty = static_cast<std::size_t>(std::ranges::count(row.fields, ""));
    // A row with no entries looks like that too, but only where the rows have labels and no header is still to come.
    const bool is_bare_label =
        words == 1 && is_word(next.fields[0]) && std::none_of(next.fields.begin() + 1, next.fields.end(), is_word);
    const bool is_above_header =
        words > 0 && std::any_of(next.fields.begin() + 1, next.fields.end(), is_word) &&
        std::ranges::all_of(next.fields, [&](const std::string& field) { return field.empty() || is_word(field); });
    return size + 1 < width || (width > 2 && row.fields.size() == 1 && size != width) || is_above_header ||
           (words > 0 && words + empty == size && words + 1 < width && !is_bare_label);
}

bool is_header(Sample table, std::size_t width, const MatrixCells& cells) {
    const Fields first = cells_of(table[0].fields);
    const auto rest = std::span(first).subspan(1);
    const auto is_cell = [&](const std::string& field) { return field.empty() || cells.is_cell(field); };
    const auto others = std::ranges::count_if(rest, std::not_fn(is_cell));
    if (!cells.is_square) {
        // One word among cells is a slip in a row.
        const bool has_words = 2 * others > std::ssize(rest) || (others > 0 && !is_cell(first[0]));
        return has_words || counts_columns(first) || (first.size() == 3 && first[0].empty() && counts_up(rest));
    }
    const bool has_word_in_corner = is_cell(first[0]) != is_cell(table.back().fields[0]);
    const bool may_count = table.size() == width + 1 || width >= TableRows::sample_size || has_word_in_corner;
    // The corner of a bare matrix is empty if all its diagonal is.
    const bool has_empty_diagonal = table.size() > 1 && table[1].fields.size() > 1 && table[1].fields[1].empty();
    return first.size() != width || others > 0 || (counts_columns(first) && (may_count || first[0].empty())) ||
           (first[0].empty() && !has_empty_diagonal);
}

}  // namespace

bool counts_up(std::span<const std::string> numbers) {
    std::int64_t next = !numbers.empty() && numbers[0] == "0" ? 0 : 1;
    return std::ranges::all_of(numbers, [&](const std::string& number) { return parse_integer(number) == next++; });
}

std::optional<Fields> MatrixFrame::names() const {
    const Fields& names = labels.empty() ? headings : labels;
    const auto agree = [](const std::string& heading, const std::string& label) {
        return heading == label || heading == "V" + label || heading == "X" + label;  // as R rewrites numbers
    };
    const bool fits = headings.empty() || counts_up(labels) || std::ranges::equal(headings, labels, agree);
    return fits && std::set(names.begin(), names.end()).size() == names.size() ? std::optional(names) : std::nullopt;
}

MatrixFrame read_matrix_table(TableRows& rows, const MatrixCells& cells, const std::optional<InputError>& doubt) {
    const auto refuse_shape = [&](std::size_t line, const std::string& cause) {
        throw doubt.value_or(InputError(line, fmt::format("{} {}", cells.name, cause)));
    };
    Sample table = rows.sample();
    const auto width_of = [](const SampleRow& row) { return cells_of(row.fields).size(); };
    const auto last_rows = table.last(std::min<std::size_t>(table.size(), 3));
    // A row that is cut short must not set the width.
    const std::size_t width = table.size() <= 3 && !cells.is_square
                                  ? std::ranges::max(last_rows | std::views::transform(width_of))
                                  : width_of(table[table.size() / 2]);
    if (width - 1 > cells.most_columns) {
        refuse(table[table.size() / 2].line, "{} has at most {} columns", cells.name, cells.most_columns);
    }
    while (table.size() > 1 && is_title(table[0], table[1], width, cells)) {
        table = table.subspan(1);
    }
    const Fields first = cells_of(table[0].fields);
    const bool has_header = is_header(table, width, cells);
    rows.start_at(table.data() + (has_header ? 1 : 0));

    // Only the whole table tells whether the first column holds labels.
    MatrixFrame frame{.first_line = table[0].line, .first_row_counts = !has_header && counts_columns(first)};
    std::vector<std::size_t> lines;
    while (rows.next()) {
        const Fields spread = rows.fields().size() == 1 ? cells_of(rows.fields()) : Fields();
        const Words row = spread.empty() ? rows.fields() : Words(spread.begin(), spread.end());
        if (row.size() != width || (cells.is_square && frame.rows == width)) {
            refuse_shape(rows.line(), cells.is_square
                                          ? "must be square, and this one has " + counted(width, "column")
                                          : fmt::format("must have rows of one length, and this one has {} for {}",
                                                        counted(row.size(), "cell"), counted(width, "column")));
        }
        for (std::size_t column = 1; column < width; ++column) {
            cells.take(frame.rows, column, row[column], rows.line());
        }
        require_readable(frame.labels.emplace_back(row[0]), rows.line());
        lines.push_back(rows.line());
        ++frame.rows;
    }
    const auto is_label = [&](const std::string& field) {
        return !cells.is_cell(field) && !is_spreadsheet_error(field);
    };
    const bool has_labels = cells.is_square
                                ? frame.rows < width
                                : (has_header && (first.size() < width || first[0].empty())) ||
                                      (frame.rows > 2 && counts_up(frame.labels)) ||
                                      2 * std::ranges::count_if(frame.labels, is_label) > std::ssize(frame.labels);
    frame.columns = width - (has_labels ? 1 : 0);
    for (std::size_t row = 0; !has_labels && row < frame.rows; ++row) {
        cells.take(row, 0, frame.labels[row], lines[row]);
    }
    frame.labels.resize(has_labels ? frame.rows : 0);
    const bool header_fits = first.size() == frame.columns || first.size() == width;
    if (has_header && header_fits) {
        frame.headings.assign(first.end() - static_cast<std::ptrdiff_t>(frame.columns), first.end());
        std::ranges::for_each(frame.headings,
                              [&](const std::string& name) { require_readable(name, frame.first_line); });
    }
    if (cells.is_square && (frame.rows != frame.columns || !header_fits || !frame.names())) {
        refuse_shape(frame.first_line,
                     "must be square, with the same labels for its rows and columns; is the file cut short?");
    }
    return frame;
}

}  // namespace backtrack::text
