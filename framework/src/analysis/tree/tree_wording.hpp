#pragma once

// What every picture of a tree says.

#include <cstddef>
#include <string>

#include "backtrack/analysis/tree.hpp"

namespace backtrack::analysis::detail {

enum class Look { inner, solution, dead_end, cut, too_deep };

Look look_of(const TreeNode& node);

/// "root", or its move.
std::string label_of(const TreeNode& node, bool is_root);

/// "solution", "dead end", "cut by columns", "17 nodes, 2 solutions, 44 cuts".
std::string remark_on(const TreeNode& node);

std::string describe(const Totals& totals);

/// Whether it has some children that are shown and more that are not.
inline bool has_more(const TreeNode& node) {
    return !node.children.empty() && node.hidden.nodes + node.hidden.cuts != 0;
}

/// The totals, and whether the tree is all there.
std::string summary_of(const Tree& tree);

/// The place of a node's pruner among the tree's.
std::size_t pruner_of(const Tree& tree, const TreeNode& node);

std::string to_html(std::span<const Tree> trees);

}  // namespace backtrack::analysis::detail
