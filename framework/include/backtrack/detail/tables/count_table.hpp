#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/slot.hpp"
#include "backtrack/detail/tables/state_table.hpp"

namespace backtrack::detail {

/// The number of solutions at and below each state. An entry is as wide as its segment's greatest count needs, so small
/// counts take one word, and no count is too large.
template <class Key>
class CountTable {
public:
    /// With `by_depth_left`, that is part of each key. Otherwise it must be given as 0.
    CountTable(std::optional<std::uint64_t> memory, unsigned threads, bool by_depth_left)
        : table_(memory, threads, by_depth_left), key_words_(by_depth_left ? 1 : 0) {}

    /// `hash` is `hash_key(key, depth_left)`. False, leaving `count` alone, if the state is not known.
    bool find(const Key& key, std::uint64_t depth_left, std::uint64_t hash, BigCount& count) {
        return table_.with_segment(hash, [&](Segment& segment) {
            Entry* const entry = find_in(segment, key, depth_left, hash);
            if (entry != nullptr) {
                count.clear();
                count.set_word(0, entry->tag ^ scramble);
                const std::size_t words = segment.words() - key_words_;
                if (words != 0) {
                    count.set_word(1, entry->words()[key_words_]);
                }
                for (std::size_t word = words; word > 1; --word) {
                    count.set_word(word, entry->words()[key_words_ + word - 1]);
                }
            }
            return entry != nullptr;
        });
    }

    void store(const Key& key, std::uint64_t depth_left, std::uint64_t hash, const BigCount& count) {
        const std::uint64_t tag = count.word(0) ^ scramble;
        const std::size_t words =
            key_words_ + (count.word_count() == 2 && count.word(1) == 0 ? 0 : count.word_count() - 1);
        table_.with_segment(hash, [&](Segment& segment) {
            // Another thread may have stored it meanwhile.
            if (tag == 0 || find_in(segment, key, depth_left, hash) != nullptr) {
                return;
            }
            if (words > segment.words() && !segment.widen(words + words / 4)) [[unlikely]] {
                return;
            }
            if (Entry* const entry = segment.insert(hash, tag, key, {})) {
                for (std::size_t word = 0; word < segment.words(); ++word) {
                    entry->words()[word] = word < key_words_ ? depth_left : count.word(1 + word - key_words_);
                }
            }
        });
    }

    TableStatistics statistics(const std::string& name, std::uint64_t hits) const {
        return table_.statistics(name, hits);
    }

private:
    using Table = StateTable<Key, Unused<0>>;
    using Segment = typename Table::Segment;
    using Entry = typename Table::Entry;

    /// An entry's tag is its count's lowest word, and must not be 0. After this, the one value that cannot be stored is
    /// not one that counts often have.
    static constexpr std::uint64_t scramble = 0x9e3779b97f4a7c15;

    Entry* find_in(Segment& segment, const Key& key, std::uint64_t depth_left, std::uint64_t hash) const {
        return segment.find(hash, [&](Entry& entry) {
            return entry.key == key && (key_words_ == 0 || entry.words()[0] == depth_left);
        });
    }

    Table table_;
    std::size_t key_words_;
};

}  // namespace backtrack::detail
