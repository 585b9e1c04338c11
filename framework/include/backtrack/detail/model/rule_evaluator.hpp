#pragma once

#include <array>
#include <cstdint>

#include "backtrack/bounds.hpp"
#include "backtrack/count.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/rules.hpp"

namespace backtrack::detail {

enum class Verdict { allow, cut, cut_rest };

/// Calls a pruner, with the bounds if it takes them.
template <class F, class... Arguments>
bool ask(const F& pruner, [[maybe_unused]] const Bounds& bounds, const Arguments&... arguments) {
    if constexpr (Test<F, Arguments...>) {
        return pruner(arguments...);
    } else {
        return pruner(arguments..., bounds);
    }
}

/// Asks a model's constraints, pruners and symmetries, in the order that they were added, and counts their cuts.
template <class M>
class RuleEvaluator {
public:
    using State = typename M::State;
    using Move = typename M::Move;

    RuleEvaluator(const M& model, const Settings& settings) : parts_(model.parts), switched_off_(settings.switched_off) {
        bound_state.depth_limit = settings.depth_limit;
    }

    /// Judges a move from a state at `depth`, and multiplies `weight` by its symmetry weights. Where moves are
    /// `Sorted`, the constraints have already been asked, and later siblings may be better than this one.
    template <bool Sorted, class Weight>
    Verdict on_move(const State& state, const Move& move, std::uint64_t depth, Weight& weight) {
        Verdict verdict = Verdict::cut;
        const bool cut = any_part(parts_, [&]<class T>(const T& part, auto index) {
            if constexpr (T::role == Role::move_constraint && !Sorted) {
                return !part.function(state, move);
            } else if constexpr (T::role == Role::move_pruner || T::role == Role::rest_pruner) {
                if (!is_on(index) || !ask(part.function, Bounds(bound_state, depth), state, move)) {
                    return false;
                }
                if constexpr (T::role == Role::rest_pruner && !Sorted) {
                    verdict = Verdict::cut_rest;
                }
                ++cuts[index];
                return true;
            } else if constexpr (T::role == Role::symmetry) {
                if (multiply(weight, part, index, state, move, depth)) {
                    return false;
                }
                ++cuts[index];
                return true;
            } else {
                return false;
            }
        });
        return cut ? verdict : Verdict::allow;
    }

    bool rejects(const State& state, std::uint64_t depth) {
        return any_part(parts_, [&]<class T>(const T& part, auto index) {
            if constexpr (T::role == Role::state_constraint) {
                return !part.function(state);
            } else if constexpr (T::role == Role::state_pruner) {
                if (!is_on(index) || !ask(part.function, Bounds(bound_state, depth), state)) {
                    return false;
                }
                ++cuts[index];
                return true;
            } else {
                return false;
            }
        });
    }

    /// Applies the symmetry weights alone, for a move that is replayed.
    template <class Weight>
    void weigh(const State& state, const Move& move, std::uint64_t depth, Weight& weight) const {
        any_part(parts_, [&]<class T>(const T& part, auto index) {
            if constexpr (T::role == Role::symmetry) {
                multiply(weight, part, index, state, move, depth);
            }
            return false;
        });
    }

    BoundState bound_state;
    std::array<std::uint64_t, M::size> cuts{};

private:
    bool is_on(std::size_t part) const {
        return __builtin_expect(static_cast<long>(switched_off_ >> part & 1U), 0) == 0;
    }

    /// False if the weight is 0.
    template <class T>
    bool multiply(Count& weight, const T& symmetry, std::size_t index, const State& state, const Move& move,
                  std::uint64_t depth) const {
        if (depth >= symmetry.depth || !is_on(index)) {
            return true;
        }
        const Count factor = symmetry.function(state, move);
        if (factor != 1) {
            weight *= factor;
        }
        return factor != 0;
    }

    // A copy of small rules saves the hot loop a pointer.
    using Parts = typename M::PartTuple;
    std::conditional_t<std::is_trivially_copy_constructible_v<Parts> && sizeof(Parts) <= 256, Parts, const Parts&>
        parts_;
    std::uint64_t switched_off_;
};

}  // namespace backtrack::detail
