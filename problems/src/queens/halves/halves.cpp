#include "backtrack/problems/queens/halves.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <tuple>

#include "division.hpp"
#include "plain_count.hpp"
#include "plan.hpp"

namespace backtrack::queens {

namespace {

using detail::most_half_rows;

std::uint32_t mirrored(std::uint32_t columns, int n) {
    std::uint32_t image = 0;
    for (const int column : bit_indices(columns)) {
        image |= 1U << (n - 1 - column);
    }
    return image;
}

}  // namespace

Halves::Halves(int n) : Halves(n, n < 24 ? n % 2 : std::max(2 + n % 2, n - 2 * most_half_rows)) {}

Halves::Halves(int n, int band_rows) : n_(n), half_rows_(n / 2 - band_rows / 2), band_rows_(band_rows) {
    if (n < 0 || n > max_size) {
        throw std::invalid_argument("halves takes 0 to 28 queens");
    }
    if (band_rows < 0 || band_rows > std::min<int>(n, State().band.size()) || band_rows % 2 != n % 2 ||
        half_rows_ > most_half_rows) {
        throw std::invalid_argument("a band has at most 4 rows, and leaves two equal halves of at most 12");
    }
}

std::uint32_t Halves::safe_columns(const State& s) const {
    std::uint32_t safe = s.free;
    for (int row = 0; row < s.placed; ++row) {
        const std::uint32_t queen = 1U << s.band[row];
        safe &= ~(queen << (s.placed - row) | queen >> (s.placed - row));
    }
    return safe;
}

Halves::State Halves::child(State s, int move) const {
    const std::uint32_t column = in_band(s) ? 1U << move : s.free & -s.free;
    if (in_band(s)) {
        s.band[s.placed++] = static_cast<std::uint8_t>(move);
    } else {
        (move == top ? s.top : s.bottom) |= column;
    }
    s.free ^= column;
    return s;
}

// The band is weighed when it is full, and the division, by the symmetries that keep the band, when it is complete.
// Of each class, the division is kept that gives the top half the leftmost column in which they differ.
int Halves::symmetry(const State& s, int move) const {
    if (move == bottom && s.top == 0 && band_rows_ <= 1) {
        return 0;  // its flip will be kept
    }
    if (in_band(s) ? s.placed + 1 < band_rows_ : !std::has_single_bit(s.free)) {
        return 1;
    }
    const State own = child(s, move);
    int symmetries = 0;
    int fixing = 0;
    for (const auto& [mirror, flip] : {std::pair{false, false}, {true, false}, {false, true}, {true, true}}) {
        auto band = own.band;
        for (int row = 0; row < band_rows_; ++row) {
            const int column = own.band[flip ? band_rows_ - 1 - row : row];
            band[row] = static_cast<std::uint8_t>(mirror ? n_ - 1 - column : column);
        }
        if (!in_band(s) && band != own.band) {
            continue;
        }
        const std::uint32_t half = flip ? own.bottom : own.top;
        const auto order =
            std::tuple(band, mirrored(own.top, n_)) <=> std::tuple(own.band, mirror ? half : mirrored(half, n_));
        if (order < 0) {
            return 0;
        }
        ++symmetries;
        fixing += order == 0 ? 1 : 0;
    }
    return symmetries / fixing;
}

Count Halves::multiplicity(const State& s) const { return count_boards(detail::division_of(n_, s, false)); }

std::optional<Count> Halves::recount(const State& s, const std::function<bool()>& gives_up) const {
    return detail::count_plainly({n_, std::span(s.band).first(band_rows_), s.top, s.bottom},
                                 n_ % 2 == 0 ? detail::Weighing::once : detail::Weighing::by_middle_lines, gives_up);
}

}  // namespace backtrack::queens
