#include "tree_wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/render/wording.hpp"

namespace backtrack::analysis::detail {

namespace {

bool is_leaf(const TreeNode& node) { return node.totals.nodes + node.totals.cuts <= 1; }

bool hides_any(const TreeNode& node) {
    return node.hidden.nodes + node.hidden.cuts != 0 || std::ranges::any_of(node.children, hides_any);
}

}  // namespace

Look look_of(const TreeNode& node) {
    if (node.kind == EventKind::solution || node.kind == EventKind::too_deep) {
        return node.kind == EventKind::solution ? Look::solution : Look::too_deep;
    }
    if (!node.pruner.empty()) {
        return Look::cut;
    }
    const bool is_held_up = std::ranges::count(node.children, EventKind::too_deep, &TreeNode::kind) != 0;
    const bool hides_cuts = node.hidden.cuts != 0;  // which may be the depth limit's
    return node.totals.nodes == 1 && !node.unfinished && !is_held_up && !hides_cuts ? Look::dead_end : Look::inner;
}

std::string label_of(const TreeNode& node, bool is_root) {
    return is_root ? "root" : node.move.empty() ? "move" : node.move;
}

std::string describe(const Totals& totals) {
    return counted(totals.nodes, "node") + ", " + counted(totals.solutions, "solution") +
           (totals.cuts != 0 ? ", " + counted(totals.cuts, "cut") : "");
}

std::string remark_on(const TreeNode& node) {
    const std::string unfinished = node.unfinished ? ", unfinished" : "";
    switch (look_of(node)) {
        case Look::cut:
            return "cut by " + node.pruner;
        case Look::too_deep:
            return "too deep";
        case Look::dead_end:
            return "dead end";
        case Look::solution:
            return is_leaf(node) ? "solution" : "solution; " + describe(node.totals) + unfinished;
        default:
            return describe(node.totals) + unfinished;
    }
}

std::string summary_of(const Tree& tree) {
    return fmt::format("{}.{}{}{}", describe(tree.root.totals),
                       tree.status == Status::complete
                           ? ""
                           : fmt::format(" Partial: the search ended with the status {}.", to_string(tree.status)),
                       hides_any(tree.root) ? " What is too deep to show is summed up." : "",
                       tree.note.empty() ? "" : " " + tree.note);
}

std::size_t pruner_of(const Tree& tree, const TreeNode& node) {
    return static_cast<std::size_t>(std::ranges::find(tree.pruners, node.pruner) - tree.pruners.begin());
}

}  // namespace backtrack::analysis::detail
