#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <stdexcept>
#include <string>

namespace backtrack {

/// A number of solutions, exact below 2^128 - 1. Arithmetic never wraps: a result that does not fit stays at
/// that ceiling, and says so with `overflowed()`.
class Count {
public:
    constexpr Count() = default;

    /// Throws std::domain_error if `value` is negative.
    template <std::integral Integer>
    constexpr Count(Integer value) : value_(static_cast<Wide>(value)) {
        if constexpr (std::is_signed_v<Integer>) {
            if (value < 0) {
                throw std::domain_error("a count or weight cannot be negative");
            }
        }
    }

    constexpr bool overflowed() const { return value_ == ceiling; }

    constexpr Count& operator+=(Count other) {
        if (__builtin_add_overflow(value_, other.value_, &value_)) {
            value_ = ceiling;
        }
        return *this;
    }
    constexpr Count& operator*=(Count other) {
        if (__builtin_mul_overflow(value_, other.value_, &value_)) {
            value_ = ceiling;
        }
        return *this;
    }

    /// Division rounds down, and leaves a count that has overflowed as it is. Both throw std::domain_error for 0.
    constexpr Count& operator/=(Count divisor) {
        value_ = overflowed() && divisor != 0 ? ceiling : value_ / divisor.nonzero();
        return *this;
    }
    constexpr Count& operator%=(Count divisor) {
        value_ = overflowed() && divisor != 0 ? ceiling : value_ % divisor.nonzero();
        return *this;
    }

    friend constexpr Count operator/(Count left, Count right) { return left /= right; }
    friend constexpr Count operator%(Count left, Count right) { return left %= right; }
    friend constexpr Count operator+(Count left, Count right) { return left += right; }
    friend constexpr Count operator*(Count left, Count right) { return left *= right; }
    friend constexpr bool operator==(Count, Count) = default;
    friend constexpr std::strong_ordering operator<=>(Count, Count) = default;

    /// Throws std::overflow_error if the count does not fit.
    constexpr explicit operator std::uint64_t() const {
        if (value_ > std::numeric_limits<std::uint64_t>::max()) {
            throw std::overflow_error("the count does not fit in 64 bits");
        }
        return static_cast<std::uint64_t>(value_);
    }
    constexpr explicit operator double() const { return static_cast<double>(value_); }

    /// In decimal.
    [[gnu::noinline]] friend std::string to_string(Count count) {
        std::string digits;
        do {
            digits.insert(digits.begin(), static_cast<char>('0' + static_cast<int>(count.value_ % 10)));
            count.value_ /= 10;
        } while (count.value_ != 0);
        return digits;
    }

    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Count count) {
        return out << to_string(count);
    }

private:
    friend class BigCount;

    using Wide = __uint128_t;
    static constexpr Wide ceiling = ~Wide{0};

    constexpr Wide nonzero() const { return value_ != 0 ? value_ : throw std::domain_error("a count is divided by 0"); }

    Wide value_ = 0;
};

}  // namespace backtrack
