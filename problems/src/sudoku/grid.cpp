#include "backtrack/problems/sudoku/grid.hpp"

#include <algorithm>
#include <bit>
#include <mutex>

#include "backtrack/bits.hpp"

namespace backtrack::sudoku {

namespace {

Geometry make_geometry(int height, int width) {
    const int side = height * width;
    Geometry made{{height, width}, side, std::vector<std::vector<int>>(std::size_t{3} * side), {}, {}};
    for (int cell = 0; cell < side * side; ++cell) {
        const int row = cell / side;
        const int column = cell % side;
        made.units_of.push_back({row, side + column, 2 * side + row / height * height + column / width});
        for (const int unit : made.units_of.back()) {
            made.units[unit].push_back(cell);
        }
    }
    for (int cell = 0; cell < side * side; ++cell) {
        std::vector<int>& peers = made.peers.emplace_back();
        for (const int unit : made.units_of[cell]) {
            for (const int other : made.units[unit]) {
                if (other != cell && std::ranges::find(peers, other) == peers.end()) {
                    peers.push_back(other);
                }
            }
        }
    }
    return made;
}

}  // namespace

const Geometry& Geometry::of(const Puzzle& puzzle) {
    constexpr std::size_t sides = Puzzle::max_box + 1;
    static std::array<std::pair<std::once_flag, Geometry>, sides * sides> all;
    auto& entry = all.at(puzzle.rows_of_box() * sides + puzzle.box);
    std::call_once(entry.first, [&] { entry.second = make_geometry(puzzle.rows_of_box(), puzzle.box); });
    return entry.second;
}

Grid::Grid(const Puzzle& puzzle)
    : geometry_(&Geometry::of(puzzle)),
      marks_(puzzle.cells(), low_bits<DigitSet>(puzzle.side())),
      empty_cells_(puzzle.cells()) {
    for (int cell = 0; cell < cells(); ++cell) {
        if (const int digit = puzzle.givens[cell]; digit != 0 && allows(cell, digit)) {
            place({cell, digit});
        }
    }
}

Digits Grid::digits() const {
    Digits digits(marks_.size());
    for (int cell = 0; cell < cells(); ++cell) {
        digits[cell] = is_empty(cell) ? 0 : static_cast<std::uint8_t>(std::bit_width(candidates(cell)));
    }
    return digits;
}

void Grid::place(Placement placement) {
    const DigitSet digit = set_of(placement.digit);
    change(placement.cell, filled | digit);
    --empty_cells_;
    for (const int peer : geometry_->peers[placement.cell]) {
        strike(peer, digit);
    }
}

void Grid::roll_back(std::size_t changes) {
    for (; history_.size() > changes; history_.pop_back()) {
        const auto [cell, marks] = history_.back();
        empty_cells_ += is_empty(cell) ? 0 : 1;
        marks_[cell] = marks;
    }
}

}  // namespace backtrack::sudoku
