#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "backtrack/bounds.hpp"
#include "backtrack/count.hpp"
#include "backtrack/detail/model/labels.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/slot.hpp"
#include "backtrack/rules.hpp"

namespace backtrack::detail {

enum class Verdict {
    allow,
    cut,
    cut_rest,  ///< this move and all later ones of its node
};

/// The rules of one group, as one worker knows them.
struct GroupState {
    std::vector<std::size_t> on;      ///< their indices in the group
    std::vector<std::uint64_t> cuts;  ///< by index
    std::size_t last_cut = 0;
};

/// Adds cuts that were counted by part to `by_rule`, and starts those of groups from 0 again. `groups` may be null.
void add_cuts(const std::vector<Label>& labels, const std::uint64_t* by_part, GroupState* groups,
              std::vector<std::uint64_t>& by_rule);

/// The one place where constraints, pruners and symmetries are asked, in the order that they were added. Each worker
/// has its own, which counts the cuts.
template <class M>
class RuleEvaluator {
public:
    using State = typename M::State;
    using Move = typename M::Move;

    /// The default for `on_cut(part, index in its group)`, which is told of each pruner that cuts, and returns whether
    /// that settles the matter. `check` passes one that goes on to ask the others.
    struct StopAtFirstCut {
        bool operator()(std::size_t /*part*/, std::size_t /*index*/) const { return true; }
    };

    [[gnu::cold]] RuleEvaluator(const M& model, const Settings& settings)
        : parts_(model.parts), switched_off_(parts_of(model.labels, settings.switched_off)), labels_(model.labels) {
        bound_state.depth_limit = settings.depth_limit;
        if (settings.wanted_costs) {
            bound_state.costs = *settings.wanted_costs;
        }
        if constexpr (M::has_groups) {
            for (std::size_t rule = 0; rule < labels_.size(); ++rule) {
                GroupState& group = groups_[labels_[rule].part];
                if (settings.is_on(rule)) {
                    group.on.push_back(group.cuts.size());
                }
                group.cuts.push_back(0);
            }
        }
    }

    /// Judges a move from a state at `depth`, and multiplies `weight` by its symmetry weights. Where moves are
    /// `Sorted`, the constraints have already been asked, and later siblings may be better than this one.
    template <bool Sorted, class Weight, class OnCut = StopAtFirstCut>
    Verdict on_move(const State& state, const Move& move, std::uint64_t depth, Weight& weight,
                    const OnCut& on_cut = {}) {
        Verdict verdict = Verdict::cut;
        const auto cuts_it = [&]<class T>(const T& rule, [[maybe_unused]] auto part) {
            if constexpr (T::role == Role::move_constraint) {
                return !Sorted && !rule.function(state, move);
            } else if constexpr (T::role == Role::symmetry) {
                if (multiply(weight, rule, part, state, move, depth)) {
                    return false;
                }
                ++cuts[part];
                return on_cut(part, 0);
            } else {
                if (!prunes(rule, part, on_cut, depth, state, move)) {
                    return false;
                }
                if constexpr (T::role == Role::rest_pruner && !Sorted) {
                    verdict = Verdict::cut_rest;
                }
                return true;
            }
        };
        return any_rule<Role::move_constraint, Role::move_pruner, Role::rest_pruner, Role::symmetry>(parts_, cuts_it)
                   ? verdict
                   : Verdict::allow;
    }

    /// Whether a constraint or a pruner rules out a state at `depth`.
    template <class OnCut = StopAtFirstCut>
    bool rejects(const State& state, std::uint64_t depth, const OnCut& on_cut = {}) {
        return any_rule<Role::state_constraint, Role::state_pruner>(
            parts_, [&]<class T>(const T& rule, [[maybe_unused]] auto part) {
                if constexpr (T::role == Role::state_constraint) {
                    return !rule.function(state);
                } else {
                    return prunes(rule, part, on_cut, depth, state);
                }
            });
    }

    /// Asks the constraints on moves alone, for a list of moves that is about to be sorted.
    bool allows(const State& state, const Move& move) const {
        return !any_rule<Role::move_constraint>(
            parts_, [&](const auto& rule, auto /*part*/) { return !rule.function(state, move); });
    }

    /// Applies the symmetry weights alone, for a move that is replayed.
    template <class Weight>
    void weigh(const State& state, const Move& move, std::uint64_t depth, Weight& weight) const {
        any_rule<Role::symmetry>(parts_, [&](const auto& rule, auto part) {
            this->multiply(weight, rule, part, state, move, depth);
            return false;
        });
    }

    /// The rule that made the last cut at `part`, as its place among the labels.
    std::size_t last_cut_at(std::size_t part) const {
        if constexpr (M::has_groups) {
            return first_rule_of(labels_, part) + groups_[part].last_cut;
        } else {
            return first_rule_of(labels_, part);
        }
    }

    /// Adds the cuts to `by_rule`, which is in the order of the labels, and starts them from 0 again.
    [[gnu::cold]] void flush_cuts(std::vector<std::uint64_t>& by_rule) {
        if constexpr (M::has_groups) {
            add_cuts(labels_, cuts.data(), groups_.data(), by_rule);
        } else {
            add_cuts(labels_, cuts.data(), nullptr, by_rule);
        }
        cuts = {};
    }

    const std::vector<Label>& labels() const { return labels_; }

    BoundState bound_state;
    std::array<std::uint64_t, M::size> cuts{};  ///< by part

private:
    bool is_on(std::size_t part) const {
        return __builtin_expect(static_cast<long>(switched_off_ >> part & 1U), 0) == 0;
    }

    /// Calls a pruner, with the bounds if it takes them.
    template <class F, class... Arguments>
    bool ask(const F& pruner, [[maybe_unused]] std::uint64_t depth, const Arguments&... arguments) {
        if constexpr (Test<F, Arguments...>) {
            return pruner(arguments...);
        } else {
            return pruner(arguments..., Bounds(bound_state, depth));
        }
    }

    template <class T, class OnCut, class... Arguments>
    bool prunes(const T& rule, std::size_t part, const OnCut& on_cut, std::uint64_t depth,
                const Arguments&... arguments) {
        if constexpr (T::is_group) {
            GroupState& group = groups_[part];
            for (const std::size_t index : group.on) {
                if (ask(rule.function, depth, index, arguments...)) {
                    ++cuts[part];
                    ++group.cuts[group.last_cut = index];
                    if (on_cut(part, index)) {
                        return true;
                    }
                }
            }
            return false;
        } else {
            if (!is_on(part) || !ask(rule.function, depth, arguments...)) {
                return false;
            }
            ++cuts[part];
            return on_cut(part, 0);
        }
    }

    /// False if the weight is 0.
    template <class T>
    bool multiply(Count& weight, const T& symmetry, std::size_t part, const State& state, const Move& move,
                  std::uint64_t depth) const {
        if (depth >= symmetry.depth || !is_on(part)) {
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
    std::uint64_t switched_off_;  ///< a bit for each part
    const std::vector<Label>& labels_;
    [[no_unique_address]] MemberIf<M::has_groups, std::array<GroupState, M::size>> groups_;
};

}  // namespace backtrack::detail
