#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/count.hpp"

namespace backtrack {

namespace detail {
template <class>
class CountTable;
template <class>
class MemoHook;
}  // namespace detail

/// A type that a count can be given in: it is made from a `uint64_t`, adds and multiplies. A built-in integer is none,
/// since it would wrap.
template <class T>
concept CountNumber = std::copyable<T> && std::constructible_from<T, std::uint64_t> && !std::is_integral_v<T> &&
                      !std::same_as<T, __uint128_t> && !std::same_as<T, __int128_t> &&
                      requires(T number) { number = number * number + number; };

/// A number of solutions of any size. Below 2^128 it allocates nothing. For more arithmetic than a count needs, ask
/// `Search::count` for a type of your own.
class BigCount {
public:
    BigCount() = default;

    /// Throws std::domain_error if `value` is negative.
    template <std::integral Integer>
    BigCount(Integer value) : low_(Count(value).value_) {}

    /// One that has overflowed is taken for 2^128 - 1.
    explicit BigCount(Count count) : low_(count.value_) {}

    /// Throws std::invalid_argument for anything but decimal digits.
    [[gnu::cold]] explicit BigCount(std::string_view digits) {
        for (const char digit : digits) {
            if (digit < '0' || digit > '9') {
                throw std::invalid_argument("a count is not a number");
            }
            *this = *this * 10 + (digit - '0');
        }
    }

    /// As a `Count`, which has overflowed if this is too large.
    Count saturated() const {
        Count count;
        count.value_ = high_.empty() ? low_ : Count::ceiling;
        return count;
    }

    /// As a number of another type, such as `double` or `boost::multiprecision::cpp_int`.
    template <CountNumber Number>
    Number as() const {
        if constexpr (std::same_as<Number, BigCount>) {
            return *this;
        } else {
            const Number base(std::uint64_t{1} << 32);
            Number number(std::uint64_t{0});
            for (std::size_t half = 2 * word_count(); half-- != 0;) {
                number = number * base + Number(word(half / 2) >> 32 * (half % 2) & UINT32_MAX);
            }
            return number;
        }
    }

    BigCount& operator+=(const BigCount& other) {
        if (const bool carry = __builtin_add_overflow(low_, other.low_, &low_); carry || !other.high_.empty())
            [[unlikely]] {
            add_high(other, carry);
        }
        return *this;
    }
    friend BigCount operator+(BigCount left, const BigCount& right) { return left += right; }

    friend BigCount operator*(const BigCount& left, const BigCount& right) {
        BigCount product;
        const bool small = left.high_.empty() && right.high_.empty();
        return small && !__builtin_mul_overflow(left.low_, right.low_, &product.low_) ? product
                                                                                      : long_product(left, right);
    }

    friend bool operator==(const BigCount&, const BigCount&) = default;

    friend std::strong_ordering operator<=>(const BigCount& left, const BigCount& right) {
        std::size_t place = std::max(left.word_count(), right.word_count()) - 1;
        while (place != 0 && left.word(place) == right.word(place)) {
            --place;
        }
        return left.word(place) <=> right.word(place);
    }

    /// In decimal.
    [[gnu::cold]] friend std::string to_string(BigCount count) {
        constexpr std::uint64_t eighteen_digits = 1'000'000'000'000'000'000;
        std::string digits;
        while (!count.high_.empty()) {
            Wide rest = 0;
            for (std::size_t place = count.word_count(); place-- != 0; rest %= eighteen_digits) {
                rest = rest << 64 | count.word(place);
                count.set_word(place, static_cast<std::uint64_t>(rest / eighteen_digits));
            }
            digits.insert(0, std::to_string(eighteen_digits + static_cast<std::uint64_t>(rest)).substr(1));
        }
        return to_string(count.saturated()) + digits;
    }

    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const BigCount& count) {
        return out << to_string(count);
    }

private:
    template <class>
    friend class detail::CountTable;
    template <class>
    friend class detail::MemoHook;

    using Wide = __uint128_t;

    /// The number as 64-bit words, lowest first. There are always two or more.
    std::size_t word_count() const { return 2 + high_.size(); }
    std::uint64_t word(std::size_t place) const {
        return place < 2 ? static_cast<std::uint64_t>(low_ >> 64 * place) : place < word_count() ? high_[place - 2] : 0;
    }
    void set_word(std::size_t place, std::uint64_t value) {
        if (place < 2) {
            low_ = (low_ & ~(Wide{UINT64_MAX} << 64 * place)) | Wide{value} << 64 * place;
        } else if (value != word(place)) {
            set_high_word(place - 2, value);
        }
    }

    /// Keeps its memory.
    void assign(std::uint64_t value) {
        low_ = value;
        high_.clear();
    }

    void set_high_word(std::size_t place, std::uint64_t value);

    void add_high(const BigCount& other, bool carry);

    static BigCount long_product(const BigCount& left, const BigCount& right);

    Wide low_ = 0;
    std::vector<std::uint64_t> high_;  ///< the words from the third on; the last is not 0
};

[[gnu::noinline]] inline void BigCount::set_high_word(std::size_t place, std::uint64_t value) {
    high_.resize(std::max(high_.size(), place + 1));
    high_[place] = value;
    while (!high_.empty() && high_.back() == 0) {
        high_.pop_back();
    }
}

[[gnu::noinline]] inline void BigCount::add_high(const BigCount& other, bool carry) {
    high_.resize(std::max(high_.size(), other.high_.size()));
    for (std::size_t place = 0; place < high_.size(); ++place) {
        const Wide sum = Wide{high_[place]} + other.word(place + 2) + (carry ? 1 : 0);
        high_[place] = static_cast<std::uint64_t>(sum);
        carry = sum >> 64 != 0;
    }
    if (carry) {
        high_.push_back(1);
    }
}

[[gnu::noinline]] inline BigCount BigCount::long_product(const BigCount& left, const BigCount& right) {
    BigCount product;
    for (std::size_t one = 0; one < left.word_count(); ++one) {
        Wide carry = 0;
        for (std::size_t other = 0; other <= right.word_count(); ++other, carry >>= 64) {
            carry += Wide{left.word(one)} * right.word(other) + product.word(one + other);
            product.set_word(one + other, static_cast<std::uint64_t>(carry));
        }
    }
    return product;
}

}  // namespace backtrack
