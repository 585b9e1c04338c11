#include "backtrack/problems/queens/first_by_scatter.hpp"

#include <algorithm>
#include <ranges>

namespace backtrack::queens {

bool has_dead_line(const Puzzle& given, const Puzzle& begun) {
    const auto places = std::views::iota(0, given.size());
    const auto is_dead_row = [&](int row) {
        return std::ranges::none_of(places, [&](int column) { return given.is_open({row, column}); });
    };
    const auto is_dead_column = [&](int column) {
        return std::ranges::none_of(places, [&](int row) { return given.is_open({row, column}); });
    };
    return std::ranges::any_of(begun.free_rows(), is_dead_row) ||
           std::ranges::any_of(begun.free_columns(), is_dead_column);
}

}  // namespace backtrack::queens
