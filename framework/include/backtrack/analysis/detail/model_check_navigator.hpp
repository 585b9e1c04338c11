#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/analysis/captions.hpp"
#include "backtrack/analysis/detail/check_navigator.hpp"
#include "backtrack/analysis/detail/equality.hpp"
#include "backtrack/analysis/detail/typed_form_table.hpp"
#include "backtrack/analysis/recount.hpp"
#include "backtrack/detail/model/expander.hpp"
#include "backtrack/detail/owners.hpp"
#include "backtrack/detail/stable_stack.hpp"
#include "backtrack/key.hpp"

namespace backtrack::analysis::detail {

/// The typed parts of a subject, whatever its question.
template <class M>
struct SubjectParts {
    M model;
    Captions<typename M::Problem> captions;
    std::function<CostValue(const typename M::State&)> cost{};  ///< as `CheckNavigator::cost`; empty if there is none
};

template <class M>
class ModelCheckNavigator final : public CheckNavigator {
    using Problem = typename M::Problem;
    using State = typename M::State;
    using Move = typename M::Move;

public:
    [[gnu::cold]] ModelCheckNavigator(const SubjectParts<M>& subject, const backtrack::detail::Settings& settings)
        : subject_(subject),
          rules_(new backtrack::detail::RuleEvaluator<M>(subject.model, settings)),
          depth_limit_(settings.depth_limit) {
        states_.push(problem().root());
        levels_.push();
    }

    [[gnu::cold]] ModelCheckNavigator(const ModelCheckNavigator& other)
        : subject_(other.subject_), rules_(other.rules_), depth_limit_(other.depth_limit_), top_depth_(other.depth()) {
        states_.push(other.state());
        levels_.push();
    }

    [[gnu::cold]] std::unique_ptr<CheckNavigator> copy() const override {
        return backtrack::detail::make_unique_as<CheckNavigator, ModelCheckNavigator>(*this);
    }

    std::size_t list() override {
        generate(levels_[level_].moves);
        return moves().size();
    }

    [[gnu::cold]] bool enter(std::size_t rank) override {
        if constexpr (!InPlaceProblem<Problem>) {
            states_.push(state());
        }
        const bool made = backtrack::detail::make_move(problem(), states_.back(), moves()[rank]);
        levels_[level_++].taken = rank;
        if (level_ == levels_.size()) {
            levels_.push();
        }
        if (!made) {
            leave();
        }
        return made;
    }

    [[gnu::cold]] void leave() override {
        --level_;
        if constexpr (InPlaceProblem<Problem>) {
            problem().undo(states_.back(), moves()[levels_[level_].taken]);
        } else {
            states_.pop();
        }
    }

    RuleResults rule_on_move(std::size_t rank, const BoundState& bounds) const override {
        RuleResults results;
        rules_->bound_state = bounds;
        results.allowed = rules_->template on_move<false>(state(), moves()[rank], depth(), results.weight,
                                                          note_cut_in(results)) == backtrack::detail::Verdict::allow;
        return results;
    }

    RuleResults rule_on_state(const BoundState& bounds) const override {
        RuleResults results;
        rules_->bound_state = bounds;
        results.allowed = !rules_->rejects(state(), depth(), note_cut_in(results));
        return results;
    }

    const void* erased_state() const override { return &state(); }
    bool is_solution() const override { return problem().is_solution(state()); }

    Count multiplicity() const override {
        if constexpr (ProblemWithMultiplicity<Problem>) {
            return problem().multiplicity(state());
        } else {
            return 1;
        }
    }

    std::optional<Count> recount([[maybe_unused]] const std::function<bool()>& gives_up) const override {
        if constexpr (ProblemWithRecount<Problem>) {
            return problem().recount(state(), gives_up);
        } else {
            return std::nullopt;
        }
    }

    [[gnu::cold]] std::string caption(std::size_t rank) const override {
        return detail::caption(subject_.captions, moves()[rank]);
    }

    CostValue cost() const override { return subject_.cost ? subject_.cost(state()) : CostValue(depth()); }

    [[gnu::cold]] bool moves_unchanged() const override {
        generate(scratch_);
        return same_moves(scratch_);
    }

    [[gnu::cold]] bool same_node(const CheckNavigator& other) const override {
        const auto& twin = static_cast<const ModelCheckNavigator&>(other);
        return same_moves(twin.moves()) && is_solution() == twin.is_solution() &&
               seem_equal<false, State>(state(), twin.state());
    }

    std::unique_ptr<FormTable> make_form_table() const override {
        if constexpr (backtrack::detail::ProblemOfClasses<Problem>) {
            return std::make_unique<TypedFormTable<Problem>>(problem());
        } else {
            return nullptr;
        }
    }

    std::uint64_t key_hash(Role table) const override {
        std::uint64_t hash = 0;
        ask_table(table, [&](const auto& functions) {
            return (hash = backtrack::detail::hash_key(functions.key(state()))) != 0;
        });
        return hash;
    }

    bool stands_for(Role table, const CheckNavigator& other) const override {
        const State& theirs = static_cast<const ModelCheckNavigator&>(other).state();
        return ask_table(table, [&](const auto& functions) {
            return functions.key(state()) == functions.key(theirs) && functions.dominates(state(), theirs);
        });
    }

private:
    struct Level {
        std::vector<Move> moves;
        std::size_t taken = 0;
    };

    const Problem& problem() const { return *subject_.model.problem; }
    const State& state() const { return states_.back(); }
    const std::vector<Move>& moves() const { return levels_[level_].moves; }
    std::size_t depth() const { return top_depth_ + level_; }

    bool same_moves(const std::vector<Move>& others) const {
        return std::equal(moves().begin(), moves().end(), others.begin(), others.end(), seem_equal<true, Move>);
    }

    [[gnu::noinline]] void generate(std::vector<Move>& into) const {
        into.clear();
        backtrack::detail::Cursor<Problem, false> cursor;
        for (cursor.open(problem(), state(), backtrack::detail::depth_left(depth_limit_, depth()));
             !cursor.done() && into.size() < max_moves;) {
            into.push_back(cursor.take());
        }
    }

    auto note_cut_in(RuleResults& results) const {
        return [&results, &labels = subject_.model.labels](std::size_t part, std::size_t index) {
            if (const std::size_t rule = first_rule_of(labels, part) + index; labels[rule].role != Role::symmetry) {
                results.cuts.insert(rule);
            }
            return false;
        };
    }

    template <class Ask>
    bool ask_table([[maybe_unused]] Role table, [[maybe_unused]] const Ask& ask) const {
        return backtrack::detail::any_rule<Role::memo, Role::transpositions, Role::dominance>(
            subject_.model.parts,
            [&]<class T>(const T& rule, auto /*part*/) { return T::role == table && ask(rule.function); });
    }

    const SubjectParts<M>& subject_;
    backtrack::detail::Shared<backtrack::detail::RuleEvaluator<M>> rules_;
    std::uint64_t depth_limit_;
    std::size_t top_depth_ = 0;
    std::size_t level_ = 0;
    backtrack::detail::StableStack<State> states_;  ///< one for each level, or just one that is changed in place
    backtrack::detail::StableStack<Level> levels_;
    mutable std::vector<Move> scratch_;
};

}  // namespace backtrack::analysis::detail
