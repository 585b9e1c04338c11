#include <backtrack/problems/text/fields.hpp>

#include <fmt/format.h>

#include <optional>

#include "formats.hpp"
#include "graph_builder.hpp"
#include "syntax.hpp"

namespace backtrack::graphs::read {
namespace {

class TsplibReader {
public:
    explicit TsplibReader(text::LineReader& lines) : lines_(lines) {}

    GraphFile read() && {
        while (next_line()) {
            read_keyword_line();
        }
        if (!has_edges_) {
            lines_.fail("the file ends with no EDGE_DATA_SECTION");
        }
        return std::move(builder_).finish(*vertex_count_);
    }

private:
    void read_keyword_line() {
        const auto colon = line_.find(':');
        const auto keyword = text::lower_case(text::trim(line_.substr(0, colon)));
        const auto value = colon == std::string_view::npos ? "" : text::trim(line_.substr(colon + 1));
        if (has_edges_ && is_one_of(keyword, {"name", "type", "dimension", "edge_data_section"})) {
            lines_.fail("a second instance starts here; give one graph a file");
        }
        if (keyword == "type") {
            if (!text::lower_case(value).starts_with("hcp")) {
                lines_.fail(fmt::format("the TSPLIB type must be HCP, not {}", text::excerpt(value)));
            }
        } else if (keyword == "dimension") {
            vertex_count_ = parse_vertex_count(value, lines_.line_number());
        } else if (keyword == "edge_data_format") {
            adjacency_lists_ = text::lower_case(value) == "adj_list";
            if (!adjacency_lists_ && text::lower_case(value) != "edge_list") {
                lines_.fail(fmt::format("the format must be EDGE_LIST or ADJ_LIST, not {}", text::excerpt(value)));
            }
        } else if (keyword == "edge_data_section") {
            read_edge_data();
        } else if (is_one_of(keyword, {"fixed_edges", "fixed_edges_section"})) {
            while (next_section_line() && words_.back() != "-1") {
            }
            builder_.note("ignored the fixed edges: a cycle need not use them");
        } else if (colon == std::string_view::npos && keyword != "eof") {
            lines_.fail(fmt::format("expected 'KEYWORD : VALUE' or EDGE_DATA_SECTION, not {}", text::excerpt(line_)));
        }
    }

    void read_edge_data() {
        if (!vertex_count_) {
            lines_.fail("DIMENSION must come before EDGE_DATA_SECTION");
        }
        if (adjacency_lists_) {
            read_adjacency_lists();
        } else {
            read_edge_list();
        }
        has_edges_ = true;
    }

    void read_edge_list() {
        while (next_section_line() && (words_.size() != 1 || words_[0] != "-1")) {
            if (words_.size() != 2) {
                lines_.fail(fmt::format("expected two vertices or -1, not {}", text::excerpt(line_)));
            }
            const auto source = vertex(words_[0]);
            builder_.add_edge(source, vertex(words_[1]));
        }
    }

    // A list is a vertex, its neighbours and -1, on any number of lines. A further -1 ends the section.
    void read_adjacency_lists() {
        bool in_list = false;
        std::uint32_t source = 0;
        while (next_section_line()) {
            for (const auto& word : words_) {
                if (word == "-1" && !in_list) {
                    if (&word != &words_.back()) {
                        lines_.fail("text follows the -1 that ends the section");
                    }
                    return;
                }
                if (word == "-1") {
                    in_list = false;
                } else if (in_list) {
                    builder_.add_edge(source, vertex(word));
                } else {
                    source = vertex(word);
                    in_list = true;
                }
            }
        }
    }

    bool next_line() {
        while (const auto line = lines_.next()) {
            line_ = text::trim(*line);
            text::split_words(line_, words_);
            drop_comment(words_);
            if (!words_.empty()) {
                return true;
            }
        }
        return false;
    }

    /// False at the word EOF, which shows as well as -1 that nothing is missing.
    bool next_section_line() {
        if (!next_line()) {
            lines_.fail("the file ends before the -1 that closes the section, so it looks cut short");
        }
        return text::lower_case(words_[0]) != "eof";
    }

    std::uint32_t vertex(std::string_view word) const {
        return parse_vertex(word, *vertex_count_, lines_.line_number());
    }

    text::LineReader& lines_;
    GraphBuilder builder_{"TSPLIB HCP"};
    std::string_view line_;
    Words words_;
    std::optional<std::size_t> vertex_count_;
    bool adjacency_lists_ = false;
    bool has_edges_ = false;
};

}  // namespace

GraphFile read_tsplib(text::LineReader& lines) { return TsplibReader(lines).read(); }

}  // namespace backtrack::graphs::read
