#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <vector>

namespace backtrack::detail {

/// Blocks of uninitialised memory, which are freed together.
class RawBlocks {
public:
    explicit RawBlocks(std::size_t alignment) : alignment_(std::align_val_t{alignment}) {}
    RawBlocks(const RawBlocks&) = delete;
    RawBlocks& operator=(const RawBlocks&) = delete;
    ~RawBlocks();

    std::size_t size() const { return blocks_.size(); }
    void* operator[](std::size_t index) const { return blocks_[index]; }
    void add(std::size_t bytes);

private:
    std::align_val_t alignment_;
    std::vector<void*> blocks_;
};

/// A stack whose elements never move. It instantiates a fifth of the functions that a std::deque or a std::vector does,
/// and every search needs several. It keeps its memory when it shrinks.
template <class T>
class StableStack {
public:
    StableStack() = default;
    StableStack(const StableStack&) = delete;
    StableStack& operator=(const StableStack&) = delete;
    ~StableStack() { clear(); }

    std::size_t size() const { return size_; }
    T& operator[](std::size_t index) { return *std::launder(place(index)); }
    const T& operator[](std::size_t index) const { return *std::launder(place(index)); }
    T& back() { return (*this)[size_ - 1]; }
    const T& back() const { return (*this)[size_ - 1]; }

    /// Adds `T(arguments...)`. They may refer to elements.
    template <class... Arguments>
    T& push(Arguments&&... arguments) {
        if (size_ == blocks_.size() * per_block) {
            blocks_.add(per_block * sizeof(T));
        }
        T* const made = ::new (static_cast<void*>(place(size_))) T(static_cast<Arguments&&>(arguments)...);
        ++size_;
        return *made;
    }

    void pop() { (*this)[--size_].~T(); }

    void clear() {
        while (!std::is_trivially_destructible_v<T> && size_ != 0) {
            pop();
        }
        size_ = 0;
    }

private:
    static constexpr std::size_t per_block = sizeof(T) < 512 ? 512 / sizeof(T) : 1;

    T* place(std::size_t index) const { return static_cast<T*>(blocks_[index / per_block]) + index % per_block; }

    RawBlocks blocks_{alignof(T)};
    std::size_t size_ = 0;
};

}  // namespace backtrack::detail
