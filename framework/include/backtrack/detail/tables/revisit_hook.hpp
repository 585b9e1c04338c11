#pragma once

// The tables of `transpositions` and `dominance`. They cut a node if an equal or better state is on its own path, or
// was reached by a path that comes earlier. Neither ever cuts the earliest of the best solutions whose paths have no
// such repeat: going to the earlier state, and on by the same moves, would give a still earlier one. So that solution
// is returned whatever the table has kept, and whether or not the earlier state has been searched yet.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "backtrack/detail/self_checks/cut_samples.hpp"
#include "backtrack/detail/tables/path_set.hpp"
#include "backtrack/detail/tables/state_table.hpp"
#include "backtrack/detail/tables/stretch_order.hpp"
#include "backtrack/detail/tables/table_rule.hpp"
#include "backtrack/detail/walk/subtree_hook.hpp"

namespace backtrack::detail {

/// Which repeats a round may cut.
enum class Revisits {
    on_path,  ///< only those on the node's own path, since the round's result depends on how many nodes it enters
    earlier,  ///< those too that an earlier path reached, in no more moves if there is a depth limit
    shorter,  ///< those too that any path reached in fewer moves, in any round: only a shortest solution is wanted
};

/// What the workers of one goal share, over all its rounds.
template <class M, Role R>
struct RevisitTable {
    using Rule = TableRule<M, R>;

    /// An entry's tag is its stretch, and then its depth in this many bits.
    static constexpr int depth_bits = 63 - StretchOrder::bits;

    RevisitTable(const Settings& settings, Revisits cut) : entries(settings.memory, settings.threads), revisits(cut) {}

    StateTable<typename Rule::Key, typename Rule::Value> entries;
    StretchOrder order;
    Revisits revisits;
    CutSamples<M, R> cut_samples;  ///< of the current round
};

template <class M, Role R>
class RevisitHook : public NoSubtreeHook {
    using State = typename M::State;
    using Table = RevisitTable<M, R>;
    using Key = typename Table::Rule::Key;

public:
    struct Node : PathSet::Link {
        std::optional<Key> key;
        HitRate hit_rate;

        /// Its path repeats a state. A shard's interval may start below such a node, since dealing passes the table by.
        bool is_redundant = false;
    };

    RevisitHook(const M& model, const Settings& settings, Table& table)
        : problem_(model.problem.get()),
          functions_(model, settings),
          table_(&table),
          limits_depth_(settings.depth_limit != unlimited) {
        rule = functions_.rule();
    }

    std::uint64_t cuts = 0;
    std::size_t rule;

    auto guard() { return table_->entries.guard(); }

    [[gnu::cold]] void begin(const Task& task) {
        if (table_->revisits != Revisits::on_path) {
            table_->order.begin(task, !task.interval.next.empty() && task.interval.next == stopped_at_, view_);
        }
    }

    [[gnu::cold]] void end(Slice& slice) {
        Counters::add(slice.counters.cuts, rule, std::exchange(cuts, 0));
        stopped_at_ = slice.rest ? slice.rest->next : Path{};
    }

    template <class Frame, class Weight>
    bool enter(Frame& frame, const State& state, const Weight& /*weight*/, std::uint64_t /*rank*/) {
        set_key(frame, state);
        if (frame.parent->is_redundant || repeats_on_path(frame, state) || was_reached_before(frame, state)) {
            ++cuts;
            if (samples_.passes(1)) [[unlikely]] {
                table_->cut_samples.keep(samples_, state, frame.depth);
            }
            return false;
        }
        frame.is_redundant = false;
        path_.push(frame);
        return true;
    }

    template <class Frame, class Weight>
    [[gnu::cold]] void pass_through(Frame& frame, const State& state, const Weight& /*weight*/) {
        set_key(frame, state);
        frame.is_redundant = frame.parent != nullptr && (frame.parent->is_redundant || repeats_on_path(frame, state));
        path_.push(frame);
    }

    void leave(Node& frame) { path_.pop(frame); }

    template <class GetPath>
    void reached_depth(std::size_t depth, const GetPath& /*path*/) {
        path_.reserve(depth);
    }

private:
    using Entries = decltype(Table::entries);
    using Entry = typename Entries::Entry;

    static constexpr std::uint64_t depth_mask = (std::uint64_t{1} << Table::depth_bits) - 1;

    void set_key(Node& frame, const State& state) const {
        frame.key = functions_.key(state);
        frame.hash = hash_key(*frame.key);
    }

    template <class Frame>
    bool repeats_on_path(const Frame& frame, [[maybe_unused]] const State& state) const {
        return path_.any(frame.hash, [&](const PathSet::Link& link) {
            const auto& ancestor = static_cast<const Frame&>(link);
            if (!(*ancestor.key == *frame.key)) {
                return false;
            }
            if constexpr (R != Role::dominance) {
                return true;
            } else if constexpr (!Frame::in_place) {
                return functions_.dominates(*ancestor.state, state);
            } else {
                return functions_.dominates(state_at(ancestor, frame, state), state);
            }
        });
    }

    /// An in-place state as it was at an ancestor.
    template <class Frame>
    [[gnu::noinline]] State state_at(const Frame& ancestor, const Frame& frame, State state) const {
        for (const Frame* each = &frame; each != &ancestor; each = each->parent) {
            problem_->undo(state, *each->move);
        }
        return state;
    }

    /// If it was not, the table now has it.
    template <class Frame>
    bool was_reached_before(Frame& frame, const State& state) {
        if (view_.own == 0 || frame.depth > depth_mask || !frame.hit_rate.wants_lookup()) {
            return false;
        }
        const auto& value = functions_.value_of(state);
        Entry* outdone = nullptr;
        const auto cuts_node = [&](Entry& entry) {
            const std::uint64_t tag = entry.load_tag();
            if (!(entry.key == *frame.key) || tag == Entry::has_words) {
                return false;
            }
            if (may_cut(tag, frame.depth) && functions_.dominates(entry.value, value)) {
                return true;
            }
            outdone = outdone == nullptr && functions_.dominates(value, entry.value) ? &entry : outdone;
            return false;
        };
        if (table_->entries.find(frame.hash, cuts_node) != nullptr) {
            frame.hit_rate.hit();
            return true;
        }
        frame.hit_rate.miss();
        const std::uint64_t tag = view_.own << Table::depth_bits | frame.depth;
        if (outdone != nullptr) {
            table_->entries.replace(writer_, frame.hash, *outdone, tag, value);
        } else {
            table_->entries.add(writer_, frame.hash, tag, *frame.key, value, [](std::uint64_t* /*words*/) {});
        }
        return false;
    }

    bool may_cut(std::uint64_t tag, std::uint64_t depth) const {
        const std::uint64_t its_depth = tag & depth_mask;
        if (limits_depth_ && its_depth != depth && (its_depth > depth || table_->revisits == Revisits::shorter)) {
            return its_depth < depth;
        }
        return view_.is_before(tag >> Table::depth_bits);
    }

    const typename M::Problem* problem_;
    TableRule<M, R> functions_;
    Table* table_;
    typename Entries::Writer writer_;
    bool limits_depth_;
    PathSet path_;
    StretchView view_;
    SampleSchedule samples_ = schedule_for_cuts();
    Path stopped_at_;  ///< where the last slice ended, if it left anything
};

}  // namespace backtrack::detail
