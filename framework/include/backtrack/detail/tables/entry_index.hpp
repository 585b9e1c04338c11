#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/tables/memory.hpp"

namespace backtrack::detail {

/// Finds entries by hash. A bucket is one cache line: the addresses of up to seven entries, and a byte of each one's
/// hash. Those bytes are compared all at once, so that a search has no loop whose end the processor would mispredict.
/// Where a bucket is full, the next is used. Threads may find and add at once, without a lock. The caller must leave a
/// slot empty.
template <class Entry>
class EntryIndex {
public:
    static constexpr std::size_t slots_per_bucket = 7;
    static constexpr std::size_t bucket_bytes = 64;

    explicit EntryIndex(std::size_t buckets) : buckets_(buckets) {}

    std::size_t buckets() const { return buckets_.size(); }
    std::size_t capacity() const { return buckets() * slots_per_bucket; }
    std::size_t bytes() const { return buckets() * bucket_bytes; }

    void prefetch(std::uint64_t hash) const {
        const Bucket* const bucket = &buckets_[home(hash)];
        __builtin_prefetch(bucket);
        __builtin_prefetch(bucket + 1);
    }

    /// The address of an entry that likely has this hash, or of any memory at all. It has no branch.
    const void* guess(std::uint64_t hash) const {
        const Bucket& bucket = buckets_[home(hash)];
        const std::uint64_t found = matches_in(load(bucket.marks), hash);
        const auto address = reinterpret_cast<std::uintptr_t>(load(bucket.entries[slot_of(found | last_slot)]));
        const std::uintptr_t wanted = address & -static_cast<std::uintptr_t>(found != 0);
        return reinterpret_cast<const void*>(wanted);  // NOLINT(performance-no-int-to-ptr)
    }

    /// The first entry that may have this hash and that `matches`, or null.
    template <class Matches>
    Entry* find(std::uint64_t hash, const Matches& matches) const {
        for (std::size_t place = home(hash);; place = after(place)) {
            const Bucket& bucket = buckets_[place];
            const std::uint64_t marks = load(bucket.marks);
            for (std::uint64_t found = matches_in(marks, hash); found != 0; found &= found - 1) {
                // Another thread may have set the mark, and not yet the address.
                if (Entry* const entry = load(bucket.entries[slot_of(found)]); entry != nullptr && matches(*entry)) {
                    return entry;
                }
            }
            if (!is_full(marks)) [[likely]] {
                return nullptr;
            }
        }
    }

    /// Only where it `is_shared` may other threads be at work.
    void add(std::uint64_t hash, Entry* entry, bool is_shared) {
        for (std::size_t place = home(hash);; place = after(place)) {
            Bucket& bucket = buckets_[place];
            for (std::uint64_t marks = load(bucket.marks); !is_full(marks);) {
                const std::size_t slot = marks >> count_shift;
                const std::uint64_t more = marks + (std::uint64_t{1} << count_shift) + (mark_of(hash) << 8 * slot);
                if (!is_shared) {
                    bucket.marks = more;
                } else if (!__atomic_compare_exchange_n(&bucket.marks, &marks, more, true, __ATOMIC_RELAXED,
                                                        __ATOMIC_RELAXED)) {
                    continue;
                }
                __atomic_store_n(&bucket.entries[slot], entry, __ATOMIC_RELEASE);
                return;
            }
        }
    }

    /// Gives the slot of `old` to `entry`, which has the same hash. False if `old` has lost it already.
    bool replace(std::uint64_t hash, Entry* old, Entry* entry) {
        for (std::size_t place = home(hash);; place = after(place)) {
            Bucket& bucket = buckets_[place];
            for (Entry*& slot : bucket.entries) {
                if (load(slot) == old) {
                    return __atomic_compare_exchange_n(&slot, &old, entry, false, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
                }
            }
            if (!is_full(load(bucket.marks))) {
                return false;
            }
        }
    }

private:
    struct alignas(bucket_bytes) Bucket {
        std::uint64_t marks;  ///< a byte for each slot, which is 0 if it is empty, and then the number of those in use
        std::array<Entry*, slots_per_bucket> entries;
    };

    static constexpr int count_shift = 56;
    static constexpr std::uint64_t ones = 0x01010101010101;
    static constexpr std::uint64_t last_slot = std::uint64_t{0x80} << 48;

    template <class T>
    static T load(const T& word) {
        return __atomic_load_n(&word, __ATOMIC_ACQUIRE);
    }

    static std::uint64_t mark_of(std::uint64_t hash) { return std::max<std::uint64_t>(hash & 0xff, 2); }
    static bool is_full(std::uint64_t marks) { return marks >> count_shift == slots_per_bucket; }
    static std::size_t slot_of(std::uint64_t found) { return static_cast<std::size_t>(std::countr_zero(found)) / 8; }

    /// The top bit of each byte that has the mark of `hash`, and rarely of another that is in use.
    static std::uint64_t matches_in(std::uint64_t marks, std::uint64_t hash) {
        const std::uint64_t differences = marks ^ mark_of(hash) * ones;
        return (differences - ones) & ~differences & ones * 0x80;
    }

    std::size_t home(std::uint64_t hash) const { return static_cast<std::size_t>(__uint128_t{hash} * buckets() >> 64); }
    std::size_t after(std::size_t place) const { return place + 1 != buckets() ? place + 1 : 0; }

    ZeroedArray<Bucket> buckets_;
};

}  // namespace backtrack::detail
