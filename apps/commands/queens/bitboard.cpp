// The strategies `bitboard`, `vector` and `rows`.

#include "backtrack/problems/queens/bitboard.hpp"
#include "backtrack/cli/errors.hpp"
#include "backtrack/problems/queens/board.hpp"
#include "backtrack/problems/queens/border_first.hpp"
#include "backtrack/simd/vector_search.hpp"
#include "output.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

using queens::Bitboard;

/// Up to this size, finding the borders that `symmetry` keeps takes longer than counting all solutions on vectors.
constexpr int most_size_without_symmetry = 11;

/// Below this, setting vectors up takes longer than they save.
constexpr int least_size_for_vectors = 9;

cli::Printer<Bitboard> printer(const SharedPuzzle& puzzle) {
    return queens_printer<Bitboard>(
        puzzle, [](const auto& node) { return queens::columns(node); }, place_of_bit, bit_in_next_row);
}

/// Counts the border-first tree if `symmetry` is on, and the row-by-row tree otherwise.
template <AnySearch Border, AnySearch Rows>
cli::Task counting(const Border& border_first, const Rows& by_rows, const SharedPuzzle& puzzle) {
    const auto board = [n = puzzle->size(), model = border_first.problem()](const auto& node) {
        return sketch(n, model.columns(node.moves));
    };
    return cli::depending_on("symmetry",
                             cli::counting(queens::with_symmetry(border_first), {.captions = {place_of_bit, board}}),
                             cli::counting(by_rows, printer(puzzle)));
}

cli::Job plain_job(const SharedPuzzle& puzzle) {
    const auto by_rows = search(Bitboard(puzzle->size()));
    return {cli::solving(by_rows, printer(puzzle)),
            counting(search(queens::BorderFirst(puzzle->size())), by_rows, puzzle),
            cli::listing(by_rows, printer(puzzle))};
}

}  // namespace

cli::Job bitboard_job(const cli::Instance& instance) {
    const SharedPuzzle puzzle = puzzle_of(instance, Bitboard::max_size);
    cli::Job job = puzzle->is_plain() ? plain_job(puzzle) : masked_job(puzzle, {});
    job.count = counting_as_asked(instance, job.count);
    if (instance.has("--unique")) {
        job.list = masked_job(puzzle, queens::Symmetries(*puzzle)).list;
    }
    return job;
}

// Only counting gains from vectors. The other verbs walk the same tree a node at a time.
cli::Job vector_job(const cli::Instance& instance) {
    const SharedPuzzle puzzle = puzzle_of(instance, Bitboard::max_size);
    if (!puzzle->is_plain()) {
        throw cli::Unsupported("it takes no given queens, blocked squares or --toroidal");
    }
    const int n = puzzle->size();
    cli::Job job = bitboard_job(instance);
    job.count = counting_as_asked(instance,
                                  counting(vector_search(queens::BorderFirst(n)), vector_search(Bitboard(n)), puzzle));
    for (cli::Task* task : {&job.solve, &job.count, &job.list}) {
        std::erase(task->orderings, cli::random_order);
    }
    return job;
}

cli::Job rows_job(const cli::Instance& instance) {
    const SharedPuzzle puzzle = puzzle_of(instance, most_size_without_symmetry);
    if (!puzzle->is_plain()) {
        throw cli::Unsupported("it takes no given queens, blocked squares or --toroidal");
    }
    const Bitboard board(puzzle->size());
    cli::Task count = puzzle->size() < least_size_for_vectors ? cli::counting(search(board), printer(puzzle))
                                                              : cli::counting(vector_search(board), printer(puzzle));
    std::erase(count.orderings, cli::random_order);
    return {.count = counting_as_asked(instance, count)};
}

}  // namespace backtrack::app
