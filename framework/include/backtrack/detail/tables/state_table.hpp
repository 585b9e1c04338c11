#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "backtrack/detail/tables/table_segment.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// A hash table of states that threads share, within a memory limit. It is in segments, each with a lock of its own.
/// They grow one at a time, so growing takes little more memory than the table has afterwards.
template <class Key, class Value>
class StateTable {
public:
    using Segment = TableSegment<Key, Value>;
    using Entry = typename Segment::Entry;

    /// See TableSegment for `salted`.
    [[gnu::cold]] StateTable(std::optional<std::uint64_t> memory, unsigned threads, bool salted = false)
        : limit_(memory), segments_(segments_for(memory, threads)), mask_(segments_.size() - 1), locks_(threads > 1) {
        for (Segment& segment : segments_) {
            segment.configure(limit_, segments_.size(), salted);
        }
    }

    /// For a caller that keeps its threads apart by other means.
    Segment& segment_of(std::uint64_t hash) { return segments_[hash & mask_]; }
    std::size_t segment_count() const { return segments_.size(); }

    /// Returns `use(segment)` for the segment of `hash`, with other threads kept out.
    template <class Use>
    auto with_segment(std::uint64_t hash, const Use& use) {
        Segment& segment = segment_of(hash);
        const Lock lock(locks_ ? &segment : nullptr, hash);
        return use(segment);
    }

    // These need the other threads to be at rest.

    [[gnu::cold]] TableStatistics statistics(const std::string& name, std::uint64_t hits) const {
        TableStatistics total{name, hits};
        for (const Segment& segment : segments_) {
            total.entries += segment.entries();
            total.bytes += segment.bytes();
        }
        return total;
    }

    bool may_have_lost_entries() const {
        return std::any_of(segments_.begin(), segments_.end(),
                           [](const Segment& each) { return each.may_have_lost_entries(); });
    }

private:
    class Lock {
    public:
        Lock(Segment* segment, std::uint64_t hash) : locked_(segment != nullptr ? &segment->use_.locked : nullptr) {
            if (locked_ != nullptr) {
                // The lock's line often comes from another core. The slot's comes from memory meanwhile.
                segment->prefetch(hash);
                if (__atomic_exchange_n(locked_, true, __ATOMIC_ACQUIRE)) [[unlikely]] {
                    wait();
                }
            }
        }
        Lock(const Lock&) = delete;
        Lock& operator=(const Lock&) = delete;
        ~Lock() {
            if (locked_ != nullptr) {
                __atomic_store_n(locked_, false, __ATOMIC_RELEASE);
            }
        }

    private:
        [[gnu::noinline]] void wait() const {
            for (int tries = 0;
                 __atomic_load_n(locked_, __ATOMIC_RELAXED) || __atomic_exchange_n(locked_, true, __ATOMIC_ACQUIRE);
                 ++tries) {
                if (tries > 2000) {
                    std::this_thread::yield();
                }
            }
        }

        bool* locked_;
    };

    static std::size_t segments_for(std::optional<std::uint64_t> memory, unsigned threads) {
        constexpr std::uint64_t least_bytes = 1 << 16;
        const std::uint64_t wanted = threads > 1 ? std::min(32 * threads, 4096U) : 8;
        return std::bit_floor(std::clamp<std::uint64_t>(memory.value_or(UINT64_MAX) / least_bytes, 1, wanted));
    }

    MemoryLimit limit_;
    std::vector<Segment> segments_;
    std::size_t mask_;
    bool locks_;
};

}  // namespace backtrack::detail
