#include <bit>

#include "table.hpp"

namespace backtrack::graphs::read {
namespace {

constexpr std::string_view if_an_edge = "and if it is an edge, say --input-format edge-list";

/// Whether `field` is a number, a date or the like, or a mark for a missing one.
bool is_datum(std::string_view field) {
    return has("0123456789+-.{", field.substr(0, 1)) ||
           is_one_of(lower_case(field), {"na", "n/a", "nan", "null", "none", "inf"});
}

/// Its first five members are the arguments of `read_edge_list`.
struct EdgeListReader {
    TableRows& rows;
    Sample sample;
    const Layout& layout;
    const GraphFileOptions& options;
    bool may_be_lists;  ///< of a regular graph, whose rows are all as long

    /// The header, or else the first edge.
    const SampleRow& top = sample[layout.has_header() ? layout.first_edge_row - 1 : 0];
    bool has_named_columns = options.columns || layout.header >= Layout::Header::paired;
    bool is_stated = options.columns || options.format == GraphFormat::edge_list;
    GraphBuilder builder{"edge list"};
    VertexNames names{};
    std::uint64_t imbalance = 0;  ///< a sum of hashes, in which u listing v cancels v listing u
    bool first_edge_is_isolated = true;
    std::size_t stated_vertex_count = 0;
    Direction stated_direction = Direction::none;  ///< by a comment, for all edges

    GraphFile read() && {
        note_layout();
        std::ranges::for_each(rows.opening_comments(), [&](const Comment& each) { read_opening_comment(each); });
        rows.start_at(sample.data() + layout.first_edge_row);
        while (rows.next()) {
            add_row(rows.fields());
        }
        if (builder.listed_edges() == 0) {
            refuse(top.line, "no edges follow the header");
        }
        if (may_be_lists && imbalance == 0) {
            refuse(top.line, "this may be adjacency lists or edges; say --input-format adjacency-list or edge-list");
        }
        if (!has_named_columns) {
            refuse_further_vertices();
        }
        layout.has_header() ? review_header() : review_first_edge();
        review_names(names, rows, builder);
        if (const std::size_t named = names.all().size(); stated_vertex_count > named) {
            builder.note(fmt::format("a comment promises {} vertices; kept the {} that the edges name",
                                     stated_vertex_count, named));
        }
        return std::move(builder).finish(names);
    }

    const std::string& top_source() const { return top.fields[layout.source_column]; }
    const std::string& top_target() const { return top.fields[layout.target_column]; }

    void note_layout() {
        require_vertices(top.fields.size(), top.fields.back(), top.line);
        if (layout.is_in_doubt) {
            refuse(top.line, "cannot tell which columns hold the vertices; name them with --columns A,B");
        }
        if (const auto titles = static_cast<std::size_t>(&top - rows.sample().data()); titles > 0) {
            builder.note(fmt::format("skipped {} above line {}", counted(titles, "title row"), top.line));
        }
        if (layout.has_header()) {
            builder.note(fmt::format("took line {} as a header, with the vertices under {} and {}", top.line,
                                     excerpt(top_source()), excerpt(top_target())));
        } else if (top.fields.size() > 2 && !options.columns) {
            builder.note("ignored the columns after the second");
        }
    }

    // SNAP writes "# Directed graph" and "# Nodes: 5 Edges: 7". KONECT writes "% asym" or "% bip".
    void read_opening_comment(const Comment& comment) {
        const auto lowered = lower_case(std::string_view(comment.text).substr(1));
        Words words = words_of(lowered);
        words.resize(4);
        stated_direction = is_one_of(words[0], {"directed", "asym"}) ? Direction::forwards : stated_direction;
        if (words[0] == "nodes:" && words[2] == "edges:" && is_integer(words[1]) && is_integer(words[3])) {
            stated_vertex_count = parse_vertex_count(words[1], comment.line);
            builder.expect_edges(words[3], comment.line);
        } else if (words[0] == "bip") {
            refuse(comment.line,
                   "a KONECT bipartite file numbers each side from 1; give the sides different names and delete this "
                   "comment");
        }
    }

    void add_row(const Words& fields) {
        if (layout.has_header() && std::ranges::equal(fields, top.fields)) {
            builder.note("skipped the repeats of the header");
            return;
        }
        require_vertices(fields.size(), fields.back(), rows.line());
        const std::size_t width = top.fields.size();
        if (layout.has_header() ? fields.size() > width : fields.size() != width && !options.columns) {
            throw uneven_row(rows.line(), fields.size(), top);
        }
        const auto source = vertex(vertex_name(rows, layout.source_column), rows.line());
        const auto target = vertex(vertex_name(rows, layout.target_column), rows.line());
        // The first row's vertices are numbered 0 and 1.
        first_edge_is_isolated =
            first_edge_is_isolated && (builder.listed_edges() == 0 || std::min(source, target) > 1);
        builder.add_edge(source, target, rows.is_marked() ? Direction::forwards : stated_direction);

        may_be_lists = may_be_lists && fields.size() > 2 && fields[2] != fields[0] && fields[2] != fields[1];
        for (std::size_t column = 1; may_be_lists && column < fields.size(); ++column) {
            const std::uint64_t head = std::hash<std::string_view>()(fields[0]);
            const std::uint64_t listed = std::hash<std::string_view>()(fields[column]);
            imbalance += head * (std::rotl(listed, 29) | 1) - listed * (std::rotl(head, 29) | 1);
        }
    }

    void require_vertices(std::size_t width, std::string_view last, std::size_t line) const {
        if (width <= std::max(layout.source_column, layout.target_column)) {
            refuse(line,
                   "expected two vertices, but the row ends at {}; is the file cut short? Name another format with "
                   "--input-format, and write an isolated vertex as an edge to itself",
                   excerpt(last));
        }
    }

