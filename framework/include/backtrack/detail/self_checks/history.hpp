#pragma once

// Catches a rule that keeps history, such as its own table of visited states, by asking it the same question twice.
// Such a rule makes the answer depend on the threads, and a goal that searches in rounds would find everything visited
// in the second, and report that there is no solution.

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "backtrack/detail/model/expander.hpp"

namespace backtrack::detail {

/// Throws RuleKeepsHistory. `rule` is past the labels if it is not known.
[[noreturn, gnu::cold]] void throw_history_of(const std::vector<Label>& labels, std::size_t rule);

template <class M>
concept HasRulesOnMoves =
    M::has(Role::move_pruner) || M::has(Role::rest_pruner) || M::has(Role::move_constraint) || M::has(Role::symmetry);

template <class M>
concept HasRulesOnStates = M::has(Role::state_pruner) || M::has(Role::state_constraint);

/// Asks again about a state that the rules have let in. `rules` is a copy, so that its cuts do not count.
template <class M>
[[gnu::cold]] void ask_again(RuleEvaluator<M> rules, const typename M::State& state, std::uint64_t depth) {
    std::size_t part = M::size;
    const auto blame = [&](std::size_t own, std::size_t /*index*/) { return (part = own) != M::size; };
    // A better cost may have been found since.
    for (int ask = 0; rules.rejects(state, depth, blame); ++ask) {
        if (ask == 1) {
            throw_history_of(rules.labels(), part != M::size ? rules.last_cut_at(part) : unlimited);
        }
        rules.bound_state.costs = {};
        part = M::size;
    }
}

/// Asks twice about a move that is about to be tried. If it `is_listed`, the constraints have allowed it once already.
template <class M>
[[gnu::cold]] void ask_twice(RuleEvaluator<M> rules, const typename M::State& state, const typename M::Move& move,
                             std::uint64_t depth, bool is_listed) {
    struct Said {
        Verdict verdict = Verdict::allow;
        std::size_t part = M::size;
        Count weight = 1;
    } said[2];
    try {
        for (Said& each : said) {
            const auto blame = [&](std::size_t own, std::size_t /*index*/) { return (each.part = own) != M::size; };
            each.verdict = rules.template on_move<false>(state, move, depth, each.weight, blame);
        }
    } catch (...) {
        return;  // the search may end before this move; if not, it meets the exception itself
    }
    const std::size_t part = std::min(said[0].part, said[1].part);
    const bool is_forbidden = said[0].verdict != Verdict::allow && part == M::size;
    if (said[0].verdict != said[1].verdict || said[0].part != said[1].part || said[0].weight != said[1].weight ||
        (is_listed && is_forbidden)) {
        throw_history_of(rules.labels(), part != M::size ? rules.last_cut_at(part) : unlimited);
    }
}

/// What the rules said of some nodes.
struct Verdicts {
    std::vector<std::uint64_t> entered{};
    std::vector<std::uint64_t> cuts{};  ///< by rule

    /// Throws std::logic_error unless `again`, which is of the same nodes, is the same.
    [[gnu::cold]] void require_same(const Verdicts& again, const std::vector<Label>& labels) const;
};

/// Asks twice about a node and its first moves.
template <class M>
[[gnu::cold]] void expand_twice(const M& model, const Settings& settings, typename M::State state,
                                std::uint64_t depth) {
    constexpr std::uint64_t most_moves = 16;
    Expander<M> expander(model, settings);
    Verdicts once;
    Verdicts again;
    try {
        for (Verdicts* verdicts : {&once, &again}) {
            if (!expander.rules.rejects(state, depth)) {
                verdicts->entered.push_back(0);
                const auto note = [&](const auto& child) { verdicts->entered.push_back(child.rank); };
                expander.children(state, {depth}, note, 0, model.problem->is_solution(state) ? 0 : most_moves);
            }
            expander.rules.flush_cuts(verdicts->cuts);
        }
    } catch (...) {
        return;  // the search may never get to that move; if it does, it meets the exception itself
    }
    once.require_same(again, model.labels);
}

/// The same for the root, before a goal that would ask about it in every round.
template <class M>
[[gnu::cold]] void refuse_history([[maybe_unused]] const M& model, [[maybe_unused]] const Settings& given) {
    if constexpr (HasRulesOnStates<M> || HasRulesOnMoves<M>) {
        Settings settings = given;
        if (ReadsDepthLeft<typename M::Problem>) {
            settings.depth_limit = std::min<std::uint64_t>(settings.depth_limit, 1);
        }
        expand_twice(model, settings, model.problem->root(), 0);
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
