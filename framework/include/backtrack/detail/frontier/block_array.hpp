#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

namespace backtrack::detail {

/// An array that grows a block at a time. Its elements never move, and growing takes no memory twice over.
template <class T>
class BlockArray {
public:
    std::size_t size() const { return size_; }
    std::size_t bytes() const { return blocks_.size() * block_size * sizeof(T); }

    T& operator[](std::size_t index) { return blocks_[index / block_size][index % block_size]; }
    const T& operator[](std::size_t index) const { return blocks_[index / block_size][index % block_size]; }

    T& push_back(T&& value) {
        if (size_ / block_size == blocks_.size()) [[unlikely]] {
            add_block();
        }
        T& added = blocks_[size_ / block_size].emplace_back(std::move(value));
        ++size_;
        return added;
    }

    /// Keeps the first `count` elements, and all the memory.
    [[gnu::noinline]] void truncate(std::size_t count) {
        for (std::size_t block = count / block_size; block * block_size < size_; ++block) {
            const auto kept = static_cast<std::ptrdiff_t>(block == count / block_size ? count % block_size : 0);
            blocks_[block].erase(blocks_[block].begin() + kept, blocks_[block].end());
        }
        size_ = count;
    }

private:
    static constexpr std::size_t block_size = std::bit_floor(std::max<std::size_t>(16384 / sizeof(T), 1));

    [[gnu::cold, gnu::noinline]] void add_block() { blocks_.emplace_back().reserve(block_size); }

    std::vector<std::vector<T>> blocks_;
    std::size_t size_ = 0;
};

}  // namespace backtrack::detail
