// Catches a rule that keeps history, such as its own table of visited states. A goal that searches in rounds would find
// everything visited in the second, and report that there is no solution.
#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "backtrack/detail/model/expander.hpp"

namespace backtrack::detail {

class RuleKeepsHistory : public std::logic_error {
public:
    /// `name` is empty if it is not known which rule it is.
    [[gnu::cold]] explicit RuleKeepsHistory(const std::string& name = {});

    std::string pruner;
};

/// What the rules said of some nodes.
struct Verdicts {
    std::vector<std::uint64_t> entered{};
    std::vector<std::uint64_t> cuts{};  ///< by rule

    /// Throws std::logic_error unless `again`, which is of the same nodes, is the same.
    [[gnu::cold]] void require_same(const Verdicts& again, const std::vector<Label>& labels) const;
};

/// Asks about the root and its first moves twice, before a goal that would ask about them in every round.
template <class M>
[[gnu::cold]] void refuse_history([[maybe_unused]] const M& model, [[maybe_unused]] const Settings& given) {
    if constexpr (M::has(Role::state_pruner) || M::has(Role::move_pruner) || M::has(Role::rest_pruner) ||
                  M::has(Role::state_constraint) || M::has(Role::move_constraint)) {
        constexpr std::uint64_t most_moves = 16;
        Settings settings = given;
        if (ReadsDepthLeft<typename M::Problem>) {
            settings.depth_limit = std::min<std::uint64_t>(settings.depth_limit, 1);
        }
        Expander<M> expander(model, settings);
        typename M::State root = model.problem->root();
        Verdicts once;
        Verdicts again;
        try {
            for (Verdicts* verdicts : {&once, &again}) {
                if (!expander.rules.rejects(root, 0)) {
                    verdicts->entered.push_back(0);
                    const auto note = [&](const auto& child) { verdicts->entered.push_back(child.rank); };
                    expander.children(root, expander.root(), note, 0,
                                      model.problem->is_solution(root) ? 0 : most_moves);
                }
                expander.rules.flush_cuts(verdicts->cuts);
            }
        } catch (...) {
            return;  // the search may never get to that move; if it does, it meets the exception itself
        }
        once.require_same(again, model.labels);
    }
}

/// Whether a pruner of the model is given the `Bounds`.
template <class M>
bool has_pruner_with_bounds(const M& model) {
    return any_rule<Role::state_pruner, Role::move_pruner, Role::rest_pruner>(
        model.parts, []<class T>(const T& /*rule*/, auto /*part*/) {
            using F = typename T::Function;
            if constexpr (T::role == Role::state_pruner) {
                return T::is_group || !Test<F, typename M::State>;
            } else {
                return T::is_group || !Test<F, typename M::State, typename M::Move>;
            }
        });
}

}  // namespace backtrack::detail
