#include <backtrack/input_error.hpp>
#include <backtrack/problems/text/numbers.hpp>

#include <fmt/format.h>

#include "formats.hpp"
#include "graph_builder.hpp"
#include "header.hpp"
#include "lookalikes.hpp"
#include "names.hpp"
#include "rows.hpp"

namespace backtrack::graphs::read {
namespace {

class EdgeListReader {
public:
    explicit EdgeListReader(text::LineReader& lines) : lines_(lines), rows_(lines) {}

    GraphFile read() && {
        read_sample();
        layout_ = find_layout(sample_);
        refuse_matrix(sample_, layout_);
        note_layout();
        for (const auto& comment : rows_.opening_comments()) {
            read_opening_comment(comment);
        }

        for (std::size_t index = layout_.first_edge_row; index < sample_.size(); ++index) {
            add_row({sample_[index].fields.begin(), sample_[index].fields.end()}, sample_[index].line);
        }
        while (rows_.next()) {
            add_row(rows_.fields(), rows_.line());
        }

        review_first_row();
        review_names(names_, rows_.edge_like_comment(), builder_);
        if (!lines_.line_was_ended() && lines_.line_number() == rows_.line()) {
            builder_.note_unended_line(rows_.line());
        }
        const std::size_t vertex_count = names_.all().size();
        if (stated_vertex_count_ > vertex_count) {
            builder_.note(fmt::format("a comment promises {} vertices; kept the {} that the edges name",
                                      stated_vertex_count_, vertex_count));
        }
        return std::move(builder_).finish(std::move(names_));
    }

private:
    bool has_header() const { return layout_.header != Layout::Header::none; }

    void read_sample() {
        while (sample_.size() < EdgeListRows::sample_size && rows_.next()) {
            sample_.push_back({rows_.line(), {rows_.fields().begin(), rows_.fields().end()}});
        }
        if (sample_.empty()) {
            throw InputError("the input holds no graph: its rows are all empty");
        }
        title_rows_ = count_title_rows(sample_);
        sample_.erase(sample_.begin(), sample_.begin() + static_cast<std::ptrdiff_t>(title_rows_));
    }

    /// The header, or else the first edge.
    const SampleRow& top_row() const { return sample_[has_header() ? layout_.first_edge_row - 1 : 0]; }

    void note_layout() {
        const auto& [line, fields] = top_row();
        if (const auto titles = title_rows_ + (has_header() ? layout_.first_edge_row - 1 : 0); titles > 0) {
            builder_.note(fmt::format("skipped {} above line {}", counted(titles, "title row"), line));
        }
        if (has_header()) {
            builder_.note(fmt::format("took line {} as a header, with the vertices under {} and {}", line,
                                      text::excerpt(fields[layout_.source_column]),
                                      text::excerpt(fields[layout_.target_column])));
        } else if (fields.size() > 2) {
            builder_.note("ignored the columns after the second");
        }
    }

    // SNAP writes "# Directed graph" and "# Nodes: 5 Edges: 7". KONECT writes "% asym" or "% bip".
    void read_opening_comment(const Comment& comment) {
        const auto lowered = text::lower_case(std::string_view(comment.text).substr(1));
        Words words;
        text::split_words(lowered, words);
        if (words.size() >= 4 && words[0] == "nodes:" && words[2] == "edges:" && text::is_integer(words[1]) &&
            text::is_integer(words[3])) {
            stated_vertex_count_ = parse_vertex_count(words[1], comment.line);
            builder_.expect_edges(text::require_integer(words[3], 0, INT64_MAX, "number of edges", comment.line),
                                  comment.line);
        } else if (!words.empty() && is_one_of(words[0], {"directed", "asym"})) {
            builder_.note_directed();
        } else if (!words.empty() && words[0] == "bip") {
            throw InputError(comment.line,
                             "a KONECT bipartite file numbers each side from 1; give the sides different "
                             "names and delete this comment");
        }
    }

