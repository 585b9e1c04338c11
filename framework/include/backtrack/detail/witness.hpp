#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "backtrack/detail/judge.hpp"
#include "backtrack/detail/settings.hpp"
#include "backtrack/detail/tally.hpp"
#include "backtrack/event.hpp"

namespace backtrack::detail {

/// Counts nodes by depth, and tells an observer what the walk does. The walk takes one move at a time for it, and it
/// reads each move's fate from the counters, so the hot loop has no code for either.
template <class M>
class Witness {
public:
    using State = typename M::State;
    using Move = typename M::Move;

    Witness(const M& model, const Settings& settings) : model_(model), settings_(settings) {}

    void before(Judge<M>& judge) {
        cuts_ = judge.cuts;
        next_depth_ = std::exchange(judge.horizon.next_depth, unlimited);
    }

    /// `state` is null unless the move entered a node.
    void after(Judge<M>& judge, std::size_t depth, const Move* move, const State* state, bool solved) {
        const bool met_depth_limit = judge.horizon.next_depth != unlimited;
        judge.horizon.needs_depth(next_depth_);
        if (state != nullptr && settings_.record_depths) {
            Tally::add(depths_.nodes_per_depth, depth, 1);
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

    void harvest(Tally& tally) { tally += std::exchange(depths_, {}); }

private:
    void tell(const Event<State, Move>& event) const { settings_.observer(&event); }

    const M& model_;
    const Settings& settings_;
    decltype(Judge<M>::cuts) cuts_{};
    std::uint64_t next_depth_ = unlimited;
    std::uint64_t nodes_ = 0;
    Tally depths_;
};

}  // namespace backtrack::detail
