#include "graph_builder.hpp"

namespace backtrack::graphs::read {
namespace {

/// Moves to the next line of a section. False at the word EOF, which shows as well as -1 that nothing is missing.
bool next_section_line(WordReader& input) {
    if (!input.next_line()) {
        refuse(input.line_number(), "the file ends before the -1 that closes the section, so it looks cut short");
    }
    return lower_case(input.words()[0]) != "eof";
}

void read_edge_section(WordReader& input, std::size_t size, const auto& add) {
    for (const Words& words = input.words(); next_section_line(input) && (words.size() != 1 || words[0] != "-1");) {
        if (words.size() != 2) {
            refuse(input.line_number(), "expected two vertices or -1, not {}", excerpt(input.line()));
        }
        const auto source = parse_vertex(words[0], size, input.line_number());
        add(source, parse_vertex(words[1], size, input.line_number()));
    }
}

/// A list is a vertex, its neighbours and -1, on any number of lines. A further -1 ends the section.
void read_list_section(WordReader& input, std::size_t size, GraphBuilder& builder) {
    bool in_list = false;
    std::uint32_t source = 0;
    while (next_section_line(input)) {
        for (const auto& word : input.words()) {
            if (word != "-1" && in_list) {
                builder.add_edge(source, parse_vertex(word, size, input.line_number()));
            } else if (word != "-1") {
                source = parse_vertex(word, size, input.line_number());
                in_list = true;
            } else if (in_list) {
                in_list = false;
            } else if (&word == &input.words().back()) {
                return;
            } else {
                refuse(input.line_number(), "text follows the -1 that ends the section");
            }
        }
    }
}

}  // namespace

GraphFile read_tsplib(LineReader& lines) {
    GraphBuilder builder("TSPLIB HCP");
    std::optional<std::size_t> size;
    bool has_lists = false;
    bool has_edges = false;
    bool in_coordinates = false;
    for (WordReader input(lines); input.next_line();) {
        if (in_coordinates && input.words().size() > 2 && std::ranges::all_of(input.words(), is_number)) {
            continue;
        }
        const auto [written_keyword, value] = split_at(input.line(), ':');
        const std::string keyword = lower_case(written_keyword);
        in_coordinates = is_one_of(keyword, {"display_data_section", "node_coord_section"});
        if (has_edges && is_one_of(keyword, {"name", "type", "dimension", "edge_data_section"})) {
            lines.fail("a second instance starts here; give one graph a file");
        } else if (keyword == "type" && !lower_case(value).starts_with("hcp")) {
            lines.fail("the TSPLIB type must be HCP, not " + excerpt(value));
        } else if (keyword == "dimension") {
            size = parse_vertex_count(value, lines.line_number());
        } else if (keyword == "edge_data_format") {
            has_lists = lower_case(value) == "adj_list";
            if (!has_lists && lower_case(value) != "edge_list") {
                lines.fail("the format must be EDGE_LIST or ADJ_LIST, not " + excerpt(value));
            }
        } else if (keyword == "edge_data_section") {
            if (!size) {
                lines.fail("DIMENSION must come before EDGE_DATA_SECTION");
            }
            has_lists ? read_list_section(input, *size, builder)
                      : read_edge_section(input, *size, [&](auto from, auto to) { builder.add_edge(from, to); });
            has_edges = true;
        } else if (is_one_of(keyword, {"fixed_edges", "fixed_edges_section"})) {
            if (!size) {
                lines.fail("DIMENSION must come before the fixed edges");
            }
            read_edge_section(input, *size, [&](auto from, auto to) { builder.add_fixed_edge(from, to); });
        } else if (!has(input.line(), ':') && keyword != "eof" && !in_coordinates) {
            lines.fail("expected 'KEYWORD : VALUE' or EDGE_DATA_SECTION, not " + excerpt(input.line()));
        }
    }
    if (!has_edges) {
        lines.fail("the file ends with no EDGE_DATA_SECTION");
    }
    return std::move(builder).finish(*size);
}

}  // namespace backtrack::graphs::read
