#pragma once

#include <stdexcept>
#include <utility>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/slot.hpp"
#include "backtrack/detail/walk/subtree_hook.hpp"

namespace backtrack::detail {

inline BigCount exactly(Count count) {
    return !count.overflowed()
               ? BigCount(count)
               : throw std::overflow_error("one move's weight, or one solution's multiplicity, passes 128 bits");
}

template <class P>
BigCount multiplicity_of([[maybe_unused]] const P& problem, [[maybe_unused]] const StateOf<P>& solution) {
    if constexpr (ProblemWithMultiplicity<P>) {
        return exactly(problem.multiplicity(solution));
    } else {
        return 1;
    }
}

/// A subtree hook that counts solutions with their weights and multiplicities, in numbers of any size.
template <class M>
class SummingHook : public NoSubtreeHook {
public:
    static constexpr bool weighted = M::has(Role::symmetry);

    struct Node {
        [[no_unique_address]] MemberIf<weighted, BigCount, 4> path_weight;
    };

    SummingHook(const M& model, const Settings& settings) : model_(&model), weighs_(!settings.representatives) {}

    /// What was found since the last call.
    BigCount take_found() { return std::exchange(found_, {}); }

    template <class Frame, class Weight>
    bool enter(Frame& frame, const typename M::State& state, const Weight& weight, std::uint64_t /*rank*/) {
        pass_through(frame, state, weight);
        return true;
    }

    template <class Frame, class Weight>
    void pass_through([[maybe_unused]] Frame& frame, const typename M::State& /*state*/,
                      [[maybe_unused]] const Weight& weight) {
        if constexpr (weighted) {
            frame.path_weight = frame.parent != nullptr ? weighed(frame.parent->path_weight, weight) : 1;
        }
    }

    template <class Frame>
    void solved(Frame& frame, const typename M::State& state) {
        add_found(frame, multiplicity(state));
    }

protected:
    BigCount multiplicity(const typename M::State& state) const { return multiplicity_of(*model_->problem, state); }

    BigCount weighed(const BigCount& count, Count weight) const {
        return weighs_ && weight != 1 ? count * exactly(weight) : count;
    }

    /// `count` solutions at or below `frame`.
    template <class Frame>
    void add_found([[maybe_unused]] const Frame& frame, const BigCount& count) {
        if constexpr (weighted) {
            found_ += count * frame.path_weight;
        } else {
            found_ += count;
        }
    }

    const M* model_;

private:
    bool weighs_;
    BigCount found_;
};

}  // namespace backtrack::detail
