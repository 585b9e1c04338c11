#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

#include "backtrack/detail/model/expander.hpp"
#include "backtrack/detail/self_checks/explore.hpp"
#include "backtrack/detail/self_checks/sample_schedule.hpp"
#include "backtrack/detail/tables/count_table.hpp"
#include "backtrack/detail/tables/key_prefetcher.hpp"
#include "backtrack/detail/tables/summing_hook.hpp"
#include "backtrack/detail/tables/table_rule.hpp"

namespace backtrack::detail {

/// Throws a std::logic_error that is a `Discredit`.
[[noreturn, gnu::cold]] void throw_wrong_count(const Label& table, std::uint64_t depth, const BigCount& stored,
                                               const BigCount& recounted);

/// The subtree hook of `memoize`. It sums each subtree, relative to the weight that the subtree inherits, and stores
/// the sum when the walk leaves one that it did whole. A subtree that was divided among workers is not stored; on its
/// next visit its children are hits, and then it is.
template <class M>
class MemoHook : public SummingHook<M> {
    using Base = SummingHook<M>;
    using State = typename M::State;

public:
    using Key = typename TableRule<M, Role::memo>::Key;

    using Prefetcher = KeyPrefetcher<M, Key>;

    struct Node : Base::Node {
        [[no_unique_address]] MemberIf<Prefetcher::is_possible, typename Prefetcher::Keys, 5> child_keys;
        BigCount below;  ///< the solutions at and below the node, so far
        std::optional<Key> key;
        std::uint64_t hash = 0;
        HitRate hit_rate;
        bool was_looked_up = false;
        bool is_worth_storing = false;  ///< to redo a leaf costs no more than a lookup
    };

    MemoHook(const M& model, const Settings& settings, CountTable<Key>& table)
        : Base(model, settings),
          settings_(&settings),
          functions_(model, settings),
          table_(&table),
          prefetcher_(model, settings),
          depth_limit_(settings.depth_limit) {
        rule = functions_.rule();
        // Where a symmetry ends at some depth, what a subtree counts depends on how far above that it starts.
        any_rule(model.parts, [&]<class T>(const T& each, auto part) {
            if (T::role == Role::symmetry && each.depth != unlimited &&
                settings.is_on(first_rule_of(model.labels, part))) {
                least_depth_ = std::max(least_depth_, each.depth);
            }
            return false;
        });
    }

    std::uint64_t cuts = 0;
    std::size_t rule;

    auto guard() { return table_->guard(); }

    // The children of a `single` interval's node belong to other intervals, so the table must not count them here.
    void begin(const Task& task) {
        is_redone_ = task.epoch != 0;
        first_depth_used_ = task.interval.single ? unlimited : least_depth_;
        if constexpr (Prefetcher::is_possible) {
            prefetcher_.start_slice(table_->is_large());
        }
    }

    void end(Slice& slice) {
        // A hit may come from work that was thrown away, along with the news that it had met the depth limit.
        if (is_redone_ && cuts != 0 && depth_limit_ != unlimited) {
            slice.counters.next_depth = std::min(slice.counters.next_depth, depth_limit_ + 1);
        }
        if (cuts != 0 && table_->is_far_too_small() && settings_->on_full_table) {
            settings_->on_full_table();
        }
        Counters::add(slice.counters.cuts, rule, std::exchange(cuts, 0));
    }

    template <class Frame, class Weight>
    bool enter(Frame& frame, const State& state, const Weight& weight, [[maybe_unused]] std::uint64_t rank) {
        Base::pass_through(frame, state, weight);
        frame.parent->is_worth_storing = true;
        const typename Prefetcher::Known* known = nullptr;
        if constexpr (Prefetcher::is_possible) {
            known = frame.parent->child_keys.take(rank);
        }
        frame.was_looked_up = frame.depth >= first_depth_used_ && frame.hit_rate.wants_lookup();
        if (frame.was_looked_up) {
            frame.key = known != nullptr ? known->key : functions_.key(state);
            frame.hash = known != nullptr ? known->hash : hash_key(*frame.key, depth_left(frame.depth));
            if (table_->look_up(*frame.key, depth_left(frame.depth), frame.hash, frame.below)) {
                ++cuts;
                frame.hit_rate.hit();
                if (recounts_.passes(1)) [[unlikely]] {
                    check_hit(state, frame.depth, frame.below);
                }
                this->add_found(frame, frame.below);
                add_to_parent(frame);
                return false;
            }
            frame.hit_rate.miss();
        }
        frame.below.assign(0);
        frame.is_worth_storing = ProblemWithMultiplicity<typename M::Problem>;
        if constexpr (Prefetcher::is_possible) {
            frame.child_keys.forget();
            if (prefetcher_.is_on() && frame.deeper != nullptr && frame.deeper->hit_rate.pays()) {
                prefetch_children(frame, state);
            }
        }
        return true;
    }

