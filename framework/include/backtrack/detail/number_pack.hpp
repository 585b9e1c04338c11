#pragma once

// Whole numbers as bytes, for the state of a round in a checkpoint. Each takes seven bits a byte, the lowest first.

#include <concepts>
#include <cstdint>
#include <ranges>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::detail {

class NumberPacker {
public:
    /// The sign goes into the lowest bit, so that a small negative number is short too.
    template <std::integral T>
    void add(T number) {
        auto rest = static_cast<std::uint64_t>(number);
        if constexpr (std::is_signed_v<T>) {
            rest = number < 0 ? ~(rest << 1) : rest << 1;
        }
        for (; rest >= 0x80; rest >>= 7) {
            bytes += static_cast<char>(rest | 0x80);
        }
        bytes += static_cast<char>(rest);
    }

    template <std::ranges::sized_range Numbers>
    void add(const Numbers& numbers) {
        add(numbers.size());
        for (const auto number : numbers) {
            add(number);
        }
    }

    std::string bytes;
};

/// Throws std::invalid_argument unless what a checkpoint holds `is_sound`.
inline void require_sound(bool is_sound) {
    if (!is_sound) {
        throw std::invalid_argument("the state that a checkpoint holds is not of this search");
    }
}

/// Members throw std::invalid_argument if the bytes run out.
class NumberUnpacker {
public:
    explicit NumberUnpacker(std::string_view bytes) : rest_(bytes) {}

    template <std::integral T>
    T take() {
        std::uint64_t number = 0;
        for (int shift = 0;; shift += 7, rest_.remove_prefix(1)) {
            if (rest_.empty() || shift >= 64) {
                throw std::invalid_argument("the state that a checkpoint holds is cut short");
            }
            number |= std::uint64_t{rest_.front() & 0x7FU} << shift;
            if ((rest_.front() & 0x80) == 0) {
                rest_.remove_prefix(1);
                return static_cast<T>(std::is_signed_v<T> ? (number >> 1) ^ -(number & 1) : number);
            }
        }
    }

    template <std::integral T>
    std::vector<T> take_list() {
        std::vector<T> numbers;
        for (auto left = take<std::size_t>(); left != 0; --left) {
            numbers.push_back(take<T>());
        }
        return numbers;
    }

    bool is_done() const { return rest_.empty(); }

private:
    std::string_view rest_;
};

}  // namespace backtrack::detail
