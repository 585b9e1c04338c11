#include "backtrack/problems/sudoku/grid.hpp"

#include <algorithm>
#include <bit>

#include "backtrack/bits.hpp"

namespace backtrack::sudoku {

namespace {

Geometry make_geometry(int box) {
    const int side = box * box;
    Geometry made{box, side, std::vector<std::vector<int>>(std::size_t{3} * side), {}, {}};
    for (int cell = 0; cell < side * side; ++cell) {
        const int row = cell / side;
        const int column = cell % side;
        made.units_of.push_back({row, side + column, 2 * side + row / box * box + column / box});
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

template <int Box>
const Geometry& made_once() {
    static const Geometry geometry = make_geometry(Box);
    return geometry;
}

}  // namespace

const Geometry& Geometry::of(int box) {
    constexpr std::array makers{made_once<2>, made_once<3>, made_once<4>, made_once<5>};
    return makers.at(box - Puzzle::min_box)();
}

Grid::Grid(const Puzzle& puzzle)
    : geometry_(&Geometry::of(puzzle.box)),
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
