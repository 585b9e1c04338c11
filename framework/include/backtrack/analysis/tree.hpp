#pragma once

// A picture of a search.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "backtrack/analysis/format.hpp"
#include "backtrack/analysis/subject.hpp"

namespace backtrack::analysis {

/// What lies in a part of the tree.
struct Totals {
    std::uint64_t nodes = 0;
    std::uint64_t solutions = 0;  ///< entered, each once whatever its weight
    std::uint64_t cuts = 0;       ///< by pruners and by the depth limit
};

struct TreeNode {
    EventKind kind = EventKind::node;
    std::string move{};       ///< empty for the root
    std::string state{};      ///< empty unless it was entered
    std::string pruner{};     ///< that cut it
    Totals totals{};          ///< itself included
    bool unfinished = false;  ///< the search stopped below it
    std::vector<TreeNode> children{};
    Totals hidden{};       ///< below it, and not among `children`
    std::size_t step = 0;  ///< its place among the search's steps, of which the tree may not have kept so many
};

/// One node or cut, in the order of the search.
struct TreeStep {
    EventKind kind;
    std::size_t depth;
    std::string move;
    std::string state;
    std::string pruner;
    Picture picture;
};

struct Tree {
    std::string name;  ///< from the options
    Status status = Status::complete;
    std::vector<std::string> pruners;
    TreeNode root;
    std::string note{};                 ///< how the picture differs from the run that it stands for
    std::vector<RoundAnswer> rounds{};  ///< of deepening
    std::vector<TreeStep> steps{};      ///< the first of the search, through all its rounds
    bool has_all_steps = true;
};

struct TreeOptions {
    std::string name{};

    /// The tree keeps as many whole levels as fit in this many entries, and sums up the rest.
    std::size_t entries = 300;

    /// The node limit, unless the search has one.
    std::uint64_t node_limit = 1'000'000;

    /// The most steps to keep for the page's player. It keeps fewer of a problem whose states are large.
    std::size_t steps = 20'000;
};

/// Runs the search on one thread and records it. Of a goal that has several rounds, it keeps the last.
Tree tree(const Subject& subject, const TreeOptions& options = {});

/// Text, DOT or HTML. Text has ANSI colours if `colored`.
std::string render(const Tree& tree, Format format = Format::text, bool colored = false);

/// The same for several trees. A page plays them side by side, on one clock of nodes.
std::string render(std::span<const Tree> trees, Format format = Format::text, bool colored = false);

}  // namespace backtrack::analysis
