#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backtrack/bits.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/simd/lanes.hpp"

namespace backtrack::detail {

/// What `RuleEvaluator` is to one node, for a vector of them. Symmetries weigh only moves above the vector search.
template <class M, class L>
class LaneRuleEvaluator {
public:
    using Mask = typename L::Mask;

    static constexpr bool judges_moves =
        M::has(Role::move_constraint) || M::has(Role::move_pruner) || M::has(Role::rest_pruner);
    static constexpr bool judges_states = M::has(Role::state_constraint) || M::has(Role::state_pruner);

    LaneRuleEvaluator(const M& model, std::uint64_t switched_off) : model_(model), switched_off_(switched_off) {}

    /// Clears `alive` where the move is cut, and `siblings` where the rest are too.
    template <class State>
    void on_move(const State& state, const L& move, Mask& alive, L& siblings) {
        any_rule(model_.parts, [&]<class T>(const T& part, auto index) {
            if constexpr (T::role == Role::move_constraint) {
                alive = alive && ask(part.function, state, move);
            } else if constexpr (T::role == Role::move_pruner) {
                prune(index, alive, part.function, state, move);
            } else if constexpr (T::role == Role::rest_pruner) {
                siblings = choose(prune(index, alive, part.function, state, move), L(0), siblings);
            }
            return false;
        });
    }

    template <class State>
    void on_state(const State& state, Mask& alive) {
        any_rule(model_.parts, [&]<class T>(const T& part, auto index) {
            if constexpr (T::role == Role::state_constraint) {
                alive = alive && ask(part.function, state);
            } else if constexpr (T::role == Role::state_pruner) {
                prune(index, alive, part.function, state);
            }
            return false;
        });
    }

    void add_cuts_to(std::array<std::uint64_t, M::size>& cuts) const {
        any_rule(model_.parts, [&]<class T>(const T& /*part*/, auto index) {
            if constexpr (is_pruner(T::role) && T::role != Role::symmetry && !is_table(T::role)) {
                for (std::size_t lane = 0; lane < sizeof(L) / sizeof(typename L::Lane); ++lane) {
                    cuts[index] += cuts_[index][lane];
                }
            }
            return false;
        });
    }

private:
    template <class F, class... Arguments>
    static Mask ask(const F& rule, const Arguments&... arguments) {
        static_assert(
            requires { Mask(rule(arguments...)); },
            "under vector search, a constraint or pruner is generic in the word type, takes no Bounds, and returns "
            "a comparison: [](const auto& state, const auto& move) { return (state.used & move) != 0; }");
        return rule(arguments...);
    }

    /// Returns the lanes that it cut.
    template <class F, class... Arguments>
    Mask prune(std::size_t index, Mask& alive, const F& pruner, const Arguments&... arguments) {
        if ((switched_off_ >> index & 1U) != 0) {
            return false;
        }
        const Mask cut = alive && ask(pruner, arguments...);
        cuts_[index] += cut.ones();
        alive = alive && !cut;
        return cut;
    }

    const M& model_;
    std::uint64_t switched_off_;
    std::array<L, M::size> cuts_{};
};

}  // namespace backtrack::detail
