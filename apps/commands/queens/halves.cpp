// The strategies `halves` and `ranked-halves`.

#include <string>

#include "backtrack/cli/errors.hpp"
#include "backtrack/problems/queens/cards.hpp"
#include "numbering.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

using queens::Halves;
using queens::RankedHalves;

/// Below these, `vector` or `rows` is quicker.
constexpr int least_size_for_halves = 16;
constexpr int least_size_for_ranked_halves = 12;

std::string move_caption(int move) {
    return move == Halves::top ? "top" : move == Halves::bottom ? "bottom" : one_based(move);
}

std::string pair_caption(int move) {
    return move < RankedHalves::first_pair
               ? one_based(move)
               : move_caption(RankedHalves::first_half(move)) + " " + move_caption(RankedHalves::second_half(move));
}

/// A letter for each column: the half that has it, `Q` for the band, or `.`.
std::string columns_of(const Halves::State& s, int n) {
    std::string letters;
    for (std::uint32_t column = 1; column >> n == 0; column <<= 1) {
        letters += (s.top & column) != 0 ? 'T' : (s.bottom & column) != 0 ? 'B' : (s.free & column) != 0 ? '.' : 'Q';
    }
    return letters;
}

int size_of_plain_board(const cli::Instance& instance) {
    const SharedPuzzle puzzle = puzzle_of(instance, Halves::max_size);
    if (!puzzle->is_plain()) {
        throw cli::Unsupported("it takes no given queens, blocked squares or --toroidal");
    }
    return puzzle->size();
}

template <class Model>
cli::Job job_of_divisions(const cli::Instance& instance, int n, int least_size, std::string (*caption)(int)) {
    cli::Task count = counting_as_asked(
        instance, cli::counting(queens::with_cards(queens::with_symmetry(search(Model(n)))),
                                {.captions = {caption, [n](const auto& node) { return columns_of(node.state, n); }}}));
    count.last_resort = n < least_size;
    return {.count = std::move(count)};
}

}  // namespace

cli::Job halves_job(const cli::Instance& instance) {
    return job_of_divisions<Halves>(instance, size_of_plain_board(instance), least_size_for_halves, move_caption);
}

cli::Job ranked_halves_job(const cli::Instance& instance) {
    const int n = size_of_plain_board(instance);
    if (n % 2 != 0) {
        throw cli::Unsupported("it takes only even N");
    }
    return job_of_divisions<RankedHalves>(instance, n, least_size_for_ranked_halves, pair_caption);
}

}  // namespace backtrack::app
