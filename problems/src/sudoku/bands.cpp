#include "backtrack/problems/sudoku/bands.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <stdexcept>

#include "backtrack/bits.hpp"
#include "band_board.hpp"
#include "band_rules.hpp"

namespace backtrack::sudoku {

namespace {

using namespace boards;
using Progress = Bands::Progress;

// In a band, a digit pairs the three rows with the three boxes, and so it does with the columns and the boxes of a
// stack. It can be where a line meets a box only if the other two lines and boxes can still be paired. That covers
// locked candidates, both pointing and claiming. A digit that has one place in a row so loses its box and its column.

Board pair_rows_with_boxes(Board places) {
    const Board meetings = (places | places >> 1 | places >> 2) & (each_row * 0111);
    const Board second_box = meetings >> 3 | meetings << 6;
    const Board third_box = meetings >> 6 | meetings << 3;
    const Board kept = meetings & next_row((second_box & next_row(third_box)) | (third_box & next_row(second_box)));
    return places & ((kept << 3) - kept);
}

Board pair_columns_with_boxes(Board places) {
    const Board meetings = places | places >> row_bits | places >> 2 * row_bits;
    const Board second_column = (meetings >> 1 & 0333) | (meetings << 2 & 0444);
    const Board third_column = (meetings >> 2 & 0111) | (meetings << 1 & 0666);
    const Board kept = next_band((second_column & next_band(third_column)) | (third_column & next_band(second_column)));
    return places & (kept | kept << row_bits | kept << 2 * row_bits);
}

/// The cells that are in at least one, two and three of some boards.
struct Overlap {
    Board once{};
    Board twice{};
    Board thrice{};

    explicit Overlap(const Places& boards) {
        for (const Board board : boards) {
            thrice |= twice & board;
            twice |= once & board;
            once |= board;
        }
    }
};

/// A bit for each digit, from 0, whose board `pick` leaves a cell of.
template <class Pick>
unsigned digits_where(const Pick& pick) {
    Board digits{};
    for (int digit = 0; digit < 9; ++digit) {
        digits |= std::bit_cast<Board>(pick(digit) != 0) & (1U << digit);
    }
    return digits[0] | digits[1] | digits[2];
}

/// Deduces until nothing changes. False if that shows the position to be impossible.
bool deduce(Places& places) {
    Places paired;  // each digit's board when it was last paired
    Places hidden;  // its hidden singles
    for (unsigned changed = 0777; changed != 0;) {
        Board homeless{};
        for (const int digit : bit_indices(changed)) {
            paired[digit] = places[digit];
            places[digit] = pair_columns_with_boxes(pair_rows_with_boxes(places[digit]));
            hidden[digit] = alone_in_row(places[digit]);
            homeless |= std::bit_cast<Board>(places[digit] == 0);
        }
        const Overlap candidates(places);
        const Overlap claims(hidden);
        if (any((homeless | ~candidates.once | claims.twice) & all_cells)) {
            return false;
        }
        for (int digit = 0; digit < 9; ++digit) {
            places[digit] &= hidden[digit] | ~claims.once;
            const Board naked = places[digit] & ~candidates.twice;
            places[digit] &= ~rows_of(naked) | first_in_row(naked);
        }
        changed = digits_where([&](int digit) { return places[digit] ^ paired[digit]; });
    }
    return true;
}

/// The first of those `cells` that have the most `open` peers.
int busiest(Board cells, Board open) {
    int best = 0;
    for_each_cell(cells, [&](int cell) { best = std::max(best, count(peers(cell) & open) << 8 | (255 - cell)); });
    return 255 - (best & 255);
}

Bands::Move holds(int cell, int digit) {
    return {static_cast<std::uint8_t>(cell), static_cast<std::uint8_t>(digit + 1), true};
}

std::optional<Bands::Move> one_of_two_places(const Places& places, Board open) {
    for (int digit = 0; digit < 9; ++digit) {
        for (const Words& unit : tables.units) {
            if (const Board both = places[digit] & board_of(unit); count(both) == 2) {
                return holds(busiest(both, open), digit);
            }
        }
    }
    return std::nullopt;
}

/// Where it can, a guess whose denial also fills a cell.
Bands::Move guess(const Places& places, const Overlap& candidates) {
    const Board open = candidates.twice;
    const Board pairs = open & ~candidates.thrice;
    if (const auto move = any(pairs) ? std::nullopt : one_of_two_places(places, open)) {
        return *move;
    }
    const int cell = busiest(any(pairs) ? pairs : open, open);
    return holds(cell, std::countr_zero(digits_where([&](int digit) { return places[digit] & only(cell); })));
}

void settle(Bands::State& state) {
    if (!deduce(state.places)) {
        state.progress = Progress::impossible;
    } else if (const Overlap candidates(state.places); any(candidates.twice)) {
        state.guess = guess(state.places, candidates);
    } else {
        state.progress = Progress::solved;
    }
}

}  // namespace

std::span<const std::uint8_t, 81> boards::givens_of(const Puzzle& puzzle) {
    validate(puzzle);
    if (puzzle.side() != 9) {
        throw std::invalid_argument("the model of bands is for 9x9 puzzles");
    }
    return std::span(puzzle.givens).first<81>();
}

Places boards::places_of(std::span<const std::uint8_t, 81> givens) {
    std::array<Board, 10> given{};
    for (int cell = 0; cell < 81; ++cell) {
        given[givens[cell]] |= only(cell);
    }
    Places places;
    for (int digit = 1; digit <= 9; ++digit) {
        places[digit - 1] = given[digit] | (given[0] & ~rows_of(given[digit]));
    }
    return places;
}

Bands::State boards::settled(const Places& places) {
    Bands::State state{places, Progress::open, {}};
    settle(state);
    return state;
}

Bands::State boards::settled_after(const Places& places, Bands::Move move) {
    Bands::State next{places, Progress::open, {}};
    next.places[move.digit - 1] &= ~(move.holds ? peers(move.cell) : only(move.cell));
    settle(next);
    return next;
}

Bands::Bands(const Puzzle& puzzle) : places_(places_of(givens_of(puzzle))) {}

Bands::State Bands::root() const { return settled(places_); }

Bands::State Bands::child(const State& state, Move move) const { return settled_after(state.places, move); }

Digits Bands::digits(const State& state) {
    Digits digits(81);
    const Board open = Overlap(state.places).twice;
    for (std::uint8_t digit = 1; digit <= 9; ++digit) {
        for_each_cell(state.places[digit - 1] & ~open, [&](int cell) { digits[cell] = digit; });
    }
    return digits;
}

}  // namespace backtrack::sudoku
