// graph6 and sparse6, as nauty's formats.txt defines them: six bits to a character, counted from '?'.

#include <bit>

#include "graph_builder.hpp"

namespace backtrack::graphs::read {
namespace {

/// The bits of a line, after its header and its number of vertices.
struct Graph6 {
    explicit Graph6(std::string_view line)
        : text(line.substr(line.starts_with(">>graph6<<")    ? 10
                           : line.starts_with(">>sparse6<<") ? 11
                                                             : 0)) {
        text.remove_prefix(is_sparse ? 1 : 0);
        const std::size_t marks = text.starts_with("~~") ? 2 : text.starts_with('~') ? 1 : 0;
        const std::size_t size_bits = marks == 0 ? 6 : 18 * marks;
        position = 6 * marks;
        if (bits_left() >= size_bits &&
            std::ranges::all_of(text, [](char each) { return each >= '?' && each <= '~'; })) {
            size = take(size_bits);
            const std::uint64_t pairs = size * (size - 1) / 2;
            is_valid = is_sparse || (size <= vertex_limit && bits_left() >= pairs && bits_left() - pairs < 6);
        }
    }

    std::size_t bits_left() const { return 6 * text.size() - position; }

    std::uint64_t take(std::size_t bits) {
        std::uint64_t value = 0;
        for (; bits > 0; --bits, ++position) {
            value = value << 1 | ((text[position / 6] - '?') >> (5 - position % 6) & 1);
        }
        return value;
    }

    std::string_view text;
    bool is_sparse = text.starts_with(':');
    bool is_valid = false;
    std::uint64_t size = 0;
    std::size_t position = 0;
};

}  // namespace

bool is_graph6(std::string_view text) { return Graph6(text).is_valid; }

GraphFile read_graph6(std::string_view text, std::size_t line) {
    Graph6 bits(text);
    if (!bits.is_valid) {
        refuse(line, "{}",
               text.starts_with(';') ? "incremental sparse6 is not supported; convert it with nauty's copyg -s"
                                     : excerpt(text) + " is not a graph in graph6 or sparse6; is the file cut short?");
    }
    const auto size = static_cast<std::uint32_t>(parse_vertex_count(std::to_string(bits.size), line));
    GraphBuilder builder(bits.is_sparse ? "sparse6" : "graph6");
    for (std::uint32_t column = 1; !bits.is_sparse && column < size; ++column) {
        for (std::uint32_t row = 0; row < column; ++row) {
            if (bits.take(1) != 0) {
                builder.add_edge(row, column);
            }
        }
    }
    const std::size_t width = std::bit_width(std::max(size, 1U) - 1);
    for (std::uint32_t current = 0; bits.is_sparse && current < size && bits.bits_left() > width;) {
        current += static_cast<std::uint32_t>(bits.take(1));
        const auto other = static_cast<std::uint32_t>(bits.take(width));
        if (other <= current && current < size) {
            builder.add_edge(other, current);
        }
        current = std::max(current, other);
    }
    GraphFile graph = std::move(builder).finish(size);
    graph.first_number = 0;
    return graph;
}

}  // namespace backtrack::graphs::read
