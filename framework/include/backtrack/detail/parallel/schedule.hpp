#pragma once

// The one scheduler, as a data structure with no threads and no clock.
//
// Work is done in slices: a worker walks an interval for a short while and hands back what it found and what is left.
// The earliest waiting piece is always handed out first, and slices are committed in path order, so a run sees
// exactly what one thread would have seen. A slice that was done ahead, and turns out to pass a node or solution
// limit, is thrown away and done again with the exact budget. Where neither a limit nor the goal cares for the
// order, a slice is committed as soon as it is done.
//
// An accelerator does a thousand times as much in a slice as a thread does. So what its slices leave is marked as
// large, it takes such pieces first, and a thread that takes one cuts only a small piece off it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iterator>
#include <list>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/parallel/counters.hpp"
#include "backtrack/detail/parallel/interval.hpp"
#include "backtrack/detail/parallel/slice.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// How long a slice should take: long enough that workers seldom meet at the schedule, and short enough that none
/// waits long for work.
inline double slice_seconds(const Task& task, std::size_t threads, std::size_t remote_workers) {
    if (remote_workers == 0) {
        return std::max(1e-3, 1e-4 * static_cast<double>(threads));
    }
    return std::clamp(4e-4 * static_cast<double>(threads + remote_workers), 0.04, 0.4) / (task.urgent ? 16 : 1);
}

class Schedule {
public:
    [[gnu::cold]] Schedule(Budget limits, std::size_t workers, std::uint64_t dependent_depth, bool order_matters = true,
                           const Snapshot& start = {})
        : total_(start.counters),
          room_(limits.after(total_)),
          workers_(workers),
          dependent_depth_(dependent_depth),
          in_order_(order_matters || limits != Budget{}) {
        for (const Interval& interval : start.open) {
            pieces_.emplace_back().task.interval = interval;
        }
        waiting_ = pieces_.size();
        if (order_matters && !start.solutions.empty()) {
            found_ = start.solutions.front();
        }
        if (room_.solutions == 0) {
            stop(Status::solution_limit);
        }
    }

    /// The earliest piece that waits, unless it is too far ahead or past a limit. For a batch it is the earliest that
    /// is large, or else the one that reaches highest in the tree.
    [[gnu::cold]] std::optional<Task> take(bool is_for_batch = false) {
        Budget room = room_;
        std::size_t bulk_before = 0;
        Piece* chosen = nullptr;
        for (auto at = pieces_.begin(); at != pieces_.end() && waiting_ != 0 && !stopped_; ++at) {
            if (Piece& piece = *at; piece.slice) {
                room = room.after(piece.slice->counters);
                bulk_before += piece.slice->bulk;
                if (room.nodes == 0 || room.solutions == 0 || piece.slice->error ||
                    bulk_before > bulk_ahead_per_worker * workers_) {
                    break;
                }
                // What holds up the commit of a whole batch comes before any further one.
                if (chosen != nullptr && piece.task.is_for_batch) {
                    break;
                }
            } else if (piece.task.ticket == 0) {
                if (chosen == nullptr || piece.is_large || piece.task.interval.floor < chosen->task.interval.floor) {
                    chosen = &piece;
                    // With no room left, one node is still tried: it tells a limit that was hit from a finished tree.
                    piece.task.budget = {std::max<std::uint64_t>(room.nodes, 1), room.solutions};
                }
                if (!is_for_batch || piece.is_large) {
                    break;
                }
            }
        }
        if (chosen == nullptr) {
            return std::nullopt;
        }
        Task& task = chosen->task;
        task.ticket = ++tickets_;
        task.urgent = --waiting_ == 0;
        task.epoch = epoch_;
        task.is_for_batch = is_for_batch;
        ++busy_;
        return task;
    }

    /// Takes back a task's slice, and divides what is left among the workers.
    [[gnu::cold]] void finish(std::uint64_t ticket, Slice slice) {
        const auto piece = std::ranges::find(pieces_, ticket, [](const Piece& each) { return each.task.ticket; });
        if (piece == pieces_.end() || stopped_) {
            return;
        }
        if (slice.rest) {
            const auto later = std::next(piece);
            for (Interval& interval : share_out(std::move(*slice.rest), *piece)) {
                Piece& part = *pieces_.emplace(later);
                part.task.interval = std::move(interval);
                part.generation = piece->generation + 1;
                part.is_large = piece->task.is_for_batch;
                ++waiting_;
            }
            std::prev(later)->is_large = piece->is_large || piece->task.is_for_batch;
        }
        --busy_;
        if (in_order_ || slice.error) {
            piece->slice = std::move(slice);
        } else {
            total_ += slice.counters;
            pieces_.erase(piece);
        }
    }

