#pragma once

// Memory for tables and frontiers: how much a value takes, how much they may have, and where they get it.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <utility>

#include "backtrack/detail/parallel/machine.hpp"
#include "backtrack/key.hpp"

namespace backtrack::detail {

/// The heap memory that a value owns. It is known for the standard sequences and for tuples, and for a type with a
/// member `heap_bytes()`. For any other type that may own some, it is a guess.
template <class T>
std::size_t heap_bytes([[maybe_unused]] const T& value) {
    constexpr std::size_t per_allocation = 16;
    std::size_t bytes = 0;
    if constexpr (requires { value.heap_bytes(); }) {
        bytes = value.heap_bytes();
    } else if constexpr (std::is_trivially_destructible_v<T>) {
        bytes = 0;
    } else if constexpr (std::ranges::forward_range<const T>) {
        using Element = std::ranges::range_value_t<const T>;
        if constexpr (requires { value.capacity(); }) {
            bytes = per_allocation + std::ranges::size(value) * sizeof(Element);
        } else if constexpr (!IsTuple<T>) {
            bytes = static_cast<std::size_t>(std::ranges::distance(value)) * (3 * per_allocation + sizeof(Element));
        }
        if constexpr (!std::is_trivially_destructible_v<Element>) {
            for (const auto& each : value) {
                bytes += heap_bytes(each);
            }
        }
    } else if constexpr (IsTuple<T>) {
        std::apply([&](const auto&... each) { ((bytes += heap_bytes(each)), ...); }, value);
    } else {
        bytes = 8 * sizeof(T);
    }
    return bytes;
}

/// A search's memory limit. The default takes some files to find out, which a small search is spared.
class MemoryLimit {
public:
    explicit MemoryLimit(std::optional<std::uint64_t> bytes) : bytes_(bytes.value_or(unknown)) {}

    /// The lesser of `wanted` and the limit. Any thread may ask.
    std::uint64_t clamp(std::uint64_t wanted) const {
        if (wanted > surely_allowed && bytes_.load(std::memory_order_relaxed) == unknown) {
            bytes_.store(default_memory_limit(), std::memory_order_relaxed);
        }
        return std::min(wanted, bytes_.load(std::memory_order_relaxed));
    }

private:
    static constexpr std::uint64_t unknown = UINT64_MAX;
    static constexpr std::uint64_t surely_allowed = 8 << 20;

    mutable std::atomic<std::uint64_t> bytes_;
};

/// Memory that is filled with zeros, and aligned for any key. A large block comes straight from the system, so that
/// freeing it gives it back, and on huge pages, since a table is read all over.
struct ZeroedMemory {
    static constexpr std::size_t alignment = 64;
    static constexpr std::size_t least_mapped = 1 << 20;
    static constexpr std::size_t huge_page = 2 << 20;

    /// Null if there is none to be had.
    [[gnu::cold]] static std::byte* allocate(std::size_t bytes);
    [[gnu::cold]] static void free(std::byte* block, std::size_t bytes);

private:
    /// What lies past `bytes` is never touched, and so takes no memory.
    static std::size_t mapped_size(std::size_t bytes) { return (bytes + huge_page - 1) / huge_page * huge_page; }
};

/// An array of zeros of a trivial type, in `ZeroedMemory`. Throws std::bad_alloc if there is none.
template <class T>
class ZeroedArray {
public:
    explicit ZeroedArray(std::size_t size)
        : data_(reinterpret_cast<T*>(ZeroedMemory::allocate(size * sizeof(T)))), size_(size) {
        if (data_ == nullptr) {
            throw std::bad_alloc();
        }
    }
    ZeroedArray(ZeroedArray&& other) noexcept
        : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
    ZeroedArray& operator=(ZeroedArray&& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        return *this;
    }
    ~ZeroedArray() { ZeroedMemory::free(reinterpret_cast<std::byte*>(data_), size_ * sizeof(T)); }

    std::size_t size() const { return size_; }
    T& operator[](std::size_t index) const { return data_[index]; }
    T* begin() const { return data_; }
    T* end() const { return data_ + size_; }

private:
    T* data_;
    std::size_t size_;
};

}  // namespace backtrack::detail
