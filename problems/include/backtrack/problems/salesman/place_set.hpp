#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include "backtrack/bits.hpp"

namespace backtrack::salesman {

/// A set of places, numbered from 0, that can be part of a state's key.
class PlaceSet {
public:
    static constexpr int capacity = 256;

    /// The places from `first` to below `end`.
    static PlaceSet range(int first, int end) {
        PlaceSet set;
        for (int place = first; place < end; ++place) {
            set.insert(place);
        }
        return set;
    }

    bool contains(unsigned place) const { return (words_[place / 64] >> place % 64 & 1) != 0; }
    void insert(unsigned place) { words_[place / 64] |= std::uint64_t{1} << place % 64; }

    PlaceSet without(unsigned place) const {
        // Writing every word lets the result stay in registers.
        return from_words([&](std::size_t i) { return words_[i] & ~(std::uint64_t{i == place / 64} << place % 64); });
    }

    bool empty() const { return *this == PlaceSet(); }

    int size() const {
        int count = 0;
        for (const std::uint64_t word : words_) {
            count += word == 0 ? 0 : std::popcount(word);
        }
        return count;
    }

    /// Calls `visit` with each place, lowest first.
    void for_each(std::invocable<int> auto&& visit) const {
        for (int word = 0; word < capacity / 64; ++word) {
            for (const int bit : bit_indices(words_[word])) {
                visit(64 * word + bit);
            }
        }
    }

    PlaceSet operator&(const PlaceSet& other) const {
        return from_words([&](std::size_t i) { return words_[i] & other.words_[i]; });
    }

    PlaceSet operator|(const PlaceSet& other) const {
        return from_words([&](std::size_t i) { return words_[i] | other.words_[i]; });
    }

    bool operator==(const PlaceSet& other) const {
        const auto differences = [&](std::size_t i) { return words_[i] ^ other.words_[i]; };
        return (differences(0) | differences(1) | differences(2) | differences(3)) == 0;
    }

    std::uint64_t hash() const {
        return words_[0] + std::rotl(words_[1] * 0x9e3779b97f4a7c15, 16) +
               std::rotl(words_[2] * 0xbf58476d1ce4e5b9, 32) + std::rotl(words_[3] * 0x94d049bb133111eb, 48);
    }

private:
    static PlaceSet from_words(const auto& word) {
        PlaceSet set;
        set.words_ = {word(0), word(1), word(2), word(3)};
        return set;
    }

    std::array<std::uint64_t, capacity / 64> words_{};
};

}  // namespace backtrack::salesman
