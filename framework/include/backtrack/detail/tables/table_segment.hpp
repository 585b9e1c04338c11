#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "backtrack/detail/tables/memory.hpp"
#include "backtrack/key.hpp"

namespace backtrack::detail {

/// An entry of a table. In memory, some further 64-bit words may follow it.
template <class Key, class Value>
struct TableEntry {
    std::uint64_t tag;  ///< any number but 0, which marks an empty slot; its meaning is the table's own
    Key key;
    [[no_unique_address]] Value value;

    std::uint64_t* words() { return reinterpret_cast<std::uint64_t*>(this + 1); }
};

/// One part of a `StateTable`: an array with linear probing, which doubles until it reaches its share of the memory
/// limit. Until then it loses nothing. After that it is a cache: a search looks at only a few slots, and a new entry
/// takes the place of an old one among them. It may hold several entries with one key.
template <class Key, class Value>
class TableSegment {
public:
    using Entry = TableEntry<Key, Value>;
    static_assert(alignof(Entry) <= ZeroedMemory::alignment, "a key or a state is aligned too strictly for a table");

    TableSegment() = default;
    TableSegment(const TableSegment&) = delete;
    TableSegment& operator=(const TableSegment&) = delete;
    ~TableSegment() { release(array_); }

    /// It is one of `sharers` that divide `limit`. If it is `salted`, an entry's first word is part of its key, and is
    /// the salt of `hash_key`.
    void configure(const MemoryLimit& limit, std::size_t sharers, bool salted) {
        limit_ = &limit;
        sharers_ = sharers;
        salted_ = salted;
        array_.stride = stride_for(salted ? 1 : 0);
    }

    /// How many words follow each entry.
    std::size_t words() const { return (array_.stride - sizeof(Entry)) / sizeof(std::uint64_t); }

    /// The only member that may be called while another thread changes the segment.
    void prefetch(std::uint64_t hash) const {
        const auto load = [](const auto& member) { return __atomic_load_n(&member, __ATOMIC_RELAXED); };
        const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(load(array_.slots)) +
                                       home(hash, load(array_.capacity)) * load(array_.stride);
        __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
    }

    /// The first entry that may have this hash and that `matches`, or null.
    template <class Matches>
    Entry* find(std::uint64_t hash, const Matches& matches) {
        std::size_t slot = home(hash, array_.capacity);
        for (std::size_t left = window_; left != 0 && array_.is_used(slot); --left, slot = array_.after(slot)) {
            if (matches(array_.at(slot))) {
                return &array_.at(slot);
            }
        }
        return nullptr;
    }

    /// The new entry, whose words the caller must set. Null if there is no room for it.
    Entry* insert(std::uint64_t hash, std::uint64_t tag, const Key& key, const Value& value) {
        if (use_.entries >= grow_at_) [[unlikely]] {
            grow();
        }
        const std::size_t owned = heap_bytes(key) + heap_bytes(value);
        const std::size_t first = home(hash, array_.capacity);
        std::size_t slot = first;
        std::size_t passed = 0;
        for (; passed != window_ && array_.is_used(slot); ++passed) {
            slot = array_.after(slot);
        }
        if (passed != window_ && has_room_for(owned)) [[likely]] {
            Entry* const entry = ::new (array_.address(slot)) Entry{0, key, value};
            entry->tag = tag;
            ++use_.entries;
            use_.heap += owned;
            return entry;
        }
        use_.has_lost_entries = true;
        if (passed == 0) {
            return nullptr;
        }
        Entry& old = array_.at((first + use_.replaced++ % passed) % array_.capacity);
        const std::size_t freed = heap_bytes(old.key) + heap_bytes(old.value);
        if (owned > freed && !has_room_for(owned - freed)) {
            return nullptr;
        }
        // If a copy throws, the old tag must not come to stand for a new key.
        Entry fresh{tag, key, value};
        old = std::move(fresh);
        use_.heap += owned - freed;
        return &old;
    }

    /// Gives an entry another value.
    void assign(Entry& entry, const Value& value) {
        use_.heap += heap_bytes(value) - heap_bytes(entry.value);
        entry.value = value;
    }

    /// Makes room for `count` words after each entry. The new ones are 0. False if there is no memory for that.
    [[gnu::cold]] bool widen(std::size_t count) {
        const std::size_t stride = stride_for(count);
        const std::size_t capacity = affordable(std::max(array_.capacity, first_capacity), stride);
        return capacity != 0 && rebuild(capacity, stride, capacity < array_.capacity || is_cache());
    }

    std::size_t entries() const { return use_.entries; }
    std::size_t bytes() const { return array_.bytes() + use_.heap; }

    /// Whether it has reached its limit, so that `find` may miss what was inserted.
    bool may_have_lost_entries() const { return is_cache() || use_.has_lost_entries; }

private:
    static constexpr std::size_t first_capacity = 16;
    static constexpr std::size_t cache_window = 12;

