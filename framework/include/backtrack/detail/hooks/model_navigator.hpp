#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "backtrack/detail/hooks/navigator.hpp"
#include "backtrack/detail/model/expander.hpp"
#include "backtrack/detail/owners.hpp"
#include "backtrack/detail/stable_stack.hpp"

namespace backtrack::detail {

/// The model and the settings must outlive it and its forks.
template <class M>
class ModelNavigator final : public Navigator {
    using Problem = typename M::Problem;
    using State = typename M::State;

public:
    [[gnu::cold]] ModelNavigator(const M& model, const Settings& settings)
        : problem_(*model.problem), expander_(new Expander<M>(model, settings)) {
        states_.push(problem_.root());
        levels_.push(Level{expander_->root(), 0});
    }

    /// A fork.
    [[gnu::cold]] ModelNavigator(const ModelNavigator& parent, std::size_t place)
        : problem_(parent.problem_), expander_(parent.expander_) {
        const Listed& child = parent.listed_[place];
        push_state(parent.state(), child.move);
        levels_.push(Level{child.context, 0});
    }

    const State& state() const { return states_.back(); }

    void set_costs(const CostWindow& costs) override { expander_->rules.bound_state.costs = costs; }

    [[gnu::cold]] Children root() override {
        Children found;
        if (!expander_->rules.rejects(state(), 0)) {
            found.add(0, 1);
        }
        expander_->rules.flush_cuts(found.cuts);
        return found;
    }

    [[gnu::noinline]] Children children(std::uint64_t first, std::uint64_t most) override {
        Children found;
        forget_children();
        const auto keep = [&](const typename Expander<M>::Child& child) {
            listed_.push(Listed{child.rank, child.move, child.context});
            found.add(child.rank, child.weight);
        };
        found.has_more = !expander_->children(states_.back(), level().context, keep, first, most);
        expander_->rules.flush_cuts(found.cuts);
        return found;
    }

    [[gnu::cold]] bool cuts_state() override { return expander_->rules.rejects(state(), level().context.depth); }

    [[gnu::cold]] bool cuts_move(std::uint64_t rank) override {
        Count weight = 1;
        return expander_->rules.template on_move<true>(state(), listed_[place_of(rank)].move, level().context.depth,
                                                       weight) != Verdict::allow;
    }

    [[gnu::cold]] bool enter(std::uint64_t rank) override {
        if (place_of(rank) == listed_.size() && children(rank, 1).ranks.empty()) {
            return false;
        }
        const Listed& child = listed_[place_of(rank)];
        if constexpr (!InPlaceProblem<Problem>) {
            push_state(state(), child.move);
        } else if (!make_move(problem_, states_.back(), child.move)) {
            throw_unstable_moves();
        }
        path_.push_back(rank);
        levels_.push(Level{child.context, listed_.size()});
        return true;
    }

    [[gnu::cold]] void leave() override {
        const std::uint64_t rank = path_.back();
        path_.pop_back();
        forget_children();
        levels_.pop();
        if constexpr (InPlaceProblem<Problem>) {
            problem_.undo(states_.back(), listed_[place_of(rank)].move);
        } else {
            states_.pop();
        }
    }

    [[gnu::cold]] std::unique_ptr<Navigator> fork(std::uint64_t rank) override {
        return make_unique_as<Navigator, ModelNavigator>(*this, place_of(rank));
    }

    const void* erased_state() const override { return &state(); }
    bool is_solution() const override { return problem_.is_solution(state()); }
    bool has_multiplicity() const override { return ProblemWithMultiplicity<Problem>; }

    Count multiplicity() const override {
        if constexpr (ProblemWithMultiplicity<Problem>) {
            return problem_.multiplicity(state());
        } else {
            return 1;
        }
    }

private:
    struct Listed {
        std::uint64_t rank;
        typename M::Move move;
        NodeContext context;
    };

    struct Level {
        NodeContext context;
        std::size_t first_child;  ///< its place in `listed_`
    };

    const Level& level() const { return levels_.back(); }

    void forget_children() {
        while (listed_.size() != level().first_child) {
            listed_.pop();
        }
    }

    /// The place in `listed_` of a child of the current node, or the size of that if it is not there.
    [[gnu::cold]] std::size_t place_of(std::uint64_t rank) const {
        std::size_t first = level().first_child;
        for (std::size_t end = listed_.size(); first != end;) {
            if (const std::size_t middle = (first + end) / 2; listed_[middle].rank < rank) {
                first = middle + 1;
            } else {
                end = middle;
            }
        }
        return first != listed_.size() && listed_[first].rank == rank ? first : listed_.size();
    }

    [[gnu::cold]] void push_state(const State& parent, const typename M::Move& move) {
        State child(parent);
        if (!make_move(problem_, child, move)) {
            throw_unstable_moves();
        }
        states_.push(std::move(child));
    }

    const Problem& problem_;
    Shared<Expander<M>> expander_;
    StableStack<State> states_;  ///< one for each level, or just one that is changed in place
    StableStack<Level> levels_;
    StableStack<Listed> listed_;  ///< for each level in turn, the children that were last asked for, by rank
};

}  // namespace backtrack::detail
