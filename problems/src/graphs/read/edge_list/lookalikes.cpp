#include "lookalikes.hpp"

#include <backtrack/input_error.hpp>
#include <backtrack/problems/text/numbers.hpp>

#include <fmt/format.h>

#include <bit>
#include <span>

namespace backtrack::graphs::read {
namespace {

using Rows = std::span<const SampleRow>;

constexpr std::string_view add_header = "add a header that names every column, starting 'source' and 'target'";

bool is_zero(std::string_view field) {
    return text::is_number(field) && field.find_first_not_of("0.,e+-") == std::string_view::npos;
}

bool is_bit(std::string_view field) { return field == "1" || is_zero(field); }

/// Whether the cells of `rows`, after `labels` columns, are a square of numbers that could be an adjacency matrix.
bool is_square_matrix(Rows rows, std::size_t labels) {
    const std::size_t size = rows.size();
    if (size < 2 ||
        !std::ranges::all_of(rows, [&](const SampleRow& row) { return row.fields.size() == labels + size; })) {
        return false;
    }
    const auto cell = [&](std::size_t row, std::size_t column) { return rows[row].fields[labels + column]; };
    bool bits = true;
    bool symmetric = true;
    bool zero_diagonal = true;
    for (std::size_t row = 0; row < size; ++row) {
        zero_diagonal = zero_diagonal && is_zero(cell(row, row));
        for (std::size_t column = 0; column < size; ++column) {
            if (!text::is_number(cell(row, column))) {
                return false;
            }
            bits = bits && is_bit(cell(row, column));
            symmetric = symmetric && cell(row, column) == cell(column, row);
        }
    }
    if (size == 2) {  // "0 1" over "1 0" is one edge on either reading
        return bits && (labels > 0 || cell(0, 1) != "1" || !zero_diagonal);
    }
    return bits || symmetric || zero_diagonal;
}

bool is_table_of_bits(Rows rows) {
    return rows.size() >= 2 && std::ranges::all_of(rows, [](const SampleRow& row) {
               return row.fields.size() >= 3 && std::ranges::all_of(row.fields, is_bit);
           });
}

/// Whether the last headings repeat the first column, as the labels of a matrix do.
bool has_matching_labels(const SampleRow& header, Rows rows) {
    return rows.size() >= 2 && header.fields.size() >= rows.size() && header.fields.size() >= 3 &&
           rows.front().fields.size() > rows.size() &&
           std::ranges::equal(std::span(header.fields).last(rows.size()), rows, {}, {},
                              [](const SampleRow& row) { return row.fields.front(); });
}

std::uint64_t hash_pair(std::uint64_t first, std::uint64_t second) { return first * (std::rotl(second, 29) | 1); }

}  // namespace

void refuse_matrix(const Sample& sample, const Layout& layout) {
    constexpr std::size_t widest = 4;  // two vertices, a weight and a time
    const Rows rows = Rows(sample).subspan(layout.first_edge_row);
    if (layout.header == Layout::Header::recognised || rows.empty()) {
        return;
    }
    const SampleRow& top = sample[layout.first_edge_row - (layout.header == Layout::Header::none ? 0 : 1)];
    if (is_square_matrix(rows, 0) || is_square_matrix(rows, 1) || is_table_of_bits(rows) ||
        has_matching_labels(top, Rows(sample).subspan(&top - sample.data() + 1))) {
        throw InputError(top.line, fmt::format("this looks like an adjacency matrix, which must be in Matrix Market "
                                               "format; if it is an edge list, {}",
                                               add_header));
    }
    if (rows.front().fields.size() > widest) {
        throw InputError(top.line, fmt::format("rows of {} fields may be an adjacency matrix or adjacency lists, which "
                                               "are not supported; if they are edges, name every column in a header, "
                                               "the vertices' as 'source' and 'target'",
                                               rows.front().fields.size()));
    }
}

void refuse_counts_row(const SampleRow& first, std::size_t row_count, const VertexNames& names) {
    const auto& fields = first.fields;
    const auto vertex_count = text::parse_integer(fields.front());
    const bool shaped_like_counts = fields.size() == 2 || (fields.size() == 3 && fields[0] == fields[1]);
    if (!vertex_count || !shaped_like_counts || row_count < 2 || fields.back() != std::to_string(row_count - 1)) {
        return;
    }
    const bool all_in_range = std::ranges::all_of(names.all(), [&](const std::string& name) {
        const auto vertex = text::parse_integer(name);
        return name == fields[1] || (vertex && *vertex >= 0 && *vertex <= *vertex_count);
    });
    if (all_in_range) {
        throw InputError(first.line, fmt::format("this row may be an edge, or may count {} vertices and {}; if it "
                                                 "counts, delete it, and if it is an edge, {}",
                                                 *vertex_count, counted(row_count - 1, "edge"), add_header));
    }
}

void refuse_unknown_header(const SampleRow& first, const VertexNames& names) {
    const auto others = std::span(names.all()).subspan(std::min<std::size_t>(names.all().size(), 2));
    const auto is_like_others = [&](const std::string& field) {
        return text::is_number(field) ||
               std::ranges::any_of(others, [&](const std::string& name) { return look_alike(field, name); });
    };
    if (!others.empty() && first.fields[0] != first.fields[1] && std::ranges::none_of(first.fields, text::is_number) &&
        !is_like_others(first.fields[0]) && !is_like_others(first.fields[1])) {
        throw InputError(first.line,
                         fmt::format("{} and {} occur in no other row, so this may be a header or an edge; "
                                     "if it is a header, start it with '# ', and if it is an edge, {}",
                                     text::excerpt(first.fields[0]), text::excerpt(first.fields[1]), add_header));
    }
}

void AdjacencyListCheck::add(const Words& fields) {
    has_rows_ = true;
    possible_ = possible_ && fields[2] != fields[0] && fields[2] != fields[1];
    if (!possible_) {
        return;
    }
    const std::hash<std::string_view> hash;
    const std::uint64_t vertex = hash(fields[0]);
    for (const auto field : std::span(fields).subspan(1)) {
        const std::uint64_t neighbour = hash(field);
        imbalance_ += hash_pair(vertex, neighbour) - hash_pair(neighbour, vertex);
    }
}

void AdjacencyListCheck::refuse_if_symmetric(std::size_t line) const {
    if (has_rows_ && possible_ && imbalance_ == 0) {
        throw InputError(line, fmt::format("these rows look like adjacency lists, which are not supported; if they are "
                                           "weighted edges, {}",
                                           add_header));
    }
}

}  // namespace backtrack::graphs::read
