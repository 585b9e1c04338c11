// A tree as terminal text and as DOT.

#include <fmt/format.h>

#include <array>

#include "analysis/render/page.hpp"
#include "analysis/render/wording.hpp"
#include "tree_wording.hpp"

namespace backtrack::analysis {

using namespace detail;

namespace {

class TextWriter {
public:
    TextWriter(const Tree& tree, bool colored) : tree_(tree), colored_(colored) {}

    std::string write() {
        text_ = tree_.name.empty() ? "" : for_terminal(tree_.name) + '\n';
        for (const RoundAnswer& round : tree_.rounds) {
            text_ += "round: " + round_text(round) + '\n';
        }
        add(tree_.root, "", "");
        return text_ + summary_of(tree_) + '\n';
    }

private:
    std::string_view ansi_code(const TreeNode& node) const {
        constexpr std::array pruner_codes{"34", "33", "35", "31", "36"};
        const Look look = look_of(node);
        return look == Look::cut        ? pruner_codes.at(pruner_of(tree_, node) % pruner_codes.size())
               : look == Look::solution ? "1;32"
                                        : "2";
    }

    void add(const TreeNode& node, const std::string& branch, const std::string& indent) {
        const std::string remark = for_terminal(remark_on(node));
        text_ += fmt::format("{}{}  {}\n", branch, for_terminal(label_of(node, &node == &tree_.root)),
                             colored_ ? fmt::format("\x1b[{}m{}\x1b[0m", ansi_code(node), remark) : remark);
        for (const TreeNode& child : node.children) {
            const bool last = &child == &node.children.back() && !has_more(node);
            add(child, indent + (last ? "└─ " : "├─ "), indent + (last ? "   " : "│  "));
        }
        if (has_more(node)) {
            text_ += fmt::format("{}└─ and {}\n", indent, describe(node.hidden));
        }
    }

    const Tree& tree_;
    bool colored_;
    std::string text_;
};

class DotWriter {
public:
    explicit DotWriter(const Tree& tree) : tree_(tree) {}

    std::string write() {
        add(tree_.root);
        return fmt::format(
            "digraph search {{\n  graph [label={}, labelloc=t, fontname=Helvetica, ordering=out, nodesep=0.12, "
            "ranksep=0.3];\n"
            "  node [shape=box, style=rounded, fontname=Courier, fontsize=10, width=0, height=0, margin=0.06];\n"
            "  edge [fontname=Helvetica, fontsize=10, arrowhead=none];\n{}}}\n",
            dot_string(tree_.name + (tree_.name.empty() ? "" : ": ") + summary_of(tree_)), text_);
    }

private:
    std::size_t add(const TreeNode& node) {
        const Look look = look_of(node);
        const bool is_shown_whole =
            look == Look::inner && !node.children.empty() && !node.unfinished && !node.state.empty();
        const std::string remark = is_shown_whole ? "" : look == Look::cut ? node.pruner : remark_on(node);
        const std::size_t number =
            add_box(node.state + (node.state.empty() || remark.empty() ? "" : "\n") + remark, attributes(node));
        for (const TreeNode& child : node.children) {
            const std::size_t below = add(child);
            text_ += fmt::format("  n{} -> n{} [label={}, color=\"{}\"];\n", number, below, dot_string(child.move),
                                 color(child));
        }
        if (has_more(node)) {
            const std::size_t below = add_box("and " + describe(node.hidden), "shape=plaintext");
            text_ += fmt::format("  n{} -> n{} [style=dotted];\n", number, below);
        }
        return number;
    }

    std::size_t add_box(const std::string& label, const std::string& style) {
        text_ += fmt::format("  n{} [label={}, {}];\n", boxes_, dot_string(label), style);
        return boxes_++;
    }

    std::string_view color(const TreeNode& node) const {
        return look_of(node) == Look::cut   ? color_of(pruner_of(tree_, node))
               : node.totals.solutions != 0 ? "#14833b"
                                            : "#667085";
    }

    std::string attributes(const TreeNode& node) const {
        const Look look = look_of(node);
        if (look == Look::cut || look == Look::too_deep) {
            return fmt::format("shape=plaintext, fontname=Helvetica, fontcolor=\"{}\"", color(node));
        }
        return fmt::format(R"(color="{}", style="rounded,filled", fillcolor="{}")", color(node),
                           look == Look::solution   ? "#d3f2dd"
                           : look == Look::dead_end ? "#e9ebef"
                                                    : "white");
    }

    const Tree& tree_;
    std::string text_;
    std::size_t boxes_ = 0;
};

}  // namespace

std::string render(std::span<const Tree> trees, Format format, bool colored) {
    if (format == Format::html) {
        return to_html(trees);
    }
    if (format != Format::text && format != Format::dot) {
        refuse_format("a tree", "text, DOT or HTML");
    }
    std::string text;
    for (const Tree& tree : trees) {
        text += (text.empty() ? "" : "\n") +
                (format == Format::dot ? DotWriter(tree).write() : TextWriter(tree, colored).write());
    }
    return text;
}

std::string render(const Tree& tree, Format format, bool colored) { return render({&tree, 1}, format, colored); }

}  // namespace backtrack::analysis
