#pragma once

// Sets of up to 64 things, as the bits of a word.

#include <bit>
#include <cstddef>
#include <cstdint>

#include "backtrack/cp/variable.hpp"

namespace backtrack::cp::detail {

using Word = std::uint64_t;

inline constexpr Word all_bits = ~Word{0};

constexpr Word bit(std::uint64_t place) { return Word{1} << place; }
constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

/// Both need a word other than 0.
inline int lowest(Word word) { return __builtin_ctzll(word); }
inline int highest(Word word) { return 63 - __builtin_clzll(word); }

/// Without a call, where the compiler may not assume an instruction for it.
inline int bit_count(Word word) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("popcnt")) [[likely]] {
        asm volatile("popcnt %0, %0" : "+r"(word) : : "cc");
        return static_cast<int>(word);
    }
#endif
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    return static_cast<int>((((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
}

inline bool is_single(Word word) { return (word & (word - 1)) == 0; }

/// Each bit moved up by `places`, which may be any number.
inline Word moved_up(Word word, Value places) {
    if (places >= 0) {
        return places < 64 ? word << places : 0;
    }
    return places > -64 ? word >> -places : 0;
}

/// The bits from `first` to `last`, which may be any numbers.
inline Word bits_between(Value first, Value last) {
    return (first <= 0 ? all_bits : moved_up(all_bits, first)) &
           (last >= 63 ? all_bits : moved_up(all_bits, last - 63));
}

inline Word reversed(Word word) {
    word = __builtin_bswap64(word);
    word = (word >> 4 & 0x0f0f0f0f0f0f0f0f) | (word & 0x0f0f0f0f0f0f0f0f) << 4;
    word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
    return (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
}

/// The places of a word's bits, rising, for a range-based `for`.
class EachBit {
public:
    explicit EachBit(Word word) : word_(word) {}

    EachBit begin() const { return *this; }
    std::nullptr_t end() const { return nullptr; }
    bool operator!=(std::nullptr_t) const { return word_ != 0; }
    void operator++() { word_ &= word_ - 1; }
    std::size_t operator*() const { return static_cast<unsigned>(lowest(word_)); }

private:
    Word word_;
};

/// The greatest number from 0 up for which `is_within` is true, or -1. It must be false from there on.
template <class IsWithin>
Value last_within(Value most, const IsWithin& is_within) {
    Value found = -1;
    for (Value step = Value{1} << highest(static_cast<Word>(most + 1)); step != 0; step /= 2) {
        found += found + step <= most && is_within(found + step) ? step : 0;
    }
    return found;
}

}  // namespace backtrack::cp::detail