    struct Array {
        std::byte* slots = nullptr;
        std::size_t capacity = 0;
        std::size_t stride = 0;

        std::size_t bytes() const { return capacity * stride; }
        std::size_t after(std::size_t slot) const { return slot + 1 != capacity ? slot + 1 : 0; }
        void* address(std::size_t slot) const { return slots + slot * stride; }
        Entry& at(std::size_t slot) const { return *std::launder(static_cast<Entry*>(address(slot))); }

        bool is_used(std::size_t slot) const {
            std::uint64_t tag = 0;
            std::memcpy(&tag, address(slot), sizeof tag);
            return tag != 0;
        }
    };

    /// It rises with the hash, so a rebuild reads and writes its arrays in order.
    static std::size_t home(std::uint64_t hash, std::size_t capacity) {
        return static_cast<std::size_t>(__uint128_t{hash} * capacity >> 64);
    }

    static std::size_t stride_for(std::size_t count) {
        return sizeof(Entry) + (count * sizeof(std::uint64_t) + alignof(Entry) - 1) / alignof(Entry) * alignof(Entry);
    }

    bool is_cache() const { return grow_at_ == SIZE_MAX; }

    bool has_room_for(std::size_t owned) const {
        const std::uint64_t wanted = (bytes() + owned) * sharers_;
        return owned == 0 || limit_->clamp(wanted) == wanted;
    }

    /// The most slots, up to `wanted`, that fit with the heap memory that their entries are likely to own.
    std::size_t affordable(std::size_t wanted, std::size_t stride) const {
        const std::size_t per_slot = stride + use_.heap / std::max<std::size_t>(use_.entries, 1);
        return static_cast<std::size_t>(limit_->clamp(wanted * per_slot * sharers_) / sharers_ / per_slot);
    }

    [[gnu::cold, gnu::noinline]] void grow() {
        const std::size_t capacity = affordable(std::max(2 * array_.capacity, first_capacity), array_.stride);
        if (capacity <= array_.capacity + array_.capacity / 8 || !rebuild(capacity, array_.stride, false)) {
            become_cache();
        }
    }

    void become_cache() {
        grow_at_ = SIZE_MAX;
        window_ = std::min(array_.capacity, cache_window);
    }

    [[gnu::noinline]] bool rebuild(std::size_t capacity, std::size_t stride, bool as_cache) {
        const Array fresh{ZeroedMemory::allocate(capacity * stride), capacity, stride};
        if (fresh.slots == nullptr) {
            return false;
        }
        const Array old = array_;
        const std::size_t window = as_cache ? std::min(capacity, cache_window) : capacity;
        const std::size_t word_bytes = old.stride - sizeof(Entry);
        for (std::size_t from = 0; from < old.capacity; ++from) {
            if (!old.is_used(from)) {
                continue;
            }
            Entry& entry = old.at(from);
            std::size_t slot = home(hash_key(entry.key, salted_ ? entry.words()[0] : 0), capacity);
            std::size_t left = window;
            for (; left != 0 && fresh.is_used(slot); --left) {
                slot = fresh.after(slot);
            }
            if (left == 0) {
                --use_.entries;
                use_.heap -= heap_bytes(entry.key) + heap_bytes(entry.value);
                continue;
            }
            Entry* const moved = ::new (fresh.address(slot)) Entry(std::move(entry));
            std::copy_n(entry.words(), word_bytes / sizeof(std::uint64_t), moved->words());
        }
        __atomic_store_n(&array_.slots, fresh.slots, __ATOMIC_RELAXED);
        __atomic_store_n(&array_.capacity, capacity, __ATOMIC_RELAXED);
        __atomic_store_n(&array_.stride, stride, __ATOMIC_RELAXED);
        release(old);
        window_ = window;
        grow_at_ = as_cache ? SIZE_MAX : capacity - capacity / 4;
        return true;
    }

    static void release(const Array& array) {
        for (std::size_t slot = 0; !std::is_trivially_destructible_v<Entry> && slot < array.capacity; ++slot) {
            if (array.is_used(slot)) {
                std::destroy_at(&array.at(slot));
            }
        }
        ZeroedMemory::free(array.slots, array.bytes());
    }

    // Every thread reads these all the time, and they seldom change.
    alignas(64) Array array_;
    std::size_t window_ = 0;  ///< the most slots that a search looks at
    std::size_t grow_at_ = 0;
    const MemoryLimit* limit_ = nullptr;
    std::size_t sharers_ = 1;
    bool salted_ = false;

    /// These change all the time, so they have a cache line of their own.
    struct alignas(64) Use {
        std::size_t entries = 0;
        std::size_t heap = 0;  ///< the bytes that the entries own
        std::size_t replaced = 0;
        bool has_lost_entries = false;
        bool locked = false;
    } use_;

    template <class, class>
    friend class StateTable;
};

}  // namespace backtrack::detail
