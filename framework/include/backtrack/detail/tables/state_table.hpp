#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <mutex>
#include <new>
#include <optional>
#include <shared_mutex>
#include <string>
#include <utility>

#include "backtrack/detail/tables/entry_index.hpp"
#include "backtrack/detail/tables/entry_log.hpp"
#include "backtrack/key.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// A cache of states that threads share: a log of entries, and an index into it. It may hold several entries with one
/// key.
///
/// Finding and adding take no lock. When the index is full it is built anew, larger, or at the memory limit without the
/// oldest entries. That needs the other threads to stand still, so each holds a `guard()` while it works, and lets go
/// of it many times a millisecond. An entry that finds no room meanwhile is lost, which a cache can afford.
template <class Key, class Value>
class StateTable {
public:
    using Entry = TableEntry<Key, Value>;

    /// What one thread needs to add entries.
    class Writer {
        friend StateTable;
        typename EntryLog<Entry>::Page* page_ = nullptr;
        std::size_t slots_ = 0;       ///< that it has reserved in the index
        std::uint64_t rebuilds_ = 0;  ///< before it reserved them
        std::uint64_t drops_ = 0;     ///< before it got its page
    };

    /// If it is `salted`, every entry has words, of which the first is part of its key and is the salt of `hash_key`.
    [[gnu::cold]] StateTable(std::optional<std::uint64_t> memory, unsigned threads, bool salted = false)
        : limit_(memory), threads_(threads), salted_(salted) {}

    bool is_shared() const { return threads_ > 1; }

    /// Whether it has forgotten several times what it can hold.
    bool is_far_too_small() const { return drops_ >= 12; }

    /// Whether a lookup mostly waits for main memory.
    bool is_large() const { return index_.bytes() > large_index; }

    [[gnu::noinline]] std::shared_lock<std::shared_mutex> guard() {
        if (!is_shared()) {
            return {};
        }
        if (wants_rebuild_.load(std::memory_order_relaxed)) {
            const std::lock_guard alone(users_);
            rebuild();
        }
        return std::shared_lock(users_);
    }

    // Well before `find`, call `prefetch_slot`, and a little later `prefetch_entry`.
    void prefetch_slot(std::uint64_t hash) const { index_.prefetch(hash); }
    void prefetch_entry(std::uint64_t hash) const { __builtin_prefetch(index_.guess(hash)); }

    /// The first entry that may have this hash and that `matches`, or null. It lasts until the next `add`.
    template <class Matches>
    Entry* find(std::uint64_t hash, const Matches& matches) const {
        return index_.find(hash, matches);
    }

    /// `fill(words)` sets the words that `tag` says there are.
    template <class Fill>
    void add(Writer& writer, std::uint64_t hash, std::uint64_t tag, const Key& key, const Value& value,
             const Fill& fill, Entry* replaced = nullptr) {
        const std::size_t size = Entry::size_with(tag);
        const std::size_t owned = heap_bytes(key) + heap_bytes(value);
        if (!has_room(writer, size, owned) && !make_room(writer, size, owned)) [[unlikely]] {
            return;
        }
        auto* const entry = ::new (writer.page_->start + writer.page_->used) Entry{tag, key, value};
        writer.page_->used += size;
        --writer.slots_;
        if (owned != 0) {
            heap_.fetch_add(owned, std::memory_order_relaxed);
        }
        fill(entry->words());
        if (replaced == nullptr || !index_.replace(hash, replaced, entry)) {
            index_.add(hash, entry, is_shared());
        }
    }

    /// Puts a tag and a value in the place of those of `old`, which has no words.
    void replace(Writer& writer, std::uint64_t hash, Entry& old, std::uint64_t tag, const Value& value) {
        if constexpr (!std::is_empty_v<Value>) {
            if (is_shared()) {
                old.store_tag(Entry::has_words);
                return add(writer, hash, tag, old.key, value, [](std::uint64_t* /*words*/) {}, &old);
            }
            heap_.store(heap_.load(std::memory_order_relaxed) + heap_bytes(value) - heap_bytes(old.value),
                        std::memory_order_relaxed);
            old.value = value;
        }
        old.store_tag(tag);
    }

    /// No thread may be at work.
    [[gnu::cold]] TableStatistics statistics(const std::string& name, std::uint64_t hits) const {
        return {name, hits, std::max(most_entries_, reserved_), std::max(most_bytes_, bytes())};
    }

private:
    static constexpr std::size_t large_index = 24 << 20;
    static constexpr std::size_t small_index = 2 << 20;   ///< up to these bytes, time matters more than memory
    static constexpr std::size_t huge_index = 256 << 20;  ///< from these on, it is the other way round
    static constexpr std::size_t largest_page = ZeroedMemory::huge_page;

    std::uint64_t bytes() const {
        return index_.bytes() + log_bytes_.load(std::memory_order_relaxed) + heap_.load(std::memory_order_relaxed);
    }
    bool fits(std::uint64_t more) const { return limit_.clamp(bytes() + more) == bytes() + more; }

    bool has_page_for(const Writer& writer, std::size_t size) const {
        return writer.drops_ == drops_ && writer.page_ != nullptr && writer.page_->used + size <= writer.page_->size;
    }

    bool has_room(const Writer& writer, std::size_t size, std::size_t owned) const {
        return writer.rebuilds_ == rebuilds_ && writer.slots_ != 0 && has_page_for(writer, size) &&
               (owned == 0 || fits(owned));
    }

    [[gnu::noinline]] bool make_room(Writer& writer, std::size_t size, std::size_t owned) {
        supply(writer, size, owned);
        if (!is_shared() && wants_rebuild_.load(std::memory_order_relaxed)) {
            rebuild();
            supply(writer, size, owned);
        }
        return has_room(writer, size, owned);
    }