    std::uint32_t vertex(std::string_view name, std::size_t line) {
        const auto number = has(name, "E+") ? parse_whole_number(name) : std::nullopt;
        // A spreadsheet writes 15 as 1.5E+01, but it also writes every number near 123456789012 as 1.23E+11.
        if (number && std::to_string(*number).size() + (has(name, '.') ? 1 : 0) <= name.find('E')) {
            return names.add(std::to_string(*number), line);
        }
        if (number) {
            builder.note("some vertices have an exponent; if a spreadsheet rounded them, several may have become one");
        }
        return names.add(name, line);
    }

    /// In "A binds B" and "New York Boston", the first two words are not the vertices.
    void refuse_further_vertices() const {
        std::set<std::string_view> sources;
        std::set<std::string_view> targets;
        std::set<std::string_view> further;
        for (const SampleRow& row : sample.subspan(layout.first_edge_row)) {
            const auto& fields = row.fields;
            sources.insert(fields[layout.source_column]);
            targets.insert(fields[layout.target_column]);
            further.insert(fields.begin() + static_cast<std::ptrdiff_t>(layout.target_column) + 1, fields.end());
        }
        const auto is_source = [&](std::string_view name) { return sources.contains(name); };
        const auto is_named_vertex = [&](std::string_view name) { return !is_datum(name) && names.find(name); };
        const auto& first = top.fields;
        const bool ends_differ = !layout.has_header() && first.size() > 2 && std::ranges::none_of(targets, is_source);
        const bool links_numbers = further.size() >= 2 * targets.size() && std::ranges::all_of(further, is_integer) &&
                                   std::ranges::any_of(further, is_source);
        // Cytoscape's usual relations are pp and pd.
        const bool has_relation = ends_differ && first.size() == 3 && !is_datum(first[1]) &&
                                  (is_one_of(first[1], {"pp", "pd"}) || links_numbers ||
                                   (!is_datum(first[2]) && further.size() > targets.size()));
        const auto is_numbered = [](std::string_view name) { return !name.empty() && is_digit(name.back()); };
        const bool has_spaced_names =
            ends_differ && rows.separator() == ' ' && !top.quoted && !is_datum(first[2]) &&
            !(std::ranges::all_of(sources, is_numbered) && std::ranges::all_of(targets, is_numbered));
        if (has_relation || has_spaced_names || std::ranges::any_of(further, is_named_vertex)) {
            refuse(top.line,
                   "cannot tell which columns hold the vertices, as in SIF or where names have spaces; name them with "
                   "--columns A,B, and put such names in double quotes");
        }
    }

    void review_header() {
        const bool is_guess = layout.header == Layout::Header::guessed || layout.header == Layout::Header::paired;
        if (!is_guess || (!names.find(top_source()) && !names.find(top_target()))) {
            return;
        }
        if (!is_stated) {
            refuse(top.line,
                   "this looks like a header, but names a vertex; if it is a header, give its words to --columns, {}",
                   if_an_edge);
        }
        builder.note(fmt::format("took line {} as an edge after all, since it names a vertex", top.line));
        const auto source = vertex(top_source(), top.line);
        builder.add_edge(source, vertex(top_target(), top.line),
                         top.is_marked ? Direction::forwards : stated_direction);
    }

    void review_first_edge() {
        const std::size_t below = builder.listed_edges() - 1;
        if (!is_stated && below > 0 && may_count(below)) {
            refuse(top.line, "this row may be an edge, or may count {} vertices and {}; if it counts, delete it, {}",
                   top.fields[0], counted(below, "edge"), if_an_edge);
        }
        const bool is_unlike = first_edge_is_isolated && may_be_header();
        if (is_unlike && !is_stated) {
            refuse(top.line, "{} and {} occur in no other row; if this is a header, give those to --columns, {}",
                   excerpt(top_source()), excerpt(top_target()), if_an_edge);
        }
        if (is_unlike || (below == 0 && !is_number(top.fields[0]))) {
            builder.note(fmt::format("took line {} as an edge and not as a header", top.line));
        }
    }

    /// Whether the first row may be the number of vertices and that of the `edges` below it.
    bool may_count(std::size_t edges) const {
        const auto& fields = top.fields;
        const auto vertex_count = parse_integer(fields.front());
        return vertex_count && (fields.size() == 2 || (fields.size() == 3 && fields[0] == fields[1])) &&
               fields.back() == std::to_string(edges) && std::ranges::all_of(names.all(), [&](const std::string& name) {
                   const auto number = parse_integer(name);
                   return name == fields[1] || (number && *number >= 0 && *number <= *vertex_count);
               });
    }

    /// Whether the first row is all words, and its two names are unlike the others.
    bool may_be_header() const {
        const auto others = names.all() | std::views::drop(2);
        const auto is_alike = [&](const std::string& name) {
            return look_alike(top_source(), name) || look_alike(top_target(), name);
        };
        return !others.empty() && top_source() != top_target() && std::ranges::none_of(top.fields, is_number) &&
               std::ranges::none_of(others, is_alike);
    }
};

}  // namespace

InputError uneven_row(std::size_t line, std::size_t width, const SampleRow& top) {
    return {line,
            fmt::format("the row has {} but line {} has {}; is the file cut short? Put names with spaces in double "
                        "quotes, name every column in a header, or say --input-format adjacency-list or --columns A,B",
                        counted(width, "field"), top.line, top.fields.size())};
}

GraphFile read_edge_list(TableRows& rows, Sample sample, const Layout& layout, const GraphFileOptions& options,
                         bool may_be_lists) {
    return EdgeListReader{rows, sample, layout, options, may_be_lists}.read();
}

}  // namespace backtrack::graphs::read