    template <class Frame, class Weight>
    void pass_through(Frame& frame, const State& state, const Weight& weight) {
        Base::pass_through(frame, state, weight);
        frame.below.assign(0);
        if constexpr (Prefetcher::is_possible) {
            frame.child_keys.forget();
        }
    }

    template <class Frame>
    void solved(Frame& frame, const State& state) {
        const BigCount many = this->multiplicity(state);
        frame.below += many;
        this->add_found(frame, many);
    }

    template <class Frame>
    void leave(Frame& frame) {
        if (frame.whole && frame.was_looked_up && frame.is_worth_storing) {
            table_->store(writer_, *frame.key, depth_left(frame.depth), frame.hash, frame.below);
        }
        add_to_parent(frame);
    }

    /// A walk that meets a cycle goes round it for ever, so it is enough to look for one each time the depth doubles.
    template <class GetPath>
    void reached_depth(std::size_t depth, const GetPath& path) {
        if (depth >= 32 && std::has_single_bit(depth) && depth_limit_ == unlimited) {
            refuse_cycle(path());
        }
    }

private:
    std::uint64_t depth_left(std::uint64_t depth) const { return depth_limit_ == unlimited ? 0 : depth_limit_ - depth; }

    /// Counts below a state again, as far down as the table knows the answers. If all hits passed this test, the table
    /// would be right.
    [[gnu::cold, gnu::noinline]] void check_hit(const State& hit, std::uint64_t depth, const BigCount& stored) {
        constexpr std::uint64_t most_nodes = 256;
        recounts_.take([&] {
            const auto own = [&](const State& state) {
                return this->model_->problem->is_solution(state) ? this->multiplicity(state) : 0;
            };
            BigCount total = own(hit);
            bool is_exact = true;
            const auto add = [&](const State& state, std::uint64_t its_depth, Count weight) {
                const Key key = functions_.key(state);
                BigCount known;
                const std::uint64_t left = depth_left(its_depth);
                const bool is_known = table_->look_up(key, left, hash_key(key, left), known);
                is_exact = is_exact && !weight.overflowed();
                total += is_exact ? this->weighed(is_known ? known : own(state), weight) : 0;
                return !is_known;
            };
            Expander<M> expander(*this->model_, *settings_);
            if (explore(expander, hit, depth, most_nodes, add) && is_exact && total != stored) {
                throw_wrong_count(this->model_->labels[rule], depth, stored, total);
            }
        });
    }

    template <class Frame>
    void prefetch_children(Frame& frame, const State& state) {
        const std::uint64_t left = depth_left(frame.depth + 1);
        prefetcher_.look_ahead(state, frame.depth, frame.child_keys, [&](const State& child, std::uint64_t rank) {
            typename Prefetcher::Known known{rank, functions_.key(child), 0};
            table_->prefetch_slot(known.hash = hash_key(known.key, left));
            return known;
        });
        for (const auto& known : frame.child_keys.all()) {
            table_->prefetch_entry(known.hash);
        }
    }

    template <class Frame>
    void add_to_parent(Frame& frame) const {
        if constexpr (Base::weighted) {
            frame.parent->below += this->weighed(frame.below, frame.weight);
        } else {
            frame.parent->below += frame.below;
        }
    }

    [[gnu::cold]] void refuse_cycle(const Path& path) const {
        const M& model = *this->model_;
        const auto last = Expander<M>(model, *settings_).replay(path);
        const Key last_key = functions_.key(last.state);
        State state = model.problem->root();
        for (std::size_t depth = 0; depth < path.size(); ++depth) {
            if (functions_.key(state) == last_key) {
                throw std::domain_error(
                    "the search has no end: by the key of '" + model.labels[rule].name + "', the state at depth " +
                    std::to_string(depth) +
                    " comes again below itself. Set a depth limit, or put what ends the cycle into the key");
            }
            make_move(*model.problem, state, last.moves[depth]);
        }
    }

    const Settings* settings_;
    TableRule<M, Role::memo> functions_;
    CountTable<Key>* table_;
    typename CountTable<Key>::Writer writer_;
    std::conditional_t<Prefetcher::is_possible, Prefetcher, Unneeded> prefetcher_;
    std::uint64_t depth_limit_;
    bool is_redone_ = false;  ///< this task may repeat work that was thrown away
    std::uint64_t least_depth_ = 0;
    std::uint64_t first_depth_used_ = 0;  ///< in this task
    SampleSchedule recounts_{1, 2048};    ///< in hits
};

}  // namespace backtrack::detail
