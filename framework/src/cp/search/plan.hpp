#pragma once

// All that fixes the tree of a model.

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/cp/tree.hpp"
#include "branching.hpp"

namespace backtrack::cp::detail {

/// The failures of one round on one thread.
struct Failures {
    std::vector<std::uint32_t> by_slot;
    std::vector<std::uint32_t> by_decision;  ///< by variable of the store
};

/// How one of the searches that `solve` or a probe makes differs from the model's own.
struct Variation {
    Stages stages{};  ///< null for the model's own search
    std::optional<std::uint64_t> seed{};
    std::optional<Decision> bound{};  ///< holds from the root on
    std::vector<Move> guide{};        ///< the decisions of the last solution: nothing before it is offered
    std::shared_ptr<const std::vector<Value>> preferred{};  ///< by variable of the store: the value to try first
    Failures* failures = nullptr;
    bool answers_for_bounds = false;  ///< the caller works out whether artificial bounds matter
};

/// Under the driver, each failure is the cut of a named pruner.
struct Attribution {
    static constexpr std::size_t no_pruner = ~std::size_t{0};

    bool enters_failures = false;        ///< a move that fails is made all the same, so that a pruner can cut its node
    std::vector<std::size_t> pruners{};  ///< by group: the index of that pruner, or `no_pruner`

    /// For `check`: networks that are given the same decisions, each with the pruner that cuts when it fails.
    std::vector<std::pair<std::size_t, std::shared_ptr<const Plan>>> shadows{};
};

struct Plan {
    std::shared_ptr<const Branching> branching;
    Variation variation{};
    Attribution attribution{};
    std::shared_ptr<const Portfolio> portfolio = std::make_shared<const Portfolio>();

    const Recipe& recipe() const { return branching->recipe; }
    const ModelData& model() const { return *branching->recipe.model; }
};

/// The library's way into a tree and its states.
struct TreeAccess {
    static Tree make(Plan plan) { return Tree(std::make_shared<const Plan>(std::move(plan))); }
    static Node& node(State& state) { return *state.node_; }
    static const Plan& plan(const Tree& tree) { return *tree.plan_; }
    static const Node& node(const State& state) { return *state.node_; }
};

}  // namespace backtrack::cp::detail