    /// The next slice in path order, if it is ready. It is added to the total.
    [[gnu::cold]] std::optional<Slice> commit() {
        if (over() || !pieces_.front().slice) {
            return std::nullopt;
        }
        if (!fits(pieces_.front())) {
            if (room_.nodes == 0) {
                stop(Status::node_limit);
            } else {
                redo_first();
            }
            return std::nullopt;
        }
        if (pieces_.front().slice->error && !before_error_) {
            before_error_ = snapshot();
        }
        std::optional<Slice> slice = std::move(pieces_.front().slice);
        pieces_.pop_front();
        total_ += slice->counters;
        found_ = slice->found ? slice->found : found_;
        room_ = room_.after(slice->counters);
        if (room_.solutions == 0) {
            stop(Status::solution_limit);
        }
        return slice;
    }

    /// Commits nothing more.
    void stop(Status status) {
        status_ = status;
        stopped_ = true;
    }

    /// What is committed, and all the rest. A slice with an error does not say what it left, so it counts as not done.
    [[gnu::cold]] Snapshot snapshot() const {
        if (before_error_) {
            return *before_error_;
        }
        Snapshot snapshot{total_, {}, {}};
        if (found_) {
            snapshot.solutions.push_back(*found_);
        }
        for (auto piece = pieces_.begin(); piece != pieces_.end(); piece = past_its_parts(piece)) {
            snapshot.open.push_back(piece->task.interval);
        }
        return snapshot;
    }

    bool over() const { return stopped_ || pieces_.empty(); }
    Status status() const { return status_; }
    const Counters& total() const { return total_; }

private:
    static constexpr std::size_t pieces_per_worker = 3;
    static constexpr std::size_t bulk_ahead_per_worker = 512;

    /// It waits while it has no ticket, and is done once it has a slice.
    struct Piece {
        Task task;
        std::optional<Slice> slice;
        std::uint64_t generation = 0;  ///< that of the piece that it was divided from, plus 1
        bool is_large = false;         ///< it is of the size of an accelerator's slices
    };

    using Place = std::list<Piece>::const_iterator;

    /// The first piece after `piece` and after those that its slice left, which follow it in the list.
    Place past_its_parts(Place piece) const {
        auto later = std::next(piece);
        while (piece->slice && in_order_ && later != pieces_.end() && later->generation > piece->generation) {
            ++later;
        }
        return later;
    }

    /// `rest` is what a slice of `piece` left.
    std::vector<Interval> share_out(Interval rest, const Piece& piece) const {
        if (workers_ == 1 || rest.next.empty() || rest.single) {
            return {std::move(rest)};
        }
        // A piece may turn out tiny, and more come only when another slice ends. So each worker has some in reserve.
        std::size_t wanted = pieces_per_worker * workers_;
        std::size_t open = waiting_ + busy_;
        std::size_t least = 2;
        if (piece.task.is_for_batch) {
            wanted = open = 0;
            for (const Piece& each : pieces_) {
                wanted += each.task.is_for_batch && each.task.ticket != 0 && !each.slice ? pieces_per_worker - 1 : 0;
                open += each.is_large && each.task.ticket == 0 ? 1 : 0;
            }
            least = 1;
        } else if (piece.is_large) {
            wanted = 0;
        }
        return divide(std::move(rest), piece.task.interval.next,
                      {least + wanted - std::min(open, wanted), workers_, dependent_depth_});
    }

    /// Whether a slice is what a single thread would have done with the budget that is truly left.
    bool fits(const Piece& piece) const {
        const Slice& slice = *piece.slice;
        if (slice.error) {
            return piece.task.budget == room_;
        }
        const bool stopped_at_limit = piece.task.budget.solutions == room_.solutions;
        return slice.counters.nodes <= room_.nodes && (stopped_at_limit || slice.counters.solutions < room_.solutions);
    }

    [[gnu::cold]] void redo_first() {
        Piece& first = pieces_.front();
        const auto end = past_its_parts(pieces_.begin());
        for (auto part = std::next(pieces_.cbegin()); part != end; part = pieces_.erase(part)) {
            if (!part->slice) {
                --(part->task.ticket == 0 ? waiting_ : busy_);
            }
        }
        ++epoch_;
        first.slice.reset();
        first.task.ticket = 0;
        ++waiting_;
    }

    std::list<Piece> pieces_;  ///< all work that is not committed, in path order
    std::size_t waiting_ = 0;
    std::size_t busy_ = 0;
    Counters total_;
    std::optional<Path> found_;
    Budget room_;
    Status status_ = Status::complete;
    std::uint64_t tickets_ = 0;
    std::uint64_t epoch_ = 0;
    std::size_t workers_;
    std::uint64_t dependent_depth_;  ///< see SplitPlan
    bool in_order_;
    bool stopped_ = false;
    std::optional<Snapshot> before_error_;
};

}  // namespace backtrack::detail
