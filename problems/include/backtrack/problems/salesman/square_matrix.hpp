#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

namespace backtrack::salesman {

/// A value for each ordered pair of places: `matrix[from][to]`.
template <std::regular T>
class SquareMatrix {
public:
    explicit SquareMatrix(int size = 0, const T& value = {}) : size_(size), values_(size_ * size_, value) {}

    int size() const { return static_cast<int>(size_); }

    std::span<T> operator[](int row) { return {values_.data() + row * size_, size_}; }
    std::span<const T> operator[](int row) const { return {values_.data() + row * size_, size_}; }

    bool operator==(const SquareMatrix&) const = default;

private:
    std::size_t size_;
    std::vector<T> values_;
};

}  // namespace backtrack::salesman
