#include "backtrack/problems/queens/ranked_halves.hpp"

#include <span>
#include <stdexcept>

#include "division.hpp"
#include "plain_count.hpp"

namespace backtrack::queens {

namespace {

int require_even(int n) {
    if (n < 0 || n > RankedHalves::max_size || n % 2 != 0) {
        throw std::invalid_argument("ranked halves takes an even number of queens, from 0 to 28");
    }
    return n;
}

}  // namespace

RankedHalves::RankedHalves(int n) : n_(require_even(n)), halves_(n) {}

RankedHalves::RankedHalves(int n, int band_rows) : n_(require_even(n)), halves_(n, band_rows) {}

std::uint32_t RankedHalves::move_bits(const State& s) const {
    std::uint32_t bits = 0;
    for (const int move : halves_.moves(s)) {
        if (halves_.in_band(s)) {
            bits |= 1U << move;
            continue;
        }
        for (const int second : halves_.moves(halves_.child(s, move))) {
            bits |= 1U << (first_pair + 2 * (move - Halves::top) + (second - Halves::top));
        }
    }
    return bits;
}

RankedHalves::State RankedHalves::child(const State& s, int move) const {
    return halves_.in_band(s) ? halves_.child(s, move)
                              : halves_.child(halves_.child(s, first_half(move)), second_half(move));
}

int RankedHalves::symmetry(const State& s, int move) const {
    if (halves_.in_band(s)) {
        return halves_.symmetry(s, move);
    }
    const int first = first_half(move);
    return halves_.symmetry(s, first) * halves_.symmetry(halves_.child(s, first), second_half(move));
}

Count RankedHalves::multiplicity(const State& s) const { return count_boards(detail::division_of(n_, s, true)); }

std::optional<Count> RankedHalves::recount(const State& s, const std::function<bool()>& gives_up) const {
    return detail::count_plainly({n_, std::span(s.band).first(s.placed), s.top, s.bottom}, detail::Weighing::by_ranks,
                                 gives_up);
}

}  // namespace backtrack::queens
