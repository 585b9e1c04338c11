#pragma once

// A naive recursion over a random tree, for the engine to be compared with.

#include <algorithm>
#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "support/random_tree.hpp"

namespace test {

inline constexpr std::uint64_t no_limit = UINT64_MAX;

using Moves = std::vector<int>;

/// A seeded choice of everything that a search can be told.
struct Trial {
    explicit Trial(std::uint64_t seed) : tree{seed} {
        std::mt19937_64 random(seed);
        const auto maybe = [&](std::uint64_t least, std::uint64_t bound) {
            return random() % 4 == 0 ? least + random() % bound : no_limit;
        };
        for (const char* name : {"rest", "move", "symmetry", "state"}) {
            if (random() % 2 == 0) {
                pruners.emplace_back(name);
            }
        }
        ordered = random() % 3 == 0;
        representatives = random() % 5 == 0;
        record_depths = random() % 3 == 0;
        depth_limit = maybe(0, 6);
        node_limit = maybe(0, 60);
        solution_limit = maybe(1, 12);
        threads = 1 + static_cast<unsigned>(random() % 4);
        split = random() % 8;
    }

    template <backtrack::AnySearch S>
    S configure(const S& search) const {
        S result = search.use_pruners(pruners)
                       .use_ordering(ordered ? "key" : "natural")
                       .depth_limit(depth_limit)
                       .node_limit(node_limit)
                       .solution_limit(solution_limit)
                       .threads(threads);
        result = representatives ? result.representatives() : result;
        return split_every(record_depths ? result.record_depths() : result, split);
    }

    Tree tree;
    bool constrained = true;
    std::vector<std::string> pruners;
    bool ordered, representatives, record_depths;
    std::uint64_t depth_limit, node_limit, solution_limit;
    unsigned threads;
    std::uint64_t split;
};

class Oracle {
public:
    /// `counting` says whether symmetry weights apply.
    Oracle(Trial trial, bool counting) : trial_(std::move(trial)), weighs_(counting && !trial_.representatives) {
        if (!counting && !trial_.representatives) {
            std::erase(trial_.pruners, "symmetry");
        }
        visit(trial_.tree.top(), 1);
        if (status == backtrack::Status::complete && too_deep_) {
            status = backtrack::Status::depth_limit;
        }
    }

    backtrack::Status status = backtrack::Status::complete;
    std::vector<Moves> solutions;
    std::vector<Node> solution_nodes;
    std::uint64_t count = 0;
    std::uint64_t nodes = 0;
    std::vector<std::uint64_t> nodes_per_depth;
    std::map<std::string, std::uint64_t> cuts;

private:
    bool on(const std::string& pruner) const {
        return std::ranges::find(trial_.pruners, pruner) != trial_.pruners.end();
    }
    bool cut(const std::string& pruner, bool would) { return on(pruner) && would && ++cuts[pruner] != 0; }

    void visit(const Node& node, std::uint64_t node_weight) {
        const bool rejected = (trial_.constrained && !state_allowed(node)) || cut("state", cuts_state(node));
        if (rejected && node.depth > 0) {
            return;
        }
        if (nodes == trial_.node_limit) {
            status = backtrack::Status::node_limit;
            return;
        }
        ++nodes;
        nodes_per_depth.resize(std::max<std::size_t>(nodes_per_depth.size(), node.depth + 1));
        ++nodes_per_depth[node.depth];
        if (rejected) {
            return;
        }
        if (trial_.tree.solves(node)) {
            solutions.push_back(path_);
            solution_nodes.push_back(node);
            count = std::min(count + node_weight, trial_.solution_limit);
            if (count == trial_.solution_limit) {
                status = backtrack::Status::solution_limit;
            }
        }
        visit_children(node, node_weight);
    }

    void visit_children(const Node& node, std::uint64_t node_weight) {
        Moves moves;
        for (int move = 0; move < trial_.tree.degree(node); ++move) {
            if (!trial_.constrained || move_allowed(node, move)) {
                moves.push_back(move);
            }
        }
        if (trial_.ordered) {
            std::ranges::sort(moves, {}, [&](int move) { return std::pair(key(node, move), move); });
        }
        for (const int move : moves) {
            if (status != backtrack::Status::complete) {
                return;
            }
            if (cut("rest", cuts_rest(node, move))) {
                if (trial_.ordered) {
                    continue;
                }
                return;
            }
            if (cut("move", cuts_move(node, move)) || cut("symmetry", weight(node, move) == 0)) {
                continue;
            }
            if (path_.size() == trial_.depth_limit) {
                too_deep_ = true;
                return;
            }
            path_.push_back(move);
            visit(Tree::below(node, move), node_weight * (weighs_ && on("symmetry") ? weight(node, move) : 1));
            path_.pop_back();
        }
    }

    Trial trial_;
    bool weighs_;
    bool too_deep_ = false;
    Moves path_;
};

}  // namespace test
