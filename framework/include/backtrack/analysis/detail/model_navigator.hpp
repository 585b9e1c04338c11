#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "backtrack/analysis/captions.hpp"
#include "backtrack/analysis/detail/equality.hpp"
#include "backtrack/analysis/detail/navigator.hpp"
#include "backtrack/analysis/question.hpp"

namespace backtrack::analysis::detail {

/// What the navigators of one subject share.
template <class M, class Q>
struct SubjectParts {
    M model;
    Q question;
    Captions<typename M::Problem> captions;
};

template <class M, class Q>
class ModelNavigator final : public Navigator {
    using Problem = typename M::Problem;
    using State = typename M::State;
    using Move = typename M::Move;
    using Role = backtrack::detail::Role;

    static constexpr bool in_place = InPlaceProblem<Problem>;
    static constexpr bool has_cost = Q::kind == Kind::minimize || Q::kind == Kind::maximize;
    static constexpr AnyCost sign = Q::kind == Kind::maximize ? -1 : 1;

public:
    ModelNavigator(const SubjectParts<M, Q>& parts, State state, std::size_t depth)
        : subject_(parts), top_depth_(depth), levels_(1) {
        states_.push_back(std::move(state));
    }

    std::unique_ptr<Navigator> fork(std::size_t rank) override {
        if constexpr (in_place) {
            State child = state();
            problem().apply(child, moves()[rank]);
            return std::make_unique<ModelNavigator>(subject_, std::move(child), depth() + 1);
        } else {
            return std::make_unique<ModelNavigator>(subject_, problem().child(state(), moves()[rank]), depth() + 1);
        }
    }

    std::size_t list() override {
        generate(levels_[level_].moves);
        return moves().size();
    }

    [[gnu::noinline]] void enter(std::size_t rank) override {
        if constexpr (in_place) {
            problem().apply(states_.back(), moves()[rank]);
        } else {
            states_.push_back(problem().child(state(), moves()[rank]));
        }
        levels_[level_++].taken = rank;
        levels_.resize(std::max(levels_.size(), level_ + 1));
    }

    [[gnu::cold]] void leave() override {
        --level_;
        if constexpr (in_place) {
            problem().undo(states_.back(), moves()[levels_[level_].taken]);
        } else {
            states_.pop_back();
        }
    }

    RuleResults rule_on_move(std::size_t rank, std::uint64_t parts, BoundState bound_state) const override {
        return rule<Role::move_constraint>(parts, bound_state, state(), moves()[rank]);
    }

    [[gnu::cold]] RuleResults rule_on_state(std::uint64_t parts, BoundState bound_state) const override {
        return rule<Role::state_constraint>(parts, bound_state, state());
    }

    bool is_solution() const override { return problem().is_solution(state()); }

    Count multiplicity() const override {
        if constexpr (ProblemWithMultiplicity<Problem>) {
            return problem().multiplicity(state());
        } else {
            return 1;
        }
    }

    [[gnu::cold]] std::string caption(std::size_t rank) const override {
        return detail::caption(subject_.captions, moves()[rank]);
    }

    AnyCost cost() const override {
        if constexpr (has_cost) {
            return sign * static_cast<AnyCost>(subject_.question.cost(state()));
        } else {
            return static_cast<AnyCost>(depth());
        }
    }

    [[gnu::cold]] CostWindow window([[maybe_unused]] AnyCost cost, [[maybe_unused]] bool admits_ties) const override {
        if constexpr (has_cost) {
            using namespace backtrack::detail;
            using C = ResultOf<decltype(subject_.question.cost), State>;
            return Threshold<C>{sign > 0 ? Sense::minimize : Sense::maximize, static_cast<C>(sign * cost), admits_ties}
                .window();
        } else {
            return {};
        }
    }

    [[gnu::cold]] bool moves_unchanged() const override {
        generate(scratch_);
        return same_moves(scratch_);
    }

    [[gnu::cold]] bool same_node(const Navigator& other) const override {
        const auto& twin = static_cast<const ModelNavigator&>(other);
        return same_moves(twin.moves()) && is_solution() == twin.is_solution() &&
               seem_equal<false, State>(state(), twin.state());
    }

private:
    struct Level {
        std::vector<Move> moves;
        std::size_t taken = 0;
    };

    const Problem& problem() const { return *subject_.model.problem; }
    typename std::vector<State>::const_reference state() const { return states_.back(); }
    const std::vector<Move>& moves() const { return levels_[level_].moves; }
    std::size_t depth() const { return top_depth_ + level_; }

    bool same_moves(const std::vector<Move>& others) const {
        return std::equal(moves().begin(), moves().end(), others.begin(), others.end(), seem_equal<true, Move>);
    }

    [[gnu::noinline]] void generate(std::vector<Move>& into) const {
        into.clear();
        into.reserve(8);
        backtrack::detail::Cursor<Problem, false> cursor;
        for (cursor.open(problem(), state()); !cursor.done() && into.size() < max_moves;) {
            into.push_back(cursor.take());
        }
    }

    template <Role Constraint, class... Arguments>
    RuleResults rule([[maybe_unused]] std::uint64_t parts, BoundState& bound_state, const Arguments&... arguments) const {
        constexpr bool on_move = Constraint == Role::move_constraint;
        RuleResults ruling;
        backtrack::detail::any_part(subject_.model.parts, [&]<class T>(const T& part, auto index) {
            [[maybe_unused]] const std::uint64_t bit = parts & std::uint64_t{1} << index;
            if constexpr (T::role == Constraint) {
                ruling.allowed = part.function(arguments...);
            } else if constexpr (T::role == Role::symmetry) {
                if constexpr (on_move) {
                    ruling.weight *= bit != 0 && depth() < part.depth ? Count(part.function(arguments...)) : 1;
                }
            } else if constexpr (is_pruner(T::role) && on_move != (T::role == Role::state_pruner)) {
                ruling.cuts |=
                    bit != 0 && backtrack::detail::ask(part.function, Bounds(bound_state, depth()), arguments...) ? bit : 0;
            }
            return !ruling.allowed;
        });
        return ruling;
    }

    const SubjectParts<M, Q>& subject_;
    std::size_t top_depth_;
    std::size_t level_ = 0;
    std::vector<State> states_;  ///< one for each level, or just one that is changed in place
    std::vector<Level> levels_;
    mutable std::vector<Move> scratch_;
};

}  // namespace backtrack::analysis::detail
