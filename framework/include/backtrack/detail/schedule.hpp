#pragma once

// The one scheduler, as a data structure with no threads and no clock.
//
// Work is done in slices: a worker walks an interval for a short while and hands back what it found and what is left.
// The earliest waiting piece is always handed out first, and slices are committed in path order, so a run sees
// exactly what one thread would have seen. A slice that was done ahead, and turns out to pass a node or solution
// limit, is thrown away and done again with the exact allowance.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iterator>
#include <list>
#include <memory>
#include <optional>
#include <utility>

#include "backtrack/detail/interval.hpp"
#include "backtrack/detail/tally.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// A goal's share of a slice, such as a list of solutions.
class Findings {
public:
    virtual ~Findings() = default;
};

/// A slice ends as soon as it has entered `nodes` nodes or found `solutions` solutions.
struct Allowance {
    std::uint64_t nodes = unlimited;
    std::uint64_t solutions = unlimited;

    bool operator==(const Allowance&) const = default;

    Allowance after(std::uint64_t entered, Count found) const { return {less(nodes, entered), less(solutions, found)}; }
    Allowance after(const Tally& tally) const { return after(tally.nodes, tally.solutions); }

private:
    static std::uint64_t less(std::uint64_t allowed, Count used) {
        return allowed == unlimited ? allowed : allowed - static_cast<std::uint64_t>(std::min<Count>(used, allowed));
    }
};

struct Task {
    std::uint64_t ticket = 0;
    Interval interval;
    Allowance allowance;
};

struct Slice {
    Tally tally;
    std::unique_ptr<Findings> findings;
    std::size_t bulk = 1;  ///< roughly the kilobytes that it holds
    std::optional<Interval> rest;
    std::exception_ptr error;  ///< what user code threw, right after the findings
};

class Schedule {
public:
    Schedule(Allowance limits, std::size_t workers, std::uint64_t linked_depth)
        : room_(limits), workers_(workers), linked_depth_(linked_depth) {
        pieces_.emplace_back();
    }

    /// The earliest piece that waits, unless it is too far ahead or past a limit.
    [[gnu::cold]] std::optional<Task> take() {
        Allowance room = room_;
        std::size_t bulk_before = 0;
        for (Piece& piece : pieces_) {
            if (piece.slice) {
                room = room.after(piece.slice->tally);
                bulk_before += piece.slice->bulk;
                if (room.nodes == 0 || room.solutions == 0 || piece.slice->error ||
                    bulk_before > bulk_ahead_per_worker * workers_) {
                    break;
                }
            } else if (piece.task.ticket == 0) {
                piece.task.ticket = ++tickets_;
                // With no room left, one node is still tried: it tells a limit that was hit from a finished tree.
                piece.task.allowance = {std::max<std::uint64_t>(room.nodes, 1), room.solutions};
                return piece.task;
            }
        }
        return std::nullopt;
    }

    /// Takes back a task's slice, and divides what is left among the workers.
    [[gnu::cold]] void finish(std::uint64_t ticket, Slice slice) {
        const auto piece = std::ranges::find(pieces_, ticket, [](const Piece& each) { return each.task.ticket; });
        if (piece == pieces_.end()) {
            return;
        }
        if (slice.rest) {
            const auto later = std::next(piece);
            for (Interval& interval : share_out(std::move(*slice.rest), piece->task.interval.next)) {
                pieces_.emplace(later)->task.interval = std::move(interval);
            }
        }
        piece->slice = std::move(slice);
    }

    /// The next slice in path order, if it is ready. It is added to the total.
    [[gnu::cold]] std::optional<Slice> commit() {
        if (pieces_.empty() || !pieces_.front().slice) {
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
        std::optional<Slice> slice = std::move(pieces_.front().slice);
        pieces_.pop_front();
        total_ += slice->tally;
        room_ = room_.after(slice->tally);
        if (room_.solutions == 0) {
            stop(Status::solution_limit);
        }
        return slice;
    }

    /// Drops all work that is not committed.
    [[gnu::cold]] void stop(Status status) {
        status_ = status;
        pieces_.clear();
    }

    bool over() const { return pieces_.empty(); }
    Status status() const { return status_; }
    const Tally& total() const { return total_; }

private:
    static constexpr std::size_t pieces_per_worker = 3;
    static constexpr std::size_t bulk_ahead_per_worker = 512;

    /// It waits while it has no ticket, and is done once it has a slice.
    struct Piece {
        Task task;
        std::optional<Slice> slice;
    };

    std::vector<Interval> share_out(Interval rest, const Path& start) const {
        if (workers_ == 1 || rest.next.empty()) {
            return {std::move(rest)};
        }
        const auto open = static_cast<std::size_t>(
            std::ranges::count_if(pieces_, [](const Piece& piece) { return !piece.slice.has_value(); }));
        // A first piece may end long before the next slice does, so some must be in reserve.
        const std::size_t wanted = pieces_per_worker * workers_;
        return divide(std::move(rest), start, {2 + wanted - std::min(open, wanted), workers_, linked_depth_});
    }

    bool fits(const Piece& piece) const {
        const Slice& slice = *piece.slice;
        if (slice.error) {
            return piece.task.allowance == room_;
        }
        const bool stopped_at_limit = piece.task.allowance.solutions == room_.solutions;
        return slice.tally.nodes <= room_.nodes && (stopped_at_limit || slice.tally.solutions < room_.solutions);
    }

    [[gnu::cold]] void redo_first() {
        Piece& first = pieces_.front();
        auto later = std::next(pieces_.begin());
        while (later != pieces_.end() && first.task.interval.reaches(later->task.interval.next)) {
            later = pieces_.erase(later);
        }
        first.slice.reset();
        first.task.ticket = 0;
    }

    std::list<Piece> pieces_;  ///< all work that is not committed, in path order
    Tally total_;
    Allowance room_;
    Status status_ = Status::complete;
    std::uint64_t tickets_ = 0;
    std::size_t workers_;
    std::uint64_t linked_depth_;  ///< see Division
};

}  // namespace backtrack::detail
