#include "backtrack/problems/queens/arrays.hpp"

#include <algorithm>
#include <cstddef>

namespace backtrack::queens {

Arrays::State Arrays::root() const {
    const auto size = static_cast<std::size_t>(n_);
    State s{0, 0, std::vector<int>(size), std::vector<int>(2 * size), std::vector<int>(2 * size), puzzle_->columns()};
    for (int row = 0; row < n_; ++row) {
        if (is_given(row)) {
            put(s, {row, puzzle_->columns()[row]});
        }
    }
    while (is_given(s.row)) {
        ++s.row;
    }
    return s;
}

bool Arrays::has_dead_row(const State& s) const {
    return std::ranges::any_of(std::views::iota(s.row, n_), [&](int row) {
        return !is_given(row) && std::ranges::all_of(std::views::iota(0, n_), [&](int column) {
            return column_taken(s, column) || diagonal_taken(s, {row, column}) || is_blocked({row, column});
        });
    });
}

}  // namespace backtrack::queens
