#pragma once

// The set bits of a word, as a range of moves.

#include <bit>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <limits>
#include <ranges>
#include <type_traits>

namespace backtrack {

/// An unsigned integer, or the many of them that vector search handles at once (`backtrack::Lanes`).
template <class W>
concept Word = std::unsigned_integral<W> || std::unsigned_integral<typename W::Lane>;

namespace detail {

template <std::unsigned_integral W, bool AsIndex>
struct BitIterator {
    using value_type = std::conditional_t<AsIndex, int, W>;
    using difference_type = std::ptrdiff_t;

    W rest = 0;

    constexpr value_type operator*() const {
        if constexpr (AsIndex && sizeof(W) > sizeof(unsigned long long)) {
            return std::countr_zero(rest);
        } else if constexpr (AsIndex) {
            return __builtin_ctzll(rest);  // unlike countr_zero, it has no case for 0
        } else {
            return static_cast<W>(rest & -rest);
        }
    }
    constexpr BitIterator& operator++() {
        rest = static_cast<W>(rest & (rest - 1));
        return *this;
    }
    constexpr BitIterator operator++(int) {
        const BitIterator before = *this;
        ++*this;
        return before;
    }
    constexpr difference_type operator-(const BitIterator& other) const {
        return std::popcount(other.rest) - std::popcount(rest);
    }
    constexpr bool operator==(const BitIterator&) const = default;
    constexpr bool operator==(std::default_sentinel_t) const { return rest == 0; }
};

template <Word W, bool AsIndex>
struct Bits : std::ranges::view_base {
    W word;

    constexpr auto begin() const { return BitIterator<W, AsIndex>{word}; }
    constexpr std::default_sentinel_t end() const { return {}; }
};

}  // namespace detail

/// Each set bit of `word` as a word of its own, lowest first: 0b1010 gives 0b0010 and 0b1000.
template <Word W>
constexpr detail::Bits<W, false> set_bits(const W& word) {
    return {{}, word};
}

/// The index of each set bit of `word`, lowest first: 0b1010 gives 1 and 3.
template <std::unsigned_integral W>
constexpr detail::Bits<W, true> bit_indices(W word) {
    return {{}, word};
}

/// `condition ? yes : no`, for code that is generic in the word type.
template <class Condition, Word W>
    requires std::same_as<Condition, bool> || std::same_as<Condition, typename W::Mask>
constexpr W choose(const Condition& condition, const W& yes, const std::type_identity_t<W>& no) {
    if constexpr (std::same_as<Condition, bool>) {
        return condition ? yes : no;
    } else {
        return no ^ ((yes ^ no) & -condition.ones());
    }
}

/// A word whose lowest `count` bits are set. Unlike `(1 << count) - 1`, it is defined for the word's full width.
template <std::unsigned_integral W>
constexpr W low_bits(int count) {
    return count >= std::numeric_limits<W>::digits ? std::numeric_limits<W>::max()
                                                   : static_cast<W>((W{1} << count) - 1);
}

}  // namespace backtrack

template <class W, bool AsIndex>
inline constexpr bool std::ranges::enable_borrowed_range<backtrack::detail::Bits<W, AsIndex>> = true;
