#include "graph_builder.hpp"

namespace backtrack::graphs::read {
namespace {

struct Banner {
    bool is_dense;
    std::size_t value_width;  ///< the numbers in a value
    std::string symmetry;
};

Banner read_banner(LineReader& lines) {
    constexpr std::string_view mark = "matrixmarket";
    std::string banner;
    while (!has(banner, mark)) {
        banner = lower_case(lines.next().value_or(mark));  // with none, the check below fails
    }
    const Words words = words_of(std::string_view(banner).substr(banner.find(mark) + mark.size()));
    if (words.size() < 4 || words[0] != "matrix" || !is_one_of(words[1], {"coordinate", "array"}) ||
        !is_one_of(words[2], {"pattern", "integer", "unsigned-integer", "real", "double", "complex"}) ||
        !is_one_of(words[3], {"general", "symmetric", "skew-symmetric", "hermitian"}) ||
        (words[1] == "array" && words[2] == "pattern")) {
        lines.fail("expected a banner such as '%%MatrixMarket matrix coordinate pattern symmetric'");
    }
    return {words[1] == "array", words[2] == "pattern" ? 0U : words[2] == "complex" ? 2U : 1U, std::string(words[3])};
}

/// Whether the entry of `width` numbers in `input`, whose value starts at the word `first`, is an edge.
bool is_edge(const WordReader& input, std::size_t width, std::size_t first) {
    if (input.words().size() != width) {
        refuse(input.line_number(), "expected an entry of {}, not {}", counted(width, "number"), input.words().size());
    }
    const auto value = std::span(input.words()).subspan(first);
    if (const auto word = std::ranges::find_if_not(value, is_number); word != value.end()) {
        refuse(input.line_number(), "the value must be a number, not {}", excerpt(*word));
    }
    return value.empty() || !std::ranges::all_of(value, is_zero);
}

}  // namespace

GraphFile read_matrix_market(LineReader& lines) {
    const auto [is_dense, value_width, symmetry] = read_banner(lines);
    WordReader input(lines);
    const Words& words = input.words();
    if (!input.next_line() || words.size() != (is_dense ? 2U : 3U)) {
        lines.fail(is_dense ? "expected the size, 'ROWS COLUMNS'" : "expected the size, 'ROWS COLUMNS ENTRIES'");
    }
    const std::size_t size_line = lines.line_number();
    const std::size_t size = parse_vertex_count(words[0], size_line);
    if (const auto columns = parse_vertex_count(words[1], size_line); columns != size) {
        refuse(size_line, "the matrix is {} by {}, but a graph's must be square", size, columns);
    }
    // An array goes column by column. Unless it is general, each starts on the diagonal or below it.
    const bool is_general = symmetry == "general";
    const std::uint32_t below = symmetry == "skew-symmetric" ? 1 : 0;
    const std::size_t entries = !is_dense    ? require_integer(words[2], 0, INT64_MAX, "number of entries", size_line)
                                : is_general ? size * size
                                             : size * (size + 1) / 2 - below * size;
    GraphBuilder builder("Matrix Market");
    std::size_t width = value_width + (is_dense ? 0 : 2);
    std::uint32_t row = below;
    std::uint32_t column = 0;
    for (std::size_t entry = 0; entry < entries; ++entry, ++row) {
        if (!input.next_line()) {
            refuse(size_line, "the header promises {} entries but the file has {}, so it looks cut short", entries,
                   entry);
        }
        // Published files disagree with their banners about whether entries have values.
        if (!is_dense && entry == 0 && entries > 1 && (words.size() == 2 || words.size() == 3)) {
            width = words.size();
        }
        if (!is_dense && words.size() == width) {
            row = parse_vertex(words[0], size, lines.line_number());
            column = parse_vertex(words[1], size, lines.line_number());
        } else if (row == size) {
            ++column;
            row = is_general ? 0 : column + below;
        }
        if (is_edge(input, width, is_dense ? 0 : 2)) {
            builder.add_edge(row, column, is_general ? Direction::of_matrix : Direction::none);
        }
    }
    if (const std::size_t zeros = entries - builder.listed_edges(); !is_dense && width > 2) {
        builder.note(weights_note);
        builder.note(zeros > 0 ? fmt::format("took {} as no edge", counted(zeros, "stored zero")) : "");
    }
    builder.note(unended_note(lines));
    if (input.next_line()) {
        refuse(lines.line_number(), "more entries than the {} that line {} promises", entries, size_line);
    }
    return std::move(builder).finish(size);
}

}  // namespace backtrack::graphs::read
