#pragma once

// A seeded random tree, written in each of the styles that a problem can have.

#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

#include "backtrack/backtrack.hpp"

namespace test {

struct Node {
    std::uint64_t id;
    int depth;

    /// A number below `bound` that depends on the node and on `topic`.
    int roll(int topic, int bound) const {
        return static_cast<int>(backtrack::detail::derive_seed(id, static_cast<std::uint64_t>(topic)) %
                                static_cast<std::uint64_t>(bound));
    }
};

/// The moves of a node are 0, 1, 2 and so on. Some roots have none, and some are solutions.
struct Tree {
    std::uint64_t seed;
    int height = 2 + static_cast<int>(seed % 6);
    int max_degree = height > 3 ? 5 : 12;
    int solution_odds = 1 + Node{seed, 0}.roll(9, 12);

    Node top() const { return {seed, 0}; }
    int degree(const Node& node) const { return node.depth < height ? node.roll(0, max_degree + 1) : 0; }
    bool solves(const Node& node) const { return node.roll(1, solution_odds) == 0; }
    static Node below(const Node& node, int move) {
        return {backtrack::detail::derive_seed(node.id, 100 + static_cast<std::uint64_t>(move)), node.depth + 1};
    }
};

struct Copied : Tree {
    Node root() const { return top(); }
    bool is_solution(const Node& node) const { return solves(node); }
    Node child(const Node& node, int move) const { return below(node, move); }
};

struct CopiedWithIota : Copied {
    auto moves(const Node& node) const { return std::views::iota(0, degree(node)); }
};

struct CopiedWithGenerator : Copied {
    using Move = int;

    void for_each_move(const Node& node, auto&& yield) const {
        for (int move = 0; move < degree(node); ++move) {
            yield(move);
        }
    }
};

struct CopiedWithLazyView : Copied {
    auto moves(const Node& node) const {
        return std::views::iota(0, max_degree) |
               std::views::filter([this, &node](int move) { return move < degree(node); });
    }
};

using Trail = std::vector<Node>;

struct InPlace : Tree {
    Trail root() const { return {top()}; }
    bool is_solution(const Trail& trail) const { return solves(trail.back()); }
    void apply(Trail& trail, int move) const { trail.push_back(below(trail.back(), move)); }
    void undo(Trail& trail, int /*move*/) const { trail.pop_back(); }
};

struct InPlaceWithBits : InPlace {
    auto moves(const Trail& trail) const {
        return backtrack::bit_indices(backtrack::low_bits<std::uint32_t>(degree(trail.back())));
    }
};

struct InPlaceWithLazyView : InPlace {
    auto moves(const Trail& trail) const {
        return std::views::iota(0) |
               std::views::take_while([this, &trail](int move) { return move < degree(trail.back()); });
    }
};

inline Node node_of(const Node& node) { return node; }
inline Node node_of(const Trail& trail) { return trail.back(); }

// Rules for it. The engine cannot know that these pruners change the answer, so the oracle applies them too.

inline bool move_allowed(const Node& node, int move) { return node.roll(20 + move, 8) != 0; }
inline bool state_allowed(const Node& node) { return node.roll(2, 12) != 0; }
inline bool cuts_move(const Node& node, int move) { return node.roll(40 + move, 8) == 0; }
inline bool cuts_rest(const Node& node, int move) { return move >= node.roll(3, 14); }
inline bool cuts_state(const Node& node) { return node.roll(4, 9) == 0; }
inline int weight(const Node& node, int move) { return node.roll(60 + move, 5) == 0 ? node.roll(5, 4) : 1; }
inline int key(const Node& node, int move) { return node.roll(80 + move, 3); }

template <backtrack::Problem P>
auto with_rules(P problem) {
    return backtrack::search(std::move(problem))
        .where([](const auto& state, int move) { return move_allowed(node_of(state), move); })
        .prune_rest_if("rest", [](const auto& state, int move) { return cuts_rest(node_of(state), move); })
        .prune_move_if("move", [](const auto& state, int move) { return cuts_move(node_of(state), move); })
        .symmetry("symmetry", [](const auto& state, int move) { return weight(node_of(state), move); })
        .where([](const auto& state) { return state_allowed(node_of(state)); })
        .prune_state_if("state", [](const auto& state) { return cuts_state(node_of(state)); })
        .order_by("key", [](const auto& state, int move) { return key(node_of(state), move); });
}

/// Makes the scheduler divide the work every `moves` moves; 0 leaves it to the clock.
template <backtrack::AnySearch S>
S split_every(S search, std::uint64_t moves) {
    backtrack::detail::Access::settings(search).forced_slice = moves;
    return search;
}

}  // namespace test
