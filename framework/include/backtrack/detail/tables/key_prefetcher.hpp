#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

#include "backtrack/detail/model/expander.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"

namespace backtrack::detail {

/// A large table is slow because each lookup waits for memory. This makes a node's children before the walk does, so
/// that their entries are on their way all at once. It pays only where a child is much quicker to make than that wait,
/// so it times itself now and then.
template <class M, class Key>
class KeyPrefetcher {
    using State = typename M::State;

public:
    static constexpr bool is_possible = CopyingProblem<typename M::Problem> &&
                                        std::is_trivially_destructible_v<State> &&
                                        std::is_trivially_destructible_v<Key>;

    struct Known {
        std::uint64_t rank;
        Key key;
        std::uint64_t hash;
    };

    /// The keys of one node's children, in order, as far as they are known.
    class Keys {
    public:
        /// Ranks must be asked for in rising order.
        const Known* take(std::uint64_t rank) { return next_ != end_ && next_->rank == rank ? next_++ : nullptr; }
        const std::vector<Known>& all() const { return list_; }
        void forget() { next_ = end_; }

    private:
        friend KeyPrefetcher;
        std::vector<Known> list_;
        const Known* next_ = nullptr;
        const Known* end_ = nullptr;
    };

    KeyPrefetcher(const M& model, const Settings& settings)
        : expander_(std::make_unique<Expander<M>>(model, settings)), is_allowed_(!settings.reorders()) {}

    bool is_on() const { return is_on_; }

    void start_slice(bool table_is_large) {
        is_on_ = is_allowed_ && table_is_large && slow_samples_ < most_slow_samples;
        slow_samples_ -= !is_on_ && slow_samples_ != 0 ? 1 : 0;
    }

    /// `prefetch(child's state, rank)` returns what is then `Known` of a child.
    template <class Prefetch>
    [[gnu::flatten]] void look_ahead(const State& state, std::uint64_t depth, Keys& keys, const Prefetch& prefetch) {
        const bool is_timed = ++calls_ % 256 == 0;
        const double start = is_timed ? clock_.seconds() : 0;
        keys.list_.clear();
        State parent = state;
        const auto add = [&](const typename Expander<M>::Child& child) {
            keys.list_.push_back(prefetch(child.state, child.rank));
        };
        expander_->children(parent, {depth}, add, 0, most_moves);
        keys.next_ = keys.list_.data();
        keys.end_ = keys.next_ + keys.list_.size();
        if (is_timed) [[unlikely]] {
            const bool is_slow =
                clock_.seconds() - start > seconds_for_each_child * static_cast<double>(keys.list_.size() + 2);
            slow_samples_ = std::max(slow_samples_ + (is_slow ? 1 : -1), 0);
            is_on_ = slow_samples_ < most_slow_samples;
        }
    }

private:
    static constexpr std::uint64_t most_moves = 256;
    static constexpr double seconds_for_each_child = 2e-7;
    static constexpr int most_slow_samples = 16;

    std::unique_ptr<Expander<M>> expander_;
    bool is_allowed_;
    bool is_on_ = false;
    int slow_samples_ = 0;
    std::uint64_t calls_ = 0;
    Stopwatch clock_;
};

}  // namespace backtrack::detail
