#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <new>

#include "backtrack/detail/tables/memory.hpp"

namespace backtrack::detail {

/// An entry of a table. In memory, some 64-bit words may follow it.
template <class Key, class Value>
struct TableEntry {
    /// With this bit, the rest of the tag is the number of those words. With no other bit, the entry is obsolete.
    static constexpr std::uint64_t has_words = std::uint64_t{1} << 63;

    std::uint64_t tag;  ///< below `has_words`, its meaning is the table's own
    Key key;
    [[no_unique_address]] Value value;

    static std::size_t size_with(std::uint64_t tag) {
        const std::size_t word_bytes = tag >= has_words ? (tag - has_words) * sizeof(std::uint64_t) : 0;
        return sizeof(TableEntry) + (word_bytes + alignof(TableEntry) - 1) / alignof(TableEntry) * alignof(TableEntry);
    }

    std::uint64_t* words() { return reinterpret_cast<std::uint64_t*>(this + 1); }

    // Other threads may change the tag, and nothing else.
    std::uint64_t load_tag() const { return __atomic_load_n(&tag, __ATOMIC_RELAXED); }
    void store_tag(std::uint64_t fresh) { __atomic_store_n(&tag, fresh, __ATOMIC_RELAXED); }
};

/// A table's entries in the order that they came, on pages. Each thread fills a page of its own. A depth-first search
/// mostly finds again what it stored lately, so this order keeps the entries in use close together, and the oldest are
/// those to lose.
template <class Entry>
class EntryLog {
public:
    static_assert(alignof(Entry) <= ZeroedMemory::alignment, "a key or a state is aligned too strictly for a table");

    struct alignas(64) Page {
        std::byte* start;
        std::size_t size;
        std::size_t used = 0;
    };

    EntryLog() = default;
    EntryLog(const EntryLog&) = delete;
    EntryLog& operator=(const EntryLog&) = delete;
    ~EntryLog() {
        while (!pages_.empty()) {
            drop_oldest_page();
        }
    }

    std::size_t bytes() const { return bytes_; }
    std::size_t pages() const { return pages_.size(); }

    /// Null if the system has no memory.
    [[gnu::cold]] Page* add_page(std::size_t size) {
        std::byte* const start = ZeroedMemory::allocate(size);
        bytes_ += start != nullptr ? size : 0;
        return start != nullptr ? &pages_.emplace_back(Page{start, size}) : nullptr;
    }

    [[gnu::cold]] void drop_oldest_page() {
        const Page& page = pages_.front();
        if constexpr (!std::is_trivially_destructible_v<Entry>) {
            for_each_in(page, [](Entry& entry) { std::destroy_at(&entry); });
        }
        ZeroedMemory::free(page.start, page.size);
        bytes_ -= page.size;
        pages_.pop_front();
    }

    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const Page& page : pages_) {
            for_each_in(page, visit);
        }
    }

private:
    template <class Visit>
    static void for_each_in(const Page& page, const Visit& visit) {
        for (std::size_t place = 0; place != page.used;) {
            Entry& entry = *std::launder(reinterpret_cast<Entry*>(page.start + place));
            place += Entry::size_with(entry.tag);
            visit(entry);
        }
    }

    std::deque<Page> pages_;
    std::size_t bytes_ = 0;
};

}  // namespace backtrack::detail
