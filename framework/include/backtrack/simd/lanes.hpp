#pragma once

// The word type that a problem sees under vector search: one word from each of many nodes.
//
// It is built on the compiler's generic vectors, which belong to no instruction set, so a problem's functions can be
// inlined into the kernel of each. Comparisons are plain arithmetic, because g++ fixes the form of a vector comparison
// before it inlines, and would then compare lane by lane.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <limits>

namespace backtrack {

template <std::unsigned_integral T, std::size_t N>
class LaneMask;

namespace detail {
struct LaneAccess;
}

/// `N` unsigned words with the operators of one, except division. An integer converts to all lanes.
template <std::unsigned_integral T, std::size_t N>
class alignas(N * sizeof(T)) Lanes {
public:
    using Lane = T;
    using Mask = LaneMask<T, N>;

    Lanes() : raw_{} {}

    // g++ builds `Raw{} + value` one lane at a time, but turns this into a broadcast.
    template <std::integral Integer>
    Lanes(Integer value) {
        std::array<T, N> words;
        words.fill(static_cast<T>(value));
        std::memcpy(&raw_, words.data(), sizeof raw_);
    }

    // Not defaulted: a trivial type would be passed in registers that differ between instruction sets.
    Lanes(const Lanes& other) : raw_(other.raw_) {}  // NOLINT(modernize-use-equals-default)
    Lanes& operator=(const Lanes&) = default;

    Lanes& operator&=(const Lanes& other) { return set(raw_ & other.raw_); }
    Lanes& operator|=(const Lanes& other) { return set(raw_ | other.raw_); }
    Lanes& operator^=(const Lanes& other) { return set(raw_ ^ other.raw_); }
    Lanes& operator+=(const Lanes& other) { return set(raw_ + other.raw_); }
    Lanes& operator-=(const Lanes& other) { return set(raw_ - other.raw_); }
    Lanes& operator*=(const Lanes& other) { return set(raw_ * other.raw_); }

    // Idle lanes hold anything, so their shift counts are brought into range.
    Lanes& operator<<=(const Lanes& count) { return set(raw_ << (count.raw_ & top_bit)); }
    Lanes& operator>>=(const Lanes& count) { return set(raw_ >> (count.raw_ & top_bit)); }
    Lanes& operator<<=(std::integral auto count) { return set(raw_ << static_cast<int>(count)); }
    Lanes& operator>>=(std::integral auto count) { return set(raw_ >> static_cast<int>(count)); }

    friend Lanes operator&(const Lanes& left, const Lanes& right) { return Lanes(left) &= right; }
    friend Lanes operator|(const Lanes& left, const Lanes& right) { return Lanes(left) |= right; }
    friend Lanes operator^(const Lanes& left, const Lanes& right) { return Lanes(left) ^= right; }
    friend Lanes operator+(const Lanes& left, const Lanes& right) { return Lanes(left) += right; }
    friend Lanes operator-(const Lanes& left, const Lanes& right) { return Lanes(left) -= right; }
    friend Lanes operator*(const Lanes& left, const Lanes& right) { return Lanes(left) *= right; }
    friend Lanes operator<<(const Lanes& word, const Lanes& count) { return Lanes(word) <<= count; }
    friend Lanes operator>>(const Lanes& word, const Lanes& count) { return Lanes(word) >>= count; }
    Lanes operator<<(std::integral auto count) const { return Lanes(*this) <<= count; }
    Lanes operator>>(std::integral auto count) const { return Lanes(*this) >>= count; }
    Lanes operator~() const { return *this ^ std::numeric_limits<T>::max(); }
    Lanes operator-() const { return Lanes() -= *this; }

    friend Mask operator==(const Lanes& left, const Lanes& right) { return Mask::where_zero(left ^ right); }
    friend Mask operator!=(const Lanes& left, const Lanes& right) { return !(left == right); }
    friend Mask operator>=(const Lanes& left, const Lanes& right) {
        const Lanes borrows = (~left & right) | (~(left ^ right) & (left - right));
        return Mask::where_zero(borrows >> top_bit);
    }
    friend Mask operator<=(const Lanes& left, const Lanes& right) { return right >= left; }
    friend Mask operator<(const Lanes& left, const Lanes& right) { return !(left >= right); }
    friend Mask operator>(const Lanes& left, const Lanes& right) { return !(right >= left); }

    T operator[](std::size_t lane) const { return raw_[lane]; }

private:
    friend struct detail::LaneAccess;

    // NOLINTNEXTLINE(modernize-use-using): g++ drops the attribute from an alias of a dependent type
    typedef T Raw __attribute__((vector_size(N * sizeof(T))));

    static constexpr T top_bit = std::numeric_limits<T>::digits - 1;

    Lanes& set(const Raw& raw) {
        raw_ = raw;
        return *this;
    }

    Raw raw_;
};

/// A truth value for each lane, with `&&`, `||` and `!`. It does not convert to bool: use `choose`, not `if`.
/// Its named members serve the kernel, and are not public.
template <std::unsigned_integral T, std::size_t N>
class LaneMask {
public:
    LaneMask(std::same_as<bool> auto value) : zero_if_true_(!value) {}

    static LaneMask where_zero(const Lanes<T, N>& word) {
        LaneMask mask(true);
        mask.zero_if_true_ = word;
        return mask;
    }

    /// 1 where true, 0 where false.
    Lanes<T, N> ones() const { return (~zero_if_true_ & (zero_if_true_ - 1)) >> (std::numeric_limits<T>::digits - 1); }

    /// 0 where true, anything else where false.
    const Lanes<T, N>& zeros() const { return zero_if_true_; }

    LaneMask operator!() const { return where_zero(ones()); }
    friend LaneMask operator&&(const LaneMask& left, const LaneMask& right) {
        return where_zero(left.zero_if_true_ | right.zero_if_true_);
    }
    friend LaneMask operator||(const LaneMask& left, const LaneMask& right) { return !(!left && !right); }

private:
    Lanes<T, N> zero_if_true_;
};

namespace detail {

struct LaneAccess {
    template <class L>
    static auto& raw(L& word) {
        return word.raw_;
    }
};

}  // namespace detail

}  // namespace backtrack
