#include <map>

#include "dot_tokens.hpp"
#include "graph_builder.hpp"

namespace backtrack::graphs::read {
namespace {

constexpr std::size_t nesting_limit = 100;

// An edge between two subgraphs joins all their vertices, and a name recalls all of a subgraph's, so a small file
// could fill the memory or take hours.
constexpr std::size_t expansion_limit = 2'000'000;

using Members = std::set<std::uint32_t>;

struct Subgraph {
    Members members;                                            ///< not kept for the whole graph
    std::map<std::string, std::unique_ptr<Subgraph>> children;  ///< a name used again adds to its subgraph
};

class DotReader : DotTokens {
public:
    using DotTokens::DotTokens;

    GraphFile read() && {
        take_if("strict");
        directed_ = take_if("digraph");
        expect(directed_ || take_if("graph"), "'graph' or 'digraph'");
        if (at_name()) {
            take();
        }
        block(0);
        take_if(";");
        expect(at_end(), "the end of the file after its one graph");
        return std::move(builder_).finish(names_);
    }

private:
    /// Of a link. The only operand of a statement is a left one.
    enum class Side { left, right };

    /// Reads `{ ... }`, and gives `graph` with what that adds.
    Subgraph block(std::size_t depth, Subgraph graph = {}) {
        if (depth > nesting_limit) {
            refuse(line(), "subgraphs nest more than {} deep", nesting_limit);
        }
        expect(take_if("{"), "'{'");
        while (!take_if("}")) {
            if (take_if("graph") || take_if("node") || take_if("edge")) {
                expect(at("["), "'['");
            } else if (take_if(";")) {
                continue;
            } else {
                chain(graph, depth);
            }
            skip_attributes();
        }
        return graph;
    }

    /// Reads one operand, or several with links between them.
    void chain(Subgraph& graph, std::size_t depth) {
        for (Members left = operand(graph, depth, Side::left);;) {
            if (depth > 0) {
                graph.members.insert(left.begin(), left.end());
            }
            const std::size_t link_line = line();
            expect(!at(directed_ ? "--" : "->"), directed_ ? "'->' in a digraph" : "'--' in an undirected graph");
            if (!take_if(directed_ ? "->" : "--")) {
                return;
            }
            Members right = operand(graph, depth, Side::right);
            expanded_edges_ += left.size() > 1 || right.size() > 1 ? left.size() * right.size() : 0;
            if (expanded_edges_ > expansion_limit) {
                refuse(link_line, "edges to subgraphs stand for more than {} edges", expansion_limit);
            }
            for (const auto source : left) {
                std::ranges::for_each(right, [&](std::uint32_t target) {
                    builder_.add_edge(source, target, directed_ ? Direction::forwards : Direction::none);
                });
            }
            left = std::move(right);
        }
    }

    /// Reads a subgraph or a list of vertices. An assignment, `name = value`, has no vertices.
    Members operand(Subgraph& graph, std::size_t depth, Side side) {
        if (take_if("subgraph") || at("{")) {
            return at_name() ? named_subgraph(graph, depth + 1, side) : block(depth + 1).members;
        }
        Members members;
        do {
            const std::size_t name_line = line();
            const std::string name = take_name(side == Side::left ? "a statement or '}'" : "a vertex or a subgraph");
            if (side == Side::left && members.empty() && take_if("=")) {
                take_name("a value");
                return members;
            }
            members.insert(names_.add(name, name_line));
            while (take_if(":")) {
                take_name("a port");
            }
        } while (take_if(","));
        return members;
    }

    /// Gives no vertices where nothing will use them, so that a file may reopen a cluster for each of its vertices.
    Members named_subgraph(Subgraph& parent, std::size_t depth, Side side) {
        const std::size_t name_line = line();
        Subgraph& named = *parent.children.emplace(take(), std::make_unique<Subgraph>()).first->second;
        const std::size_t earlier = named.members.size();
        if (at("{")) {
            named = block(depth, std::move(named));
        }
        if (depth == 1 && side == Side::left && !at("--") && !at("->")) {
            return {};
        }
        recalled_vertices_ += earlier;
        if (recalled_vertices_ > expansion_limit) {
            refuse(name_line, "subgraphs that are named again stand for more than {} vertices", expansion_limit);
        }
        return named.members;
    }

    void skip_attributes() {
        while (take_if("[")) {
            // Without the check, a lost bracket would swallow the edges up to the next one.
            for (; !take_if("]"); take()) {
                expect(!at_end() && !at("[") && !at("}") && !at("--") && !at("->"), "']'");
            }
        }
    }

    std::string take_name(std::string_view wanted) {
        expect(at_name(), wanted);
        return take();
    }

    GraphBuilder builder_{"DOT"};
    VertexNames names_;
    bool directed_ = false;
    std::size_t expanded_edges_ = 0;
    std::size_t recalled_vertices_ = 0;
};

}  // namespace

GraphFile read_dot(LineReader& lines) { return DotReader(remaining_text(lines)).read(); }

}  // namespace backtrack::graphs::read
