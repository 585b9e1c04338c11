#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "backtrack/detail/hooks/navigator.hpp"
#include "backtrack/detail/model/expander.hpp"

namespace backtrack::detail {

/// The model and the settings must outlive it and its forks.
template <class M>
class ModelNavigator final : public Navigator {
    using Problem = typename M::Problem;
    using State = typename M::State;

public:
    [[gnu::cold]] ModelNavigator(const M& model, const Settings& settings)
        : problem_(*model.problem), expander_(std::make_shared<Expander<M>>(model, settings)) {
        states_.push_back({problem_.root()});
        levels_.push_back({expander_->root()});
    }

    /// A fork.
    [[gnu::cold]] ModelNavigator(const ModelNavigator& parent, std::size_t place)
        : problem_(parent.problem_), expander_(parent.expander_) {
        const Listed& child = parent.level().children[place];
        push_state(parent.state(), child.move);
        levels_.push_back({child.context});
    }

    const State& state() const { return states_.back().value; }

    void set_costs(const CostWindow& costs) override { expander_->rules.bound_state.costs = costs; }

    [[gnu::cold]] Children root() override {
        Children found;
        if (!expander_->rules.rejects(state(), 0)) {
            found = {{0}, {1}};
        }
        expander_->rules.flush_cuts(found.cuts);
        return found;
    }

    [[gnu::noinline]] Children children(std::uint64_t first, std::uint64_t most) override {
        Children found;
        Level& here = levels_[path_.size()];
        here.children.clear();
        const auto keep = [&](const typename Expander<M>::Child& child) {
            here.children.push_back({child.rank, child.move, child.context});
            found.ranks.push_back(child.rank);
            found.weights.push_back(child.weight);
        };
        found.has_more = !expander_->children(states_.back().value, here.context, keep, first, most);
        expander_->rules.flush_cuts(found.cuts);
        return found;
    }

    [[gnu::cold]] bool cuts_state() override { return expander_->rules.rejects(state(), level().context.depth); }

    [[gnu::cold]] bool cuts_move(std::uint64_t rank) override {
        Count weight = 1;
        return expander_->rules.template on_move<true>(state(), level().children[place_of(rank)].move,
                                                       level().context.depth, weight) != Verdict::allow;
    }

    [[gnu::cold]] bool enter(std::uint64_t rank) override {
        if (place_of(rank) == level().children.size() && children(rank, 1).ranks.empty()) {
            return false;
        }
        const Listed& child = level().children[place_of(rank)];
        if constexpr (!InPlaceProblem<Problem>) {
            push_state(state(), child.move);
        } else if (!make_move(problem_, states_.back().value, child.move)) {
            throw_unstable_moves();
        }
        path_.push_back(rank);
        levels_.push_back({child.context});
        return true;
    }

    [[gnu::cold]] void leave() override {
        const std::uint64_t rank = path_.back();
        path_.pop_back();
        levels_.pop_back();
        if constexpr (InPlaceProblem<Problem>) {
            problem_.undo(states_.back().value, level().children[place_of(rank)].move);
        } else {
            states_.pop_back();
        }
    }

    [[gnu::cold]] std::unique_ptr<Navigator> fork(std::uint64_t rank) override {
        return std::make_unique<ModelNavigator>(*this, place_of(rank));
    }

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
    /// Avoids std::vector<bool> where the state is a bool.
    struct Held {
        State value;
    };

    struct Listed {
        std::uint64_t rank;
        typename M::Move move;
        NodeContext context;
    };

    struct Level {
        NodeContext context;
        std::vector<Listed> children{};  ///< those that were last asked for, by rank
    };

    const Level& level() const { return levels_.back(); }

    /// Among the level's children, or their number if it is not there.
    [[gnu::cold]] std::size_t place_of(std::uint64_t rank) const {
        const std::vector<Listed>& listed = level().children;
        const auto found = std::ranges::partition_point(listed, [&](const Listed& each) { return each.rank < rank; });
        return found != listed.end() && found->rank == rank ? static_cast<std::size_t>(found - listed.begin())
                                                            : listed.size();
    }

    [[gnu::cold]] void push_state(const State& parent, const typename M::Move& move) {
        Held child{parent};
        if (!make_move(problem_, child.value, move)) {
            throw_unstable_moves();
        }
        states_.push_back(std::move(child));
    }

    const Problem& problem_;
    std::shared_ptr<Expander<M>> expander_;
    std::vector<Held> states_;  ///< one for each level, or just one that is changed in place
    std::vector<Level> levels_;
};

}  // namespace backtrack::detail
