#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "backtrack/problems/sudoku/puzzle.hpp"

namespace backtrack::sudoku {

/// A set of digits: 1 is the lowest bit.
using DigitSet = std::uint32_t;

constexpr DigitSet set_of(int digit) { return DigitSet{1} << (digit - 1); }

/// A digit in a cell.
struct Placement {
    int cell;
    int digit;

    bool operator==(const Placement&) const = default;
};

/// Which cells belong together in a grid of one size.
struct Geometry {
    std::array<int, 2> box;  ///< its height and its width
    int side;
    std::vector<std::vector<int>> units;       ///< the cells of each row, then of each column, then of each box
    std::vector<std::array<int, 3>> units_of;  ///< each cell's row, column and box, as indices of `units`
    std::vector<std::vector<int>> peers;       ///< the other cells in those

    /// That of a valid puzzle. It lasts as long as the program.
    static const Geometry& of(const Puzzle& puzzle);
};

/// A grid with pencil marks, whose changes can be taken back.
class Grid {
public:
    /// A cell as it was before a change.
    struct Change {
        int cell;
        DigitSet marks;

        bool operator==(const Change&) const = default;
    };

    /// The puzzle must be valid. A given that conflicts with an earlier one is left out.
    explicit Grid(const Puzzle& puzzle);

    const Geometry& geometry() const { return *geometry_; }
    int cells() const { return static_cast<int>(marks_.size()); }
    bool is_full() const { return empty_cells_ == 0; }
    bool is_empty(int cell) const { return (marks_[cell] & filled) == 0; }

    /// What `cell` may hold. A filled cell has just its digit.
    DigitSet candidates(int cell) const { return marks_[cell] & ~filled; }
    bool allows(int cell, int digit) const { return (marks_[cell] & set_of(digit)) != 0; }

    Digits digits() const;

    /// Fills an empty cell with one of its candidates, and strikes that from its peers.
    void place(Placement placement);

    /// Takes `digits` from the candidates of a cell, if it is empty.
    void strike(int cell, DigitSet digits) {
        if (is_empty(cell) && (marks_[cell] & digits) != 0) {
            change(cell, marks_[cell] & ~digits);
        }
    }

    /// Every change since the grid was blank, oldest first.
    std::span<const Change> history() const { return history_; }

    /// Takes back all but the first `changes`.
    void roll_back(std::size_t changes);

    bool operator==(const Grid&) const = default;

private:
    static constexpr DigitSet filled = DigitSet{1} << 31;

    void change(int cell, DigitSet marks) {
        history_.push_back({cell, marks_[cell]});
        marks_[cell] = marks;
    }

    const Geometry* geometry_;
    std::vector<DigitSet> marks_;
    std::vector<Change> history_;
    int empty_cells_;
};

}  // namespace backtrack::sudoku
