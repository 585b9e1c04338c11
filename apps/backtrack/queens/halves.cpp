// The strategy `halves`.

#include <string>

#include "backtrack/cli/errors.hpp"
#include "backtrack/problems/queens/halves.hpp"
#include "numbering.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

using queens::Halves;

/// Below this `vector` is as quick, and its nodes mean more to a reader.
constexpr int least_size_to_win = 13;

std::string move_caption(int move) {
    return move == Halves::top ? "top" : move == Halves::bottom ? "bottom" : one_based(move);
}

/// A letter for each column: the half that has it, `Q` for the band, or `.`.
std::string columns_of(const Halves::State& s, int n) {
    std::string letters;
    for (std::uint32_t column = 1; column >> n == 0; column <<= 1) {
        letters += (s.top & column) != 0 ? 'T' : (s.bottom & column) != 0 ? 'B' : (s.free & column) != 0 ? '.' : 'Q';
    }
    return letters;
}

}  // namespace

cli::Job halves_job(const cli::Instance& instance) {
    const SharedPuzzle puzzle = puzzle_of(instance, Halves::max_size);
    if (!puzzle->is_plain()) {
        throw cli::Unsupported("it takes no given queens, blocked squares or --toroidal");
    }
    const int n = puzzle->size();
    cli::Task count = counting_as_asked(
        instance,
        cli::counting(queens::with_symmetry(search(Halves(n))),
                      {.captions = {move_caption, [n](const auto& node) { return columns_of(node.state, n); }}}));
    count.last_resort = n < least_size_to_win;
    return {.count = std::move(count)};
}

}  // namespace backtrack::app
