#pragma once

// Memory that a store reuses from node to node.

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace backtrack::cp::detail {

/// Arrays for one run of one propagator.
class Scratch {
public:
    /// It holds anything at first, and lasts until the same `slot` is asked for again.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    std::span<T> array(std::size_t slot, std::size_t size) {
        std::vector<std::byte>& bytes = slots_[slot];
        if (bytes.size() < size * sizeof(T)) [[unlikely]] {
            bytes.resize(size * sizeof(T));
        }
        return {reinterpret_cast<T*>(bytes.data()), size};
    }

private:
    std::array<std::vector<std::byte>, 4> slots_;
};

}  // namespace backtrack::cp::detail
