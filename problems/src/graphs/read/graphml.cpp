#include <pugixml.hpp>

#include "graph_builder.hpp"

namespace backtrack::graphs::read {
namespace {

using Element = pugi::xml_node;

constexpr std::size_t element_nesting_limit = 200;

/// The element's name without a namespace prefix.
std::string_view local_name(Element element) {
    const std::string_view name = element.name();
    return name.substr(name.find(':') + 1);
}

std::string_view attribute(Element element, const char* name) { return element.attribute(name).value(); }

/// The children of `parent` that have this name.
std::vector<Element> children(Element parent, std::string_view name) {
    std::vector<Element> found(parent.begin(), parent.end());
    std::erase_if(found, [&](Element child) { return local_name(child) != name; });
    return found;
}

/// The key of the nodes' labels. Gephi and NetworkX call it "label", and igraph "name".
std::string_view find_label_key(Element root) {
    std::string_view found;
    for (const std::string_view title : {"name", "label"}) {
        for (const Element key : children(root, "key")) {
            const bool fits = is_one_of(attribute(key, "for"), {"node", "all", ""});
            found = fits && lower_case(attribute(key, "attr.name")) == title ? attribute(key, "id") : found;
        }
    }
    return found;
}

/// yEd keeps a label among the node's graphics.
std::string label_of(Element node, std::string_view key) {
    Element label;
    for (const Element data : children(node, "data")) {
        if (!key.empty() && attribute(data, "key") == key) {
            label = data;
        } else if (label.empty()) {
            label = data.find_node([](Element part) { return local_name(part) == "NodeLabel"; });
        }
    }
    std::string text;  // comments and CDATA cut it into pieces
    for (const Element piece : label.children()) {
        text += piece.type() == pugi::node_pcdata || piece.type() == pugi::node_cdata ? piece.value() : "";
    }
    return std::string(trim(text));
}

class GraphmlReader {
public:
    explicit GraphmlReader(LineReader& lines) : xml_(remaining_text(lines)) {}

    GraphFile read() && {
        pugi::xml_document document;
        const auto parsed = document.load_buffer(xml_.data(), xml_.size(), pugi::parse_default | pugi::parse_ws_pcdata,
                                                 pugi::encoding_utf8);
        if (parsed.status == pugi::status_out_of_memory) {
            throw std::bad_alloc();
        }
        refuse_deep_nesting(document, 0);
        if (!parsed) {
            refuse(line_at(parsed.offset), "malformed XML: {}; is the file cut short?", parsed.description());
        }
        const Element root = only_child(document, "graphml");
        label_key_ = find_label_key(root);
        visit_graph(only_child(root, "graph"));
        // An edge may come before its nodes.
        for (const auto& [edge, direction] : edges_) {
            const auto source = endpoint(edge, "source");
            builder_.add_edge(source, endpoint(edge, "target"), direction);
        }
        return std::move(builder_).finish(names_, Words(labels_.begin(), labels_.end()));
    }

private:
    void refuse_deep_nesting(Element element, std::size_t depth) const {
        if (depth > element_nesting_limit && element.type() == pugi::node_element) {
            refuse(line_of(element), "elements nest more than {} deep", element_nesting_limit);
        }
        for (const Element child : element.children()) {
            refuse_deep_nesting(child, depth + 1);
        }
    }

    Element only_child(Element parent, std::string_view name) const {
        const auto found = children(parent, name);
        if (found.size() > 1) {
            refuse(line_of(found[1]), "a second <{}>; give one graph a file", name);
        }
        if (found.empty()) {
            throw InputError(parent.child("gexf").empty()
                                 ? fmt::format("the XML has no <{}> element, so it is not a GraphML graph", name)
                                 : "this is GEXF, which is not supported; export it as GraphML");
        }
        return found.front();
    }

    void visit_graph(Element graph) {
        const bool directed_by_default = attribute(graph, "edgedefault") == "directed";
        for (const Element child : graph.children()) {
            const auto kind = local_name(child);
            if (kind == "node") {
                add_node(child);
            } else if (kind == "edge") {
                const auto directed = attribute(child, "directed");
                const bool is_directed = directed.empty() ? directed_by_default : is_one_of(directed, {"true", "1"});
                edges_.emplace_back(child, is_directed ? Direction::forwards : Direction::none);
            } else if (is_one_of(kind, {"hyperedge", "locator", "graph", "include"})) {
                refuse(line_of(child), "a <{}> in a <graph> is not supported", kind);
            } else if (trim(child.value()).starts_with('&')) {
                refuse(line_of(child), "an entity in a <graph> is not supported; expand it with 'xmllint --noent'");
            } else if (!is_one_of(kind, {"data", "desc", ""})) {
                builder_.note("ignored elements of <graph> that GraphML does not define");
            }
            for (const Element nested : children(is_one_of(kind, {"node", "edge"}) ? child : Element(), "graph")) {
                builder_.note("flattened the nested graphs; a node that holds one is a vertex too");
                visit_graph(nested);
            }
        }
    }

    void add_node(Element node) {
        const auto id = required_attribute(node, "id");
        if (names_.find(id)) {
            refuse(line_of(node), "a second node has the id {}", excerpt(id));
        }
        const auto label = label_of(node, label_key_);
        // Finding a line scans the text before it, so that is done only for the node that will be refused.
        const bool is_sound =
            labels_.size() < vertex_limit && !has(id, unreadable_mark) && !has(label, unreadable_mark);
        const std::size_t line = is_sound ? 0 : line_of(node);
        names_.add(id, line);
        require_readable(label, line);
        labels_.push_back(label);
    }

    std::uint32_t endpoint(Element edge, const char* end) const {
        const auto id = required_attribute(edge, end);
        const auto vertex = names_.find(id);
        if (!vertex) {
            refuse(line_of(edge), "the edge's {} is {}, but no node has that id", end, excerpt(id));
        }
        return *vertex;
    }

    std::string_view required_attribute(Element element, const char* name) const {
        const auto value = attribute(element, name);
        if (value.empty()) {
            refuse(line_of(element), "the <{}> has no {}", local_name(element), name);
        }
        return value;
    }

    std::size_t line_of(Element element) const { return line_at(element.offset_debug()); }
    std::size_t line_at(std::ptrdiff_t offset) const {
        return 1 + std::count(xml_.begin(), xml_.begin() + std::max(std::min(offset, std::ssize(xml_) - 1), {}), '\n');
    }

    std::string xml_;
    GraphBuilder builder_{"GraphML"};
    VertexNames names_;
    std::vector<std::pair<Element, Direction>> edges_;
    std::string_view label_key_;
    std::vector<std::string> labels_;  ///< in the order of `names_`
};

}  // namespace

GraphFile read_graphml(LineReader& lines) { return GraphmlReader(lines).read(); }

}  // namespace backtrack::graphs::read
