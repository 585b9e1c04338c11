// This uses the XML parser beneath boost::read_graphml. That function withholds the vertices' ids and the lines, and
// skips the graphs nested in nodes, where yEd keeps its groups.

#include <backtrack/input_error.hpp>
#include <backtrack/problems/text/fields.hpp>

#include <fmt/format.h>
#include <boost/property_tree/detail/rapidxml.hpp>

#include <memory>

#include "formats.hpp"
#include "graph_builder.hpp"
#include "syntax.hpp"
#include "xml_tags.hpp"

namespace backtrack::graphs::read {
namespace {

namespace rapidxml = boost::property_tree::detail::rapidxml;
using Element = rapidxml::xml_node<char>;

/// The element's name without a namespace prefix.
std::string_view local_name(const Element& element) {
    const std::string_view name(element.name(), element.name_size());
    return name.substr(name.find(':') + 1);
}

std::string_view attribute(const Element& element, const char* name) {
    const auto* found = element.first_attribute(name);
    return found == nullptr ? std::string_view() : std::string_view(found->value(), found->value_size());
}

class GraphmlReader {
public:
    explicit GraphmlReader(text::LineReader& lines) : xml_(remaining_text(lines)), index_(xml_) {}

    GraphFile read() && {
        keep_only_tags(xml_, index_);
        const auto document = std::make_unique<rapidxml::xml_document<char>>();  // holds a 64 KB pool
        try {
            document->parse<rapidxml::parse_validate_closing_tags | rapidxml::parse_no_data_nodes>(xml_.data());
        } catch (const rapidxml::parse_error& error) {
            throw InputError(line_at(error.where<char>()), fmt::format("malformed XML: {}", error.what()));
        }
        visit_graph(only_child(only_child(*document, "graphml"), "graph"));
        // An edge may come before its nodes.
        for (const Element* edge : edges_) {
            const auto source = endpoint(*edge, "source");
            builder_.add_edge(source, endpoint(*edge, "target"));
        }
        return std::move(builder_).finish(std::move(names_));
    }

private:
    const Element& only_child(const Element& parent, std::string_view name) const {
        const Element* found = nullptr;
        for (const Element* child = parent.first_node(); child != nullptr; child = child->next_sibling()) {
            if (local_name(*child) != name) {
                continue;
            }
            if (found != nullptr) {
                fail(*child, fmt::format("a second <{}>; give one graph a file", name));
            }
            found = child;
        }
        if (found == nullptr) {
            throw InputError(fmt::format("the XML has no <{}> element, so it is not a GraphML graph", name));
        }
        return *found;
    }

    void visit_graph(const Element& graph) {
        const bool directed_by_default = attribute(graph, "edgedefault") == "directed";
        for (const Element* child = graph.first_node(); child != nullptr; child = child->next_sibling()) {
            const auto kind = local_name(*child);
            if (kind == "node") {
                add_node(*child);
                visit_nested_graphs(*child);
            } else if (kind == "edge") {
                edges_.push_back(child);
                const auto directed = attribute(*child, "directed");
                if (directed.empty() ? directed_by_default : is_one_of(directed, {"true", "1"})) {
                    builder_.note_directed();
                }
                visit_nested_graphs(*child);
            } else if (is_one_of(kind, {"hyperedge", "locator", "graph"})) {
                fail(*child, fmt::format("a <{}> in a <graph> is not supported", kind));
            } else if (!is_one_of(kind, {"data", "desc"})) {
                builder_.note("ignored elements of <graph> that GraphML does not define");
            }
        }
    }

    void visit_nested_graphs(const Element& parent) {
        for (const Element* child = parent.first_node(); child != nullptr; child = child->next_sibling()) {
            if (local_name(*child) == "graph") {
                builder_.note("flattened the nested graphs; a node that holds one is a vertex too");
                visit_graph(*child);
            }
        }
    }

    void add_node(const Element& node) {
        const auto id = required_attribute(node, "id");
        if (names_.find(id)) {
            fail(node, fmt::format("a second node has the id {}", text::excerpt(id)));
        }
        names_.add(id, line_at(node.name()));
    }

    std::uint32_t endpoint(const Element& edge, const char* end) const {
        const auto id = required_attribute(edge, end);
        const auto vertex = names_.find(id);
        if (!vertex) {
            fail(edge, fmt::format("the edge's {} is {}, but no node has that id", end, text::excerpt(id)));
        }
        return *vertex;
    }

    std::string_view required_attribute(const Element& element, const char* name) const {
        const auto value = attribute(element, name);
        if (value.empty()) {
            fail(element, fmt::format("the <{}> has no {}", local_name(element), name));
        }
        return value;
    }

    std::size_t line_at(const char* position) const { return index_.line_at(position - xml_.data()); }

    [[noreturn]] void fail(const Element& element, const std::string& cause) const {
        throw InputError(line_at(element.name()), cause);
    }

    std::string xml_;
    LineIndex index_;
    GraphBuilder builder_{"GraphML"};
    VertexNames names_;
    std::vector<const Element*> edges_;
};

}  // namespace

GraphFile read_graphml(text::LineReader& lines) { return GraphmlReader(lines).read(); }

}  // namespace backtrack::graphs::read
