#include "backtrack/problems/sudoku/techniques.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "backtrack/bits.hpp"

namespace backtrack::sudoku {

namespace {

// Kinds of unit, in the order of `Geometry::units_of`.
constexpr int rows = 0;
constexpr int columns = 1;
constexpr int boxes = 2;

/// The digits that have at least one, two and three places in a unit.
struct Census {
    DigitSet once = 0;
    DigitSet twice = 0;
    DigitSet thrice = 0;

    void add(DigitSet digits) {
        thrice |= twice & digits;
        twice |= once & digits;
        once |= digits;
    }
};

Census census_of(const Grid& grid, const std::vector<int>& unit) {
    Census census;
    for (const int cell : unit) {
        census.add(grid.candidates(cell));
    }
    return census;
}

int lowest_digit(DigitSet digits) { return std::countr_zero(digits) + 1; }
bool is_single(DigitSet digits) { return (digits & (digits - 1)) == 0; }

/// A band of rows or a stack of columns, as the segments in which its lines meet its boxes.
class Chute {
public:
    Chute(const Geometry& geometry, int kind, int index)
        : geometry_(geometry),
          lines_(geometry.box[kind]),
          first_line_(kind * geometry.side + index * lines_),
          length_(geometry.box[1 - kind]) {}

    std::span<const int> segment(int line, int box) const {
        return std::span(geometry_.units[first_line_ + line]).subspan(box * length_, length_);
    }

    /// For each segment, the digits that its line or its box has no other place for.
    using Needs = std::array<std::array<DigitSet, Puzzle::max_box>, Puzzle::max_box>;

    Needs needs(const Grid& grid) const {
        Needs held{};
        std::array<Census, Puzzle::max_box> in_line{};
        std::array<Census, Puzzle::max_box> in_box{};
        for_each_segment([&](int line, int box) {
            for (const int cell : segment(line, box)) {
                held[line][box] |= grid.candidates(cell);
            }
            in_line[line].add(held[line][box]);
            in_box[box].add(held[line][box]);
        });
        for_each_segment([&](int line, int box) { held[line][box] &= ~(in_line[line].twice & in_box[box].twice); });
        return held;
    }

    /// The digits that other segments of the same line or box need.
    DigitSet locked_out(const Needs& needs, int line, int box) const {
        DigitSet digits = 0;
        for (int other = 0; other < lines_; ++other) {
            digits |= (other != box ? needs[line][other] : 0) | (other != line ? needs[other][box] : 0);
        }
        return digits;
    }

    template <class Visit>
    void for_each_segment(const Visit& visit) const {
        for (int line = 0; line < lines_; ++line) {
            for (int box = 0; box < lines_; ++box) {
                visit(line, box);
            }
        }
    }

private:
    const Geometry& geometry_;
    int lines_;  ///< it has as many boxes
    int first_line_;
    std::size_t length_;  ///< of a segment
};

/// Follows a grid's history, and looks again only where something has changed. The cheapest technique goes first.
class Deducer {
public:
    Deducer(Grid& grid, std::size_t settled) : grid_(grid), geometry_(grid.geometry()), seen_(settled) {}

    bool run() {
        while (possible_ && (follow_change() || search_unit() || search_chute())) {
        }
        return possible_;
    }

private:
    bool follow_change() {
        if (seen_ == grid_.history().size()) {
            return false;
        }
        const int cell = grid_.history()[seen_++].cell;
        for (const int kind : {rows, columns, boxes}) {
            changed_units_[kind] |= 1U << (geometry_.units_of[cell][kind] - kind * geometry_.side);
        }
        const DigitSet candidates = grid_.candidates(cell);
        possible_ = candidates != 0;
        if (possible_ && grid_.is_empty(cell) && is_single(candidates)) {
            grid_.place({cell, lowest_digit(candidates)});
        }
        return true;
    }

