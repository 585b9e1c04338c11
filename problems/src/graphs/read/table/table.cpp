// Tells which kind of table the rows are.

#include "table.hpp"

namespace backtrack::graphs::read {
namespace {

/// Two vertices, a weight and a time.
constexpr std::size_t widest_plain_edge = 4;

bool is_bit(std::string_view field) { return is_zero(field) || parse_whole_number(field) == 1; }

/// Whether the cells of `rows`, after `labels` columns, are a square of numbers that could be an adjacency matrix.
bool is_square_matrix(Sample rows, std::size_t labels) {
    const std::size_t size = rows.size();
    if (size < 2 ||
        !std::ranges::all_of(rows, [&](const SampleRow& row) { return row.fields.size() == labels + size; })) {
        return false;
    }
    const auto cell = [&](std::size_t row, std::size_t column) { return rows[row].fields[labels + column]; };
    bool numbers = true;
    bool bits = true;
    bool symmetric = true;
    bool zero_diagonal = true;
    for (std::size_t row = 0; row < size; ++row) {
        zero_diagonal = zero_diagonal && is_zero(cell(row, row));
        for (std::size_t column = 0; column < size; ++column) {
            numbers = numbers && is_number(cell(row, column));
            bits = bits && is_bit(cell(row, column));
            symmetric = symmetric && cell(row, column) == cell(column, row);
        }
    }
    // "0 1" over "1 0" is one edge on either reading.
    return size == 2 ? bits && (labels > 0 || cell(0, 1) != "1" || !zero_diagonal)
                     : numbers && (bits || symmetric || zero_diagonal);
}

/// `rows` are those below the header, if there is one.
bool may_be_matrix(Sample sample, Sample rows) {
    const auto& last = rows.back().fields;
    const auto is_bits = [](const SampleRow& row) {
        return row.fields.size() == 1
                   ? row.fields[0].size() > 2 && has_only(row.fields[0], "01")
                   : row.fields.size() > 2 && std::ranges::all_of(std::span(row.fields).first(3), is_bit);
    };
    const auto label = [](const SampleRow& row) { return row.fields.front(); };
    const auto& top = sample.front().fields;
    const bool has_labels =
        sample.size() > 2 && top.size() + 1 >= sample.size() && last.size() >= sample.size() &&
        std::ranges::equal(std::span(top).last(sample.size() - 1), sample.subspan(1), {}, {}, label);
    const bool is_wide = last.size() > widest_plain_edge && last.size() + 2 >= rows.size() &&
                         last.size() == rows[rows.size() / 2].fields.size() &&
                         std::all_of(last.begin() + 1, last.end(), is_number);
    return is_wide || (has_labels && top.size() > 2) || is_square_matrix(rows, 0) || is_square_matrix(rows, 1) ||
           (rows.size() > 1 && std::ranges::all_of(rows.subspan(rows.size() > 3 ? 1 : 0), is_bits));
}

}  // namespace

GraphFile read_table(LineReader& lines, GraphFormat format, const GraphFileOptions& options) {
    TableRows rows = graph_rows(lines, format, options.columns.has_value());
    const InputError doubt(rows.sample().front().line,
                           "this table may be an adjacency matrix, adjacency lists or edges; say --input-format "
                           "adjacency-matrix, adjacency-list or edge-list");
    if (format == GraphFormat::adjacency_matrix) {
        return read_adjacency_matrix(rows, options.format == format ? Doubt() : doubt);
    }
    if (format == GraphFormat::adjacency_list) {
        return read_adjacency_lists(rows, {});
    }
    const Sample sample = rows.sample().subspan(count_title_rows(rows.sample()));
    const Layout layout = find_layout(sample, options);
    const Sample edges = sample.subspan(layout.first_edge_row);
    if (format == GraphFormat::edge_list || layout.header == Layout::Header::recognised || edges.empty()) {
        return read_edge_list(rows, sample, layout, options, false);
    }
    // An index column and two others are a square by chance, where the headings are not the rows' labels.
    const bool is_indexed = layout.source_column > 0;
    const auto& last = edges.back().fields;
    if (may_be_matrix(sample, edges) &&
        (!is_indexed || sample.front().fields.back().ends_with(last[0]) || last.size() > widest_plain_edge + 1 ||
         std::all_of(last.begin() + 1, last.end(), is_bit))) {
        return read_adjacency_matrix(rows, doubt);
    }
    const SampleRow& top = edges.front();
    const auto uneven =
        std::ranges::find_if(edges, [&](const SampleRow& row) { return row.fields.size() != top.fields.size(); });
    if (!layout.has_header() && uneven != edges.end()) {
        return read_adjacency_lists(rows, uneven_row(uneven->line, uneven->fields.size(), top));
    }
    if (top.fields.size() > widest_plain_edge + (is_indexed ? 1 : 0)) {
        return read_adjacency_lists(rows, doubt);
    }
    return read_edge_list(rows, sample, layout, options, !is_indexed);
}

}  // namespace backtrack::graphs::read
