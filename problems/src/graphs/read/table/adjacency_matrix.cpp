#include "table.hpp"

namespace backtrack::graphs::read {
namespace {

using Cells = std::vector<std::string>;

/// A row such as "0110" has a cell in each character.
Cells cells_of(const auto& fields) {
    if (fields.size() > 1 || !has_only(fields[0], "01")) {
        return {fields.begin(), fields.end()};
    }
    const auto bits = fields[0] | std::views::transform([](char bit) { return std::string{bit}; });
    return {bits.begin(), bits.end()};
}

/// Whether the last cells of `row` count the columns, as 1 2 3 do.
bool counts_columns(const Cells& row) {
    const auto skips = [](const std::string& left, const std::string& right) {
        const auto number = parse_integer(right);
        return !number || *number < 1 || parse_integer(left) != *number - 1;
    };
    return row.size() > 2 && row.back() != "1" && std::adjacent_find(row.begin() + 1, row.end(), skips) == row.end();
}

/// The names of `size` vertices, from `headings` and `labels`, of which either may be empty. Nothing if they disagree.
std::optional<VertexNames> names_of(const Cells& headings, const Cells& labels, std::size_t size) {
    VertexNames names;
    bool fits = headings.empty() || headings.size() == size || (headings.size() == size + 1 && !labels.empty());
    for (std::size_t row = 0; fits && row < size && (!labels.empty() || !headings.empty()); ++row) {
        const std::string& heading = headings.empty() ? labels[row] : headings[headings.size() - size + row];
        const std::string& label = labels.empty() ? heading : labels[row];
        fits = names.add(label, 0) == row && (heading == label || heading == "V" + label || heading == "X" + label ||
                                              label == std::to_string(row + (labels[0] == "0" ? 0 : 1)));
    }
    return fits ? std::optional(std::move(names)) : std::nullopt;
}

}  // namespace

GraphFile read_adjacency_matrix(Rows& rows, const Doubt& doubt) {
    const Sample sample = rows.sample();
    const std::size_t width = cells_of(sample[sample.size() / 2].fields).size();
    const auto top = std::ranges::find_if(sample, [&](const SampleRow& row) {
        const std::size_t cells = cells_of(row.fields).size();
        return cells + 1 >= width && (width < 3 || row.fields.size() > 1 || cells == width);
    });
    const Cells first = cells_of(top->fields);
    const bool has_word_in_corner = is_number(first[0]) != is_number(sample.back().fields[0]);
    const bool may_count =
        std::cmp_equal(sample.end() - top, width + 1) || width >= Rows::sample_size || has_word_in_corner;
    const bool has_headings = first.size() != width || first[0].empty() || (counts_columns(first) && may_count) ||
                              !std::all_of(first.begin() + 1, first.end(), is_number);
    rows.start_at(&*top + (has_headings ? 1 : 0));

    std::vector<std::pair<std::uint32_t, std::uint32_t>> not_zero;  // rows and columns
    bool has_weights = false;
    bool has_negatives = false;
    const auto add = [&](std::size_t row, std::size_t column, std::string_view cell, std::size_t line) {
        if (!is_number(cell)) {
            refuse(line,
                   "an adjacency matrix holds numbers, with 0 for no edge, not {}; for edges, say --input-format "
                   "edge-list",
                   excerpt(cell));
        }
        if (!is_zero(cell)) {
            not_zero.emplace_back(row, column);
            has_weights = has_weights || parse_whole_number(cell) != 1;
            has_negatives = has_negatives || cell.starts_with('-');
        }
    };
    // Only the number of rows tells whether the first column holds labels.
    Cells first_column;
    while (rows.next()) {
        const Cells row = cells_of(rows.fields());
        if (row.size() != width || first_column.size() == width) {
            throw doubt.value_or(InputError(
                rows.line(), "an adjacency matrix must be square, and this one has " + counted(width, "column")));
        }
        for (std::size_t column = 1; column < width; ++column) {
            add(first_column.size(), column, row[column], rows.line());
        }
        first_column.push_back(row[0]);
    }
    const std::size_t size = first_column.size();
    const std::uint32_t labels = size < width ? 1 : 0;
    for (std::size_t row = 0; labels == 0 && row < size; ++row) {
        add(row, 0, first_column[row], top->line);
    }
    const auto names = names_of(has_headings ? first : Cells(), labels > 0 ? first_column : Cells(), size);
    if (size + labels != width || !names) {
        constexpr auto cause =
            "an adjacency matrix must be square, with the same labels for its rows and columns; is the file cut short?";
        throw doubt.value_or(InputError(top->line, cause));
    }

    GraphBuilder builder("adjacency matrix", true);
    std::size_t loops = 0;
    for (const auto& [row, column] : not_zero) {
        builder.add_edge(row, column - labels, Direction::of_matrix);
        loops += row + labels == column ? 1 : 0;
    }
    builder.note(has_weights ? weights_note : "");
    GraphFile graph = names->all().empty() ? std::move(builder).finish(size) : std::move(builder).finish(*names);
    const bool is_symmetric = !graph.arcs;
    // Weighted edges have up to four columns, and some write -1 for no edge.
    const bool is_labelled = labels > 0 && has_headings;
    const bool is_plain = has_weights ? loops == 0 && (size > 4 || is_labelled)
                                      : (size > 2 || is_labelled) && (is_symmetric || loops == 0);
    if (doubt && (!is_plain || has_negatives || (counts_columns(first) && !has_headings))) {
        throw InputError(*doubt);
    }
    return graph;
}

}  // namespace backtrack::graphs::read
