#pragma once

// What the searchers of a portfolio tell each other. A cost is the objective, negated if that is maximised.

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "cp/learning/learner.hpp"
#include "cp/search/plan.hpp"

namespace backtrack::cp::detail {

struct Assignment {
    Value cost = 0;
    std::vector<Value> values;       ///< by variable of the model
    std::vector<Value> in_learning;  ///< by variable of the network for learning, if it was found there
};

struct Findings {
    static constexpr Value no_limit = value_limit + 1;

    std::shared_ptr<const Assignment> best;
    Value limit = no_limit;     ///< only costs below it are looked for
    Value bound = -no_limit;    ///< no cost is below it
    bool is_exhausted = false;  ///< nothing is left to look for

    void take(std::shared_ptr<const Assignment> found, bool has_objective) {
        limit = has_objective ? found->cost : limit;
        is_exhausted = is_exhausted || !has_objective;
        best = std::move(found);
    }
};

/// What all the searchers of one run share, and never change.
struct Brief {
    Plan walk;
    Plan learning;
    std::uint64_t seed;
    GivesUp gives_up;  ///< for compiling a network
    ReasonChecker checker;

    const ModelData& model() const { return walk.model(); }
    const Portfolio& portfolio() const { return *walk.portfolio; }
    bool is_free() const { return walk.recipe().is_free || walk.recipe().phases.empty(); }
    Value sign() const { return model().objective && model().objective->maximizes ? -1 : 1; }
};

/// The solution that `store` has.
inline std::shared_ptr<Assignment> assignment_in(const Brief& brief, const Network& network, const Store& store) {
    auto found = std::make_shared<Assignment>();
    found->values.reserve(network.views.size());
    for (const View view : network.views) {
        found->values.push_back(store[view.variable].min + view.offset);
    }
    if (const auto& objective = brief.model().objective) {
        found->cost = brief.sign() * found->values[objective->variable];
    }
    return found;
}

}  // namespace backtrack::cp::detail
