#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "backtrack/detail/model/rule_evaluator.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/parallel/counters.hpp"
#include "backtrack/event.hpp"

namespace backtrack::detail {

/// Counts nodes by depth, and tells an observer what the walk does. The walk takes one move at a time for it, and it
/// reads each move's fate from the counters, so the hot loop has no code for either.
template <class M>
class Tracer {
public:
    using State = typename M::State;
    using Move = typename M::Move;

    Tracer(const M& model, const Settings& settings) : model_(model), settings_(settings) {}

    void before(RuleEvaluator<M>& judge) {
        cuts_ = judge.cuts;
        next_depth_ = std::exchange(judge.bound_state.next_depth, unlimited);
    }

    /// `state` is null unless the move entered a node.
    void after(RuleEvaluator<M>& judge, std::size_t depth, const Move* move, const State* state, bool solved) {
        const bool met_depth_limit = judge.bound_state.next_depth != unlimited;
        judge.bound_state.needs_depth(next_depth_);
        if (state != nullptr && settings_.record_depths) {
            Counters::add(depths_.nodes_per_depth, depth, 1);
        }
        if (!settings_.observer) {
            return;
        }
        // The node that is tried to learn whether a node limit was hit does not count.
        if (state != nullptr && nodes_++ < settings_.node_limit) {
            tell({solved ? EventKind::solution : EventKind::node, depth, move, state});
        }
        for (std::size_t part = 0; part < M::size; ++part) {
            if (cuts_[part] != judge.cuts[part]) {
                return tell({EventKind::cut, depth, move, nullptr, model_.labels[part].name});
            }
        }
        if (state == nullptr && met_depth_limit) {
            tell({EventKind::too_deep, depth, move, nullptr});
        }
    }

    void flush_counters(Counters& counters) { counters += std::exchange(depths_, {}); }

private:
    void tell(const Event<State, Move>& event) const { settings_.observer(&event); }

    const M& model_;
    const Settings& settings_;
    decltype(RuleEvaluator<M>::cuts) cuts_{};
    std::uint64_t next_depth_ = unlimited;
    std::uint64_t nodes_ = 0;
    Counters depths_;
};

}  // namespace backtrack::detail
