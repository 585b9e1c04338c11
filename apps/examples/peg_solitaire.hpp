#pragma once

#include <algorithm>
#include <backtrack/backtrack.hpp>
#include <cstdint>

/// English peg solitaire, from an empty centre to one peg there. The state has a bit for each peg, in 7 rows of 8 bits,
/// and a move has the three bits that a jump changes.
struct PegSolitaire {
    using Pegs = std::uint64_t;
    using Move = Pegs;

    static constexpr Pegs holes = 0x1c1c7f7f7f1c1c;
    static constexpr Pegs centre = Pegs{1} << 27;

    Pegs root() const { return holes ^ centre; }
    bool is_solution(Pegs pegs) const { return pegs == centre; }
    Pegs child(Pegs pegs, Move jump) const { return pegs ^ jump; }

    void for_each_move(Pegs pegs, auto&& yield) const {
        const Pegs empty = holes & ~pegs;
        for (const int step : {1, 8}) {
            // Of three holes in a line, the middle one and just one end have pegs.
            const Pegs firsts = pegs >> step & ((pegs & empty >> 2 * step) | (empty & pegs >> 2 * step));
            for (const Pegs first : backtrack::set_bits(firsts)) {
                yield(first | first << step | first << 2 * step);
            }
        }
    }

    /// The least of a position's eight images, which all have equally many solutions.
    static Pegs least_image(Pegs pegs) {
        const auto swap = [](Pegs bits, Pegs mask, int distance) {
            const Pegs differ = (bits ^ bits >> distance) & mask;
            return bits ^ differ ^ differ << distance;
        };
        const auto transpose = [&](Pegs bits) {
            return swap(swap(swap(bits, 0x00aa00aa00aa00aa, 7), 0x0000cccc0000cccc, 14), 0xf0f0f0f0, 28);
        };
        const auto flip = [](Pegs bits) { return __builtin_bswap64(bits) >> 8; };
        const Pegs across = transpose(pegs);
        const Pegs turned = transpose(flip(pegs));
        const Pegs mirrored = transpose(flip(across));
        return std::min({pegs, flip(pegs), across, flip(across), turned, flip(turned), mirrored, flip(mirrored)});
    }
};

inline auto peg_games() {
    return backtrack::search(PegSolitaire{}).memoize("position", [](PegSolitaire::Pegs pegs) {
        return PegSolitaire::least_image(pegs);
    });
}
