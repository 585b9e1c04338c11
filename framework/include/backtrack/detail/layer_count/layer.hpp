#pragma once

// The states of one depth, each with the number of paths that reach it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/frontier/trail.hpp"
#include "backtrack/detail/tables/memory.hpp"

namespace backtrack::detail {

/// The lowest 128 bits of a number of paths. It asks for less alignment than a built-in integer of that size.
struct Paths {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    __uint128_t value() const { return __uint128_t{high} << 64 | low; }
    static Paths of(__uint128_t value) {
        return {static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(value >> 64)};
    }

    /// True if the sum has a carry.
    bool add(const Paths& other) {
        __uint128_t sum = 0;
        const bool carry = __builtin_add_overflow(value(), other.value(), &sum);
        *this = of(sum);
        return carry;
    }
};

/// The further bits of a layer's numbers of paths. Most layers have none.
class UpperWords {
public:
    bool is_empty() const { return width_ == 0; }
    std::size_t bytes() const { return words_.size() * sizeof(std::uint64_t); }

    /// Those of one entry, lowest first. Any that are left out are 0.
    std::span<const std::uint64_t> of(std::size_t entry) const {
        return (entry + 1) * width_ <= words_.size() ? std::span(words_).subspan(entry * width_, width_)
                                                     : std::span<const std::uint64_t>();
    }

    void add(std::size_t entry, std::span<const std::uint64_t> words, bool carry);
    BigCount with(std::size_t entry, const Paths& paths) const;

    void clear() {
        words_.clear();
        width_ = 0;
    }

private:
    void widen(std::size_t width);

    std::vector<std::uint64_t> words_;
    std::size_t width_ = 0;
};

/// A layer, or with several threads the part of it that has some of the keys. Its entries are in the order that they
/// came, so that siblings, whose children are often equal, are expanded together.
template <class Key, class State>
class Layer {
public:
    struct Entry {
        Key key;
        State state;
        Paths paths;
    };

    Layer() = default;
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;
    ~Layer() { clear(); }

    Entry* data() const { return std::launder(reinterpret_cast<Entry*>(room_.begin())); }
    std::span<Entry> entries() const { return {data(), size}; }

    /// What its states own is judged by one of them.
    std::size_t bytes() const {
        const std::size_t owned = size == 0 ? 0 : heap_bytes(data()[size / 2].key) + heap_bytes(data()[size / 2].state);
        return std::max(size, most_) * sizeof(Entry) + size * owned + upper.bytes() + origins.size() * sizeof(Origin);
    }

    /// Memory that is never touched costs nothing, so it grows in large steps.
    [[gnu::noinline]] void reserve(std::size_t entries) {
        if (entries > room_.size()) {
            ZeroedArray<Room> larger(entries * (entries * sizeof(Entry) < (16U << 20) ? 8 : 2));
            std::uninitialized_move_n(data(), size, reinterpret_cast<Entry*>(larger.begin()));
            std::destroy_n(data(), size);
            room_ = std::move(larger);
            most_ = 0;
        }
    }

    void clear() {
        most_ = std::max(most_, size);
        std::destroy_n(data(), std::exchange(size, 0));
        upper.clear();
        origins.clear();
    }

    std::size_t size = 0;
    UpperWords upper;
    std::vector<Origin> origins;  ///< if the count is saved; a parent is known by its place in its whole layer

private:
    struct alignas(Entry) Room {
        std::byte bytes[sizeof(Entry)];
    };

    ZeroedArray<Room> room_{1};
    std::size_t most_ = 0;  ///< entries that `room_` has held
};

}  // namespace backtrack::detail
