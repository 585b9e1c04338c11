#pragma once

// A table for `first` or an optimisation may cut a node only on account of one that comes before it in path order.
// Otherwise the solution would depend on the threads. Paths are too long to store, so an entry has the number of the
// stretch that made it: a part of the tree that one worker walked without a jump. Stretches do not overlap, so they are
// in the order of their starts.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "backtrack/detail/parallel/slice.hpp"

namespace backtrack::detail {

/// What one worker knows of the order of stretches, as of the start of its slice.
struct StretchView {
    std::uint64_t own = 0;    ///< 0 if this worker must not use the table
    std::uint64_t first = 0;  ///< those from `first` to before `end` come before its own...
    std::uint64_t end = 0;
    std::vector<std::uint64_t> later;  ///< ...except these, which are sorted

    bool is_before(std::uint64_t stretch) const {
        return stretch == own || (stretch >= first && stretch < end && (later.empty() || !is_later(stretch)));
    }
    bool is_later(std::uint64_t stretch) const;
};

class StretchOrder {
public:
    /// An entry has this many bits for the number of a stretch.
    static constexpr int bits = 39;

    /// After this, no stretch so far comes before any other. No worker may be at work.
    void start_round() {
        epoch_ = 0;
        forget_all();
    }

    /// Brings `view` up to date for a slice of `task`. If that `continues` exactly where the worker's last slice ended,
    /// it stays in the same stretch.
    [[gnu::cold]] void begin(const Task& task, bool continues, StretchView& view);

private:
    static constexpr std::size_t most_recent = 256;

    struct Stretch {
        Path start;
        std::uint64_t number;
    };

    void forget_all();

    std::mutex mutex_;
    std::vector<Stretch> recent_;  ///< those that start furthest on, in path order
    Path last_dropped_;            ///< no other stretch starts after this
    std::uint64_t first_ = 1;      ///< of this round and epoch
    std::uint64_t next_ = 1;
    std::uint64_t epoch_ = 0;
};

}  // namespace backtrack::detail
