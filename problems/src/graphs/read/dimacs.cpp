// DIMACS, as text and in its binary form, which has the same `p` line above a matrix of bits.

#include <sstream>

#include "graph_builder.hpp"

namespace backtrack::graphs::read {
namespace {

/// The vertex count of `p FORMAT VERTICES EDGES`.
std::size_t parse_problem_line(const Words& words, std::size_t line) {
    if (words.size() < 4) {
        refuse(line, "expected 'p edge VERTICES EDGES'");
    }
    if (is_one_of(lower_case(words[1]), {"cnf", "wcnf", "sat"})) {
        refuse(line, "this DIMACS file holds a formula, not a graph");
    }
    return parse_vertex_count(words[2], line);
}

/// Adds the edge of `U V` or `U V WEIGHT`.
void add_edge(std::span<const std::string_view> fields, std::size_t size, std::size_t line, Direction direction,
              GraphBuilder& builder) {
    if (fields.size() < 2) {
        refuse(line, "an edge needs two vertices; is the file cut short?");
    }
    const auto source = parse_vertex(fields[0], size, line);
    builder.add_edge(source, parse_vertex(fields[1], size, line), direction);
    const bool weighted = fields.size() > 2 && is_number(fields[2]);
    if (weighted) {
        builder.note(weights_note);
    }
    if (const auto rest = fields.subspan(weighted ? 3 : 2); !rest.empty() && rest.front() != "c") {
        refuse(line, "unexpected {} after the edge", excerpt(rest.front()));
    }
}

/// Fewer at the end of the input.
std::string read_bytes(std::istream& input, std::size_t count) {
    std::string bytes(count, '\0');
    return bytes.erase(input.rdbuf()->sgetn(bytes.data(), std::ssize(bytes)));
}

}  // namespace

GraphFile read_dimacs(LineReader& lines) {
    GraphBuilder builder("DIMACS");
    std::size_t size = 0;
    std::size_t problem_line = 0;
    for (WordReader input(lines); input.next_line();) {
        const Words& words = input.words();
        const std::size_t line = lines.line_number();
        const std::string kind = lower_case(words.front());
        const bool is_bare = words.size() == 2 && is_integer(kind);  // the PACE challenges leave the 'e' out
        if (kind == "p") {
            if (problem_line != 0) {
                refuse(line, "a second 'p' line, after line {}; give one graph a file", problem_line);
            }
            problem_line = line;
            size = parse_problem_line(words, line);
            builder.expect_edges(words[3], line);
        } else if (kind.starts_with('c')) {
            continue;
        } else if (problem_line == 0) {
            refuse(line, "expected 'p edge VERTICES EDGES' before {}", excerpt(input.line()));
        } else if (kind == "e" || kind == "a" || is_bare) {
            add_edge(std::span(words).subspan(is_bare ? 0 : 1), size, line,
                     kind == "a" ? Direction::forwards : Direction::none, builder);
            builder.note(unended_note(lines));
        } else if (is_one_of(kind, {"n", "f", "d", "v", "x"})) {
            builder.note(fmt::format("ignored the '{}' lines", kind));
        } else {
            refuse(line, "expected an edge, 'e U V', or a comment, not {}", excerpt(input.line()));
        }
    }
    if (problem_line == 0) {
        lines.fail("the file ends with no 'p edge VERTICES EDGES' line");
    }
    return std::move(builder).finish(size);
}

GraphFile read_dimacs_binary(std::istream& input) {
    std::string first_line;
    std::getline(input, first_line);
    const std::size_t length = require_integer(trim(first_line), 1, 1 << 20, "length of a binary DIMACS preamble", 1);
    // An empty line stands for the length, so that the others keep their numbers.
    std::istringstream preamble('\n' + read_bytes(input, length));
    if (preamble.view().size() <= length) {
        refuse(1, "the file ends within its binary DIMACS preamble of {} bytes", length);
    }
    LineReader lines(preamble);
    WordReader header(lines);
    while (header.words().empty() || header.words()[0] != "p") {
        if (!header.next_line()) {
            refuse(1, "a lone number opens a binary DIMACS file, but no 'p' line follows within that many bytes");
        }
    }
    const std::size_t line = lines.line_number();
    const std::size_t size = parse_problem_line(header.words(), line);
    const std::size_t stated = require_integer(header.words()[3], 0, INT64_MAX, "number of edges", line);

    GraphBuilder builder("binary DIMACS");
    for (std::uint32_t row = 0; row < size; ++row) {
        const std::string bits = read_bytes(input, row / 8 + 1);
        if (bits.size() <= row / 8) {
            refuse(line, "the header promises {} vertices but the file is cut short in the row of vertex {}", size,
                   row + 1);
        }
        for (std::uint32_t column = 0; column <= row; ++column) {
            if ((bits[column / 8] & (0x80 >> column % 8)) != 0) {
                builder.add_edge(row, column);
            }
        }
    }
    // The bits have no structure to check, so only the length and the count can reveal damage.
    constexpr std::string_view damaged = "the file is damaged, perhaps by a transfer as text";
    if (!read_bytes(input, 1).empty()) {
        refuse(line, "bytes follow the last row of the matrix: {}", damaged);
    }
    const std::size_t listed = builder.listed_edges();
    GraphFile graph = std::move(builder).finish(size);
    if (stated != listed && stated != graph.edges.size() && stated != 2 * graph.edges.size()) {
        refuse(line, "the header promises {} but the matrix has {}: {}", counted(stated, "edge"), listed, damaged);
    }
    return graph;
}

}  // namespace backtrack::graphs::read
