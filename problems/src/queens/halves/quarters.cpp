#include "quarters.hpp"

#include "backtrack/backtrack.hpp"

namespace backtrack::queens::detail {

namespace {

/// Gives each column in turn a row.
struct Quarter {
    int rows;
    std::uint32_t columns;

    struct State {
        std::uint32_t columns, rows, right, left, squares;
    };

    State root() const { return {columns, low_bits<std::uint32_t>(rows), 0, 0, 0}; }
    static bool is_solution(const State& s) { return s.columns == 0; }
    static auto moves(const State& s) { return bit_indices(s.rows); }

    static std::uint32_t right_of(const State& s, int row) { return (s.columns & -s.columns) << row; }
    static std::uint32_t left_of(const State& s, int row) {
        return (s.columns & -s.columns) << (quarter_rows - 1 - row);
    }

    static State child(const State& s, int row) {
        return {s.columns & (s.columns - 1), s.rows ^ 1U << row, s.right | right_of(s, row), s.left | left_of(s, row),
                s.squares | 1U << (quarter_rows * std::popcount(s.squares) + row)};
    }
};

QuarterTable tabulate(int rows, int columns) {
    QuarterTable table;
    const auto is_safe = [](const Quarter::State& s, int row) {
        return ((s.right & Quarter::right_of(s, row)) | (s.left & Quarter::left_of(s, row))) == 0;
    };
    const auto add = [&](std::uint32_t set) {
        table.starts.push_back(static_cast<std::uint32_t>(table.right.size()));
        const auto keep = [&](int& /*unused*/, const auto& placement) {
            table.right.push_back(placement.state.right);
            table.left.push_back(placement.state.left);
            table.squares.push_back(placement.state.squares);
        };
        (void)search(Quarter{rows, set}).where(is_safe).fold(0, keep, [](int&, int&&) {});
    };
    if (rows <= 1) {
        add(rows);
    } else {
        for (auto others = low_bits<std::uint32_t>(rows - 1); others >> (columns - 1) == 0;
             others = next_combination(others)) {
            add(others << 1 | 1);
        }
    }
    table.starts.push_back(static_cast<std::uint32_t>(table.right.size()));
    for (auto* words : {&table.right, &table.left, &table.squares}) {
        words->resize(words->size() + vector_slack);
        words->shrink_to_fit();
    }
    return table;
}

}  // namespace

const QuarterTable& Quarters::of(int rows) const {
    std::call_once(made_.at(rows), [&] { tables_[rows] = tabulate(rows, columns_); });
    return tables_[rows];
}

}  // namespace backtrack::queens::detail