    void add_row(const Words& fields, std::size_t line) {
        if (has_header() && std::ranges::equal(fields, top_row().fields)) {
            builder_.note("skipped the repeats of the header");
            return;
        }
        check_width(fields, line);
        const auto source = vertex(fields[layout_.source_column], line);
        const auto target = vertex(fields[layout_.target_column], line);
        // The first row's vertices are numbered 0 and 1.
        first_edge_is_isolated_ = first_edge_is_isolated_ && (line == top_row().line || std::min(source, target) > 1);
        builder_.add_edge(source, target);
        if (fields.size() > 2 && layout_.header != Layout::Header::recognised) {
            adjacency_lists_.add(fields);
        }
    }

    void check_width(const Words& fields, std::size_t line) const {
        if (fields.size() <= std::max(layout_.source_column, layout_.target_column)) {
            throw InputError(line, fmt::format("expected two vertices, but the row ends at {}; is the file cut short, "
                                               "or not a graph? Write an isolated vertex as an edge to itself",
                                               text::excerpt(fields.back())));
        }
        const std::size_t width = top_row().fields.size();
        if (has_header() ? fields.size() > width : fields.size() != width) {
            throw InputError(line, fmt::format("the row has {} fields but line {} has {}; write one edge a row, and "
                                               "name any further columns in a header, after 'source' and 'target'",
                                               fields.size(), top_row().line, width));
        }
    }

    std::uint32_t vertex(std::string_view name, std::size_t line) {
        if (name.empty()) {
            throw InputError(line, "a vertex's field is empty; fill it in, or delete its row or column");
        }
        if (name.find('\n') != std::string_view::npos) {
            throw InputError(line, "a vertex's name runs on to the next line; is a closing quote missing?");
        }
        const auto exponent = name.find("E+");
        const auto number = exponent == std::string_view::npos ? std::nullopt : text::parse_whole_number(name);
        if (!number) {
            return names_.add(name, line);
        }
        // A spreadsheet writes 15 as 1.5E+01, but it also writes every number near 123456789012 as 1.23E+11.
        const std::string digits = std::to_string(*number);
        const auto written = name.substr(0, exponent);
        if (digits.size() + std::ranges::count(written, '.') <= written.size()) {
            return names_.add(digits, line);
        }
        builder_.note("some vertices have an exponent; if a spreadsheet rounded them, several may have become one");
        return names_.add(name, line);
    }

    void review_first_row() {
        const auto& [line, fields] = top_row();
        if (builder_.listed_edges() == 0) {
            throw InputError(line, "no edges follow the header");
        }
        adjacency_lists_.refuse_if_symmetric(line);
        if (!has_header()) {
            refuse_counts_row(top_row(), builder_.listed_edges(), names_);
            if (first_edge_is_isolated_) {
                refuse_unknown_header(top_row(), names_);
            }
            if (builder_.listed_edges() == 1 && !text::is_number(fields[0])) {
                builder_.note(fmt::format("took line {}, the only row, as an edge and not as a header", line));
            }
        } else if (layout_.header == Layout::Header::guessed &&
                   (names_.find(fields[layout_.source_column]) || names_.find(fields[layout_.target_column]))) {
            throw InputError(line,
                             "this looks like a header, but names a vertex; if it is a header, start it with "
                             "'# ', and if it is an edge, put a row 'source target' above it");
        }
    }

    text::LineReader& lines_;
    EdgeListRows rows_;
    Sample sample_;
    std::size_t title_rows_ = 0;
    Layout layout_;
    GraphBuilder builder_{"edge list"};
    VertexNames names_;
    AdjacencyListCheck adjacency_lists_;
    bool first_edge_is_isolated_ = true;
    std::size_t stated_vertex_count_ = 0;
};

}  // namespace

GraphFile read_edge_list(text::LineReader& lines) { return EdgeListReader(lines).read(); }

}  // namespace backtrack::graphs::read
