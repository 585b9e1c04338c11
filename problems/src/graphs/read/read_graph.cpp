#include <array>
#include <pugixml.hpp>

#include "block_buffer.hpp"

namespace backtrack::graphs {
namespace {

using namespace read;
using namespace std::string_view_literals;

void refuse_archive(std::string_view first_bytes) {
    constexpr std::array signatures = {std::pair{"\x1F\x8B"sv, "gzip"}, std::pair{"BZh91AY"sv, "bzip2"},
                                       std::pair{"\xFD\x37zXZ"sv, "xz"}, std::pair{"\x28\xB5\x2F\xFD"sv, "zstd"}};
    for (const auto& [signature, program] : signatures) {
        if (first_bytes.starts_with(signature)) {
            refuse(0, "the input is compressed; unpack it first, with '{} -dc'", program);
        }
    }
    if (first_bytes.starts_with("PK\x03\x04") || first_bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw InputError("the input is a zip archive or a workbook; unpack it, or save the sheet as CSV");
    }
}

bool is_dimacs_binary(std::string_view first_bytes) {
    const auto line_end = first_bytes.find('\n');
    return line_end != npos && is_integer(trim(first_bytes.substr(0, line_end))) &&
           is_one_of(first_bytes.substr(line_end + 1, 1), {"c", "p"});
}

/// The encoding that an XML declaration names. Empty for UTF-8 and UTF-16, which `LineReader` tells by itself: a
/// declaration that can be read as ASCII is not in UTF-16, whatever it says.
std::string declared_encoding(std::string_view first_bytes) {
    pugi::xml_document document;
    if (first_bytes.starts_with("<?xml")) {
        document.load_buffer(first_bytes.data(), std::min(first_bytes.find('>'), first_bytes.size() - 1) + 1,
                             pugi::parse_declaration, pugi::encoding_utf8);
    }
    std::string name = document.first_child().attribute("encoding").value();
    if (name.empty() || lower_case(name).starts_with("utf")) {
        return "";
    }
    try {
        to_utf8("", name);
    } catch (const std::invalid_argument& unknown) {
        refuse(1, "{}, with --encoding", unknown.what());
    }
    return name;
}

/// Leaves the simple undirected graph, and says so.
void drop_directions(GraphFile& graph) {
    if (std::exchange(graph.arcs, std::nullopt)) {
        graph.notes.emplace_back("read directed edges as undirected");
    }
}

}  // namespace

struct GraphReader::State {
    State(std::istream& input, GraphFileOptions given) : options(std::move(given)), buffer(input) {}

    /// Nothing if the format has a graph on each line.
    std::optional<GraphFile> read_whole() {
        using enum GraphFormat;
        refuse_archive(buffer.upcoming());
        if (options.encoding.empty()) {
            lines = LineReader(buffered, LineReader::default_line_limit, declared_encoding(buffer.upcoming()));
        }
        const bool is_binary =
            (options.format == automatic || options.format == dimacs) && is_dimacs_binary(buffer.upcoming());
        const GraphFormat format = is_binary                     ? dimacs
                                   : options.format != automatic ? options.format
                                                                 : detect_format(lines, options);
        if (options.columns && format != edge_list) {
            throw InputError("--columns is for edge lists; if this is one, say --input-format edge-list");
        }
        if (is_binary && !options.encoding.empty()) {
            throw InputError("--encoding is for text, and this is binary DIMACS");
        }
        switch (format) {
            case dimacs:
                return is_binary ? read_dimacs_binary(buffered) : read_dimacs(lines);
            case dot:
                return read_dot(lines);
            case graph6:
                return std::nullopt;
            case graphml:
                return read_graphml(lines);
            case matrix_market:
                return read_matrix_market(lines);
            case tsplib:
                return read_tsplib(lines);
            default:
                return read_table(lines, format, options);
        }
    }

    GraphFileOptions options;
    BlockBuffer buffer;
    std::istream buffered{&buffer};
    LineReader lines{buffered, LineReader::default_line_limit, options.encoding};
    bool started = false;
    bool ended = false;
};

GraphReader::GraphReader(std::istream& input, const GraphFileOptions& options)
    : state_(std::make_unique<State>(input, options)) {}

GraphReader::~GraphReader() = default;

std::optional<GraphFile> GraphReader::next() {
    // It stays ended if the reading throws.
    if (std::exchange(state_->ended, true)) {
        return std::nullopt;
    }
    LineReader& lines = state_->lines;
    const bool is_first = !std::exchange(state_->started, true);
    if (std::optional<GraphFile> graph = is_first ? state_->read_whole() : std::nullopt) {
        if (!state_->options.keeps_directions) {
            drop_directions(*graph);
        }
        return graph;
    }
    while (const auto line = lines.next()) {
        if (has_content(*line) && !is_one_of(trim(*line), {">>graph6<<", ">>sparse6<<"})) {
            state_->ended = false;
            GraphFile graph = read_graph6(trim(*line), lines.line_number());
            if (graph.format == "sparse6" && !lines.line_was_ended()) {
                graph.notes.push_back(unended_note(lines));
            }
            return graph;
        }
    }
    if (is_first) {
        throw InputError("the input holds no graph");
    }
    return std::nullopt;
}

GraphFile read_graph(std::istream& input, const GraphFileOptions& options) {
    GraphReader reader(input, options);
    GraphFile graph = reader.next().value();
    if (reader.next()) {
        refuse(0, "the input holds several graphs; read them with a GraphReader");
    }
    return graph;
}

}  // namespace backtrack::graphs