    bool search_unit() {
        for (const int kind : {rows, columns, boxes}) {
            if (changed_units_[kind] != 0) {
                const int index = take_lowest(changed_units_[kind]);
                if (kind != boxes) {
                    changed_chutes_[kind] |= 1U << (index / geometry_.box[kind]);
                }
                fill_hidden_singles(geometry_.units[kind * geometry_.side + index]);
                return true;
            }
        }
        return false;
    }

    void fill_hidden_singles(const std::vector<int>& unit) {
        const Census census = census_of(grid_, unit);
        possible_ = census.once == low_bits<DigitSet>(geometry_.side);
        for (const int cell : unit) {
            if (const DigitSet hidden = grid_.candidates(cell) & ~census.twice; hidden != 0 && grid_.is_empty(cell)) {
                grid_.place({cell, lowest_digit(hidden)});
            }
        }
    }

    bool search_chute() {
        for (const int kind : {rows, columns}) {
            if (changed_chutes_[kind] != 0) {
                strike_locked_candidates({geometry_, kind, take_lowest(changed_chutes_[kind])});
                return true;
            }
        }
        return false;
    }

    void strike_locked_candidates(const Chute& chute) {
        const Chute::Needs needs = chute.needs(grid_);
        chute.for_each_segment([&](int line, int box) {
            const DigitSet digits = chute.locked_out(needs, line, box);
            for (const int cell : chute.segment(line, box)) {
                grid_.strike(cell, digits);
            }
        });
    }

    static int take_lowest(std::uint32_t& bits) { return std::countr_zero(std::exchange(bits, bits & (bits - 1))); }

    Grid& grid_;
    const Geometry& geometry_;
    std::size_t seen_;
    std::array<std::uint32_t, 3> changed_units_{};
    std::array<std::uint32_t, 2> changed_chutes_{};
    bool possible_ = true;
};

}  // namespace

bool spoils_naked_single(const Grid& grid, Placement placement) {
    return std::ranges::any_of(grid.geometry().peers[placement.cell],
                               [&](int peer) { return grid.candidates(peer) == set_of(placement.digit); });
}

bool spoils_hidden_single(const Grid& grid, Placement placement) {
    const Geometry& geometry = grid.geometry();
    const DigitSet others = grid.candidates(placement.cell) & ~set_of(placement.digit);
    return others != 0 && std::ranges::any_of(geometry.units_of[placement.cell], [&](int unit) {
               return (others & ~census_of(grid, geometry.units[unit]).twice) != 0;
           });
}

bool spoils_locked_candidate(const Grid& grid, Placement placement) {
    const Geometry& geometry = grid.geometry();
    const std::array position{placement.cell / geometry.side, placement.cell % geometry.side};
    return std::ranges::any_of(std::array{rows, columns}, [&](int kind) {
        const Chute chute(geometry, kind, position[kind] / geometry.box[kind]);
        const int line = position[kind] % geometry.box[kind];
        const int box = position[1 - kind] / geometry.box[1 - kind];
        return (chute.locked_out(chute.needs(grid), line, box) & set_of(placement.digit)) != 0;
    });
}

int rivals(const Grid& grid, Placement placement) {
    return static_cast<int>(std::ranges::count_if(grid.geometry().peers[placement.cell],
                                                  [&](int peer) { return grid.allows(peer, placement.digit); }));
}

bool deduce(Grid& grid, std::size_t settled) { return Deducer(grid, settled).run(); }

std::optional<std::array<Placement, 2>> two_places(const Grid& grid) {
    for (const std::vector<int>& unit : grid.geometry().units) {
        const Census census = census_of(grid, unit);
        if (census.twice != census.thrice) {
            const int digit = lowest_digit(census.twice & ~census.thrice);
            const auto allows = [&](int cell) { return grid.allows(cell, digit); };
            const auto first = std::ranges::find_if(unit, allows);
            return {{{{*first, digit}, {*std::find_if(first + 1, unit.end(), allows), digit}}}};
        }
    }
    return std::nullopt;
}

}  // namespace backtrack::sudoku
