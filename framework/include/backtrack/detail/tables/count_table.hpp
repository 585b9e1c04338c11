#pragma once

#include <cstdint>
#include <optional>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/slot.hpp"
#include "backtrack/detail/tables/state_table.hpp"

namespace backtrack::detail {

/// The number of solutions at and below each state. A small count is its entry's tag, and any other is in its words.
template <class Key>
class CountTable : public StateTable<Key, Unused<0>> {
    using Base = StateTable<Key, Unused<0>>;
    using Entry = typename Base::Entry;

public:
    /// With `by_depth_left`, that is part of each key. Otherwise it must be given as 0.
    CountTable(std::optional<std::uint64_t> memory, unsigned threads, bool by_depth_left)
        : Base(memory, threads, by_depth_left), key_words_(by_depth_left ? 1 : 0) {}

    /// `hash` is `hash_key(key, depth_left)`. False, leaving `count` alone, if the state is not known.
    bool look_up(const Key& key, std::uint64_t depth_left, std::uint64_t hash, BigCount& count) const {
        Entry* const entry = this->find(
            hash, [&](Entry& each) { return each.key == key && (key_words_ == 0 || each.words()[0] == depth_left); });
        if (entry == nullptr) {
            return false;
        }
        if (entry->tag < Entry::has_words) [[likely]] {
            count.assign(entry->tag);
        } else {
            count.assign(0);
            for (std::size_t word = entry->tag - Entry::has_words - key_words_; word-- != 0;) {
                count.set_word(word, entry->words()[key_words_ + word]);
            }
        }
        return true;
    }

    void store(typename Base::Writer& writer, const Key& key, std::uint64_t depth_left, std::uint64_t hash,
               const BigCount& count) {
        const std::size_t size = count.word_count() == 2 && count.word(1) == 0 ? 1 : count.word_count();
        const std::size_t words =
            key_words_ == 0 && size == 1 && count.word(0) < Entry::has_words ? 0 : key_words_ + size;
        this->add(writer, hash, words == 0 ? count.word(0) : Entry::has_words + words, key, {},
                  [&](std::uint64_t* first) {
                      for (std::size_t word = 0; word < words; ++word) {
                          first[word] = word < key_words_ ? depth_left : count.word(word - key_words_);
                      }
                  });
    }

private:
    std::size_t key_words_;
};

}  // namespace backtrack::detail