    /// Gives a writer the slots and the page that it lacks, as far as there are any.
    void supply(Writer& writer, std::size_t size, std::size_t owned) {
        const std::lock_guard lock(allocating_);
        const std::size_t capacity = index_.capacity();
        if (std::exchange(writer.rebuilds_, rebuilds_) != rebuilds_ || writer.slots_ == 0) {
            // A rebuild is asked for at 13/16 full. Up to 15/16 may be used until the threads have stopped.
            writer.slots_ =
                std::min(std::clamp<std::size_t>(capacity / 256 / threads_, 1, 256), capacity * 15 / 16 - reserved_);
            reserved_ += writer.slots_;
        }
        if (!has_page_for(writer, size)) {
            const std::size_t share =
                limit_.clamp(4 * threads_ * std::clamp<std::size_t>(log_.bytes() / threads_, 1024, 4 * largest_page)) /
                threads_ / 16;
            const std::size_t page_size = std::max(size, std::bit_floor(share));
            writer.page_ = fits(page_size) ? log_.add_page(page_size) : nullptr;
            writer.drops_ = drops_;
            log_bytes_.store(log_.bytes(), std::memory_order_relaxed);
        }
        is_at_limit_ = is_at_limit_ || writer.page_ == nullptr || (owned != 0 && !fits(owned));
        if (is_at_limit_ || reserved_ >= capacity * 13 / 16) {
            wants_rebuild_.store(true, std::memory_order_relaxed);
        }
    }

    [[gnu::cold, gnu::noinline]] void rebuild() {
        if (!wants_rebuild_.exchange(false, std::memory_order_relaxed)) {
            return;
        }
        most_entries_ = std::max(most_entries_, reserved_);
        most_bytes_ = std::max(most_bytes_, bytes());
        const std::size_t old_buckets = index_.buckets();
        std::size_t buckets = std::exchange(is_at_limit_, false) ? 0 : more_buckets();
        if (buckets <= old_buckets + old_buckets / 8) {
            buckets = old_buckets;
            for (std::size_t pages = (log_.pages() + 2) / 3; pages != 0; --pages) {
                log_.drop_oldest_page();
            }
            log_bytes_.store(log_.bytes(), std::memory_order_relaxed);
            ++drops_;
        }
        index_ = EntryIndex<Entry>(1);  // so that the two are never in memory together
        try {
            index_ = EntryIndex<Entry>(buckets);
        } catch (const std::bad_alloc&) {
            index_ = EntryIndex<Entry>(old_buckets);
        }
        index_all();
        ++rebuilds_;
    }

    /// For a larger index: no more than are needed by the entries that fit in the rest of the memory.
    std::size_t more_buckets() const {
        using Index = EntryIndex<Entry>;
        const std::size_t wanted = (index_.bytes() < small_index  ? 8
                                    : index_.bytes() < huge_index ? 4
                                                                  : 3) *
                                   index_.buckets() / 2;
        const std::size_t entry_bytes = (bytes() - index_.bytes()) / std::max<std::uint64_t>(reserved_, 1);
        const std::size_t per_bucket = Index::bucket_bytes + entry_bytes * Index::slots_per_bucket * 3 / 4;
        const std::uint64_t affordable = limit_.clamp(wanted * per_bucket) / per_bucket;
        return affordable > index_.buckets() && fits((affordable - index_.buckets()) * Index::bucket_bytes) ? affordable
                                                                                                            : 0;
    }

    [[gnu::hot, gnu::noinline]] void index_all() {
        // An entry waits here while its slot is fetched.
        std::array<std::pair<std::uint64_t, Entry*>, 16> waiting{};
        std::size_t count = 0;
        std::size_t heap = 0;
        const auto put_in_turn = [&](std::size_t turn, std::uint64_t hash, Entry* entry) {
            if (const auto [its_hash, earlier] = std::exchange(waiting[turn % waiting.size()], {hash, entry});
                earlier != nullptr) {
                index_.add(its_hash, earlier, false);
            }
        };
        const std::size_t most = index_.capacity() * 15 / 16;
        log_.for_each([&](Entry& entry) {
            heap += heap_bytes(entry.key) + heap_bytes(entry.value);
            if (entry.tag != Entry::has_words && count != most) {
                const std::uint64_t hash = hash_key(entry.key, salted_ ? entry.words()[0] : 0);
                index_.prefetch(hash);
                put_in_turn(count++, hash, &entry);
            }
        });
        for (std::size_t turn = 0; turn < waiting.size(); ++turn) {
            put_in_turn(turn, 0, nullptr);
        }
        reserved_ = count;
        heap_.store(heap, std::memory_order_relaxed);
    }

    // Every thread reads these all the time. They change only while the others stand still.
    EntryIndex<Entry> index_{1};
    std::uint64_t rebuilds_ = 0;
    std::uint64_t drops_ = 0;
    MemoryLimit limit_;
    unsigned threads_;
    bool salted_;
    std::uint64_t most_entries_ = 0;
    std::uint64_t most_bytes_ = 0;

    alignas(64) std::shared_mutex users_;
    std::atomic<bool> wants_rebuild_ = false;
    std::atomic<std::size_t> heap_ = 0;  ///< the bytes that the entries own
    std::atomic<std::size_t> log_bytes_ = 0;

    alignas(64) std::mutex allocating_;  ///< guards what follows
    EntryLog<Entry> log_;
    std::uint64_t reserved_ = 0;  ///< slots of the index that are in use, or soon will be
    bool is_at_limit_ = false;
};

}  // namespace backtrack::detail
