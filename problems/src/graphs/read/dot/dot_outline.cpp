#include "dot_outline.hpp"

#include <backtrack/input_error.hpp>

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "dot_tokens.hpp"

namespace backtrack::graphs::read {
namespace {

constexpr std::size_t nesting_limit = 100;

// An edge between two subgraphs joins all their vertices, and a name recalls all of a subgraph's, so a small file
// could fill the memory or take hours.
constexpr std::size_t expansion_limit = 2'000'000;

using Members = std::set<std::uint32_t>;

class Outliner {
public:
    explicit Outliner(std::string_view source) : tokens_(source) {}

    DotOutline run() && {
        tokens_.take_if("strict");
        outline_.directed = tokens_.take_if("digraph");
        if (!outline_.directed && !tokens_.take_if("graph")) {
            tokens_.fail_expecting("'graph' or 'digraph'");
        }
        if (at_name()) {
            tokens_.take();
        }
        outline_.text = "digraph{";
        block(0);
        outline_.text += '}';
        tokens_.take_if(";");
        if (tokens_.peek().kind != DotToken::Kind::end) {
            tokens_.fail_expecting("the end of the file after its one graph");
        }
        return std::move(outline_);
    }

private:
    /// Of a link. The only operand of a statement is a left one.
    enum class Side { left, right };

    /// Reads `{ ... }`, and gives the vertices in it unless it is the whole graph.
    Members block(std::size_t depth) {
        if (depth > nesting_limit) {
            throw InputError(tokens_.peek().line, fmt::format("subgraphs nest more than {} deep", nesting_limit));
        }
        if (!tokens_.take_if("{")) {
            tokens_.fail_expecting("'{'");
        }
        Members members;
        while (!tokens_.take_if("}")) {
            if (tokens_.take_if("graph") || tokens_.take_if("node") || tokens_.take_if("edge")) {
                if (!tokens_.peek().is("[")) {
                    tokens_.fail_expecting("'['");
                }
                skip_attributes();
            } else if (!tokens_.take_if(";")) {
                statement(depth, members);
            }
        }
        return members;
    }

    // Boost gets each link of a chain as a statement of its own, between flat lists of vertices.
    void statement(std::size_t depth, Members& members) {
        Members left = operand(depth, Side::left);
        while (true) {
            if (depth > 0) {
                members.insert(left.begin(), left.end());
            }
            const std::size_t line = tokens_.peek().line;
            if (tokens_.peek().is(outline_.directed ? "--" : "->")) {
                tokens_.fail_expecting(outline_.directed ? "'->' in a digraph" : "'--' in an undirected graph");
            }
            if (!tokens_.take_if(outline_.directed ? "->" : "--")) {
                break;
            }
            Members right = operand(depth, Side::right);
            write_link(left, right, line);
            left = std::move(right);
        }
        skip_attributes();
    }

    /// Reads a subgraph or a list of vertices. An assignment, `name = value`, has no vertices.
    Members operand(std::size_t depth, Side side) {
        if (tokens_.take_if("subgraph") || tokens_.peek().is("{")) {
            return subgraph(depth + 1, side);
        }
        Members members;
        do {
            const DotToken name = take_name(side == Side::left ? "a statement or '}'" : "a vertex or a subgraph");
            if (members.empty() && tokens_.take_if("=")) {
                take_name("a value");
                return members;
            }
            members.insert(vertex(name));
            while (tokens_.take_if(":")) {
                take_name("a port");
            }
        } while (tokens_.take_if(","));
        return members;
    }

    /// Gives no vertices where nothing will use them, so that a file may reopen a cluster for each of its vertices.
    Members subgraph(std::size_t depth, Side side) {
        if (!at_name()) {
            return block(depth);
        }
        const DotToken name = tokens_.take();
        Members& members = named_subgraphs_[name.text];  // a name used again adds to its subgraph
        const std::size_t earlier = members.size();
        if (tokens_.peek().is("{")) {
            members.merge(block(depth));
        }
        if (depth == 1 && side == Side::left && !tokens_.peek().is("--") && !tokens_.peek().is("->")) {
            return {};
        }
        recalled_vertices_ += earlier;
        if (recalled_vertices_ > expansion_limit) {
            throw InputError(name.line, fmt::format("subgraphs that are named again stand for more than {} vertices",
                                                    expansion_limit));
        }
        return members;
    }

    std::uint32_t vertex(const DotToken& name) { return outline_.names.add(name.text, name.line); }

    void write_link(const Members& left, const Members& right, std::size_t line) {
        if (left.size() > 1 || right.size() > 1) {
            expanded_edges_ += left.size() * right.size();
        }
        if (expanded_edges_ > expansion_limit) {
            throw InputError(line, fmt::format("edges to subgraphs stand for more than {} edges", expansion_limit));
        }
        if (!left.empty() && !right.empty()) {
            write(left);
            outline_.text += "->";
            write(right);
            outline_.text += ';';
        }
    }

    void write(const Members& members) {
        if (members.size() > 1) {
            outline_.text += fmt::format("subgraph s{}{{", outline_.text.size());  // any name that is new
        }
        for (const auto member : members) {
            outline_.text.append(std::to_string(member)).push_back(' ');
        }
        outline_.text += members.size() > 1 ? "}" : "";
    }

    void skip_attributes() {
        while (tokens_.take_if("[")) {
            while (!tokens_.take_if("]")) {
                const DotToken& token = tokens_.peek();
                // Without this, a lost bracket would swallow the edges up to the next one.
                if (token.kind == DotToken::Kind::end || token.is("[") || token.is("}") || token.is("--") ||
                    token.is("->")) {
                    tokens_.fail_expecting("']'");
                }
                tokens_.take();
            }
        }
    }

    bool at_name() const { return tokens_.peek().kind == DotToken::Kind::name; }

    DotToken take_name(std::string_view wanted) {
        if (!at_name()) {
            tokens_.fail_expecting(wanted);
        }
        return tokens_.take();
    }

    DotTokens tokens_;
    DotOutline outline_;
    std::map<std::string, Members> named_subgraphs_;
    std::size_t expanded_edges_ = 0;
    std::size_t recalled_vertices_ = 0;
};

}  // namespace

DotOutline outline_dot(std::string_view source) { return Outliner(source).run(); }

}  // namespace backtrack::graphs::read
