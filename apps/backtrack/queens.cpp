#include <string>
#include <vector>

#include "backtrack/cli/cli.hpp"
#include "backtrack/problems/queens/arrays.hpp"
#include "backtrack/problems/queens/bitboard.hpp"
#include "backtrack/problems/queens/board.hpp"
#include "backtrack/problems/queens/border_first.hpp"
#include "backtrack/simd/vector_search.hpp"
#include "commands.hpp"
#include "numbering.hpp"

namespace backtrack::app {

namespace {

constexpr int max_size = 10'000'000;
constexpr std::size_t max_drawn = 64;

/// A board whose last rows may be empty.
std::string sketch(int n, std::vector<int> columns) {
    if (std::cmp_greater(n, max_drawn)) {
        return from_one(columns);
    }
    columns.resize(n, -1);
    return queens::draw(columns);
}

cli::Fields board_rows(const std::vector<int>& columns) {
    const std::size_t n = columns.size();
    if (n > max_drawn) {
        return {};
    }
    const std::string board = queens::draw(columns);
    std::vector<std::string> rows(n);
    for (std::size_t row = 0; row < n; ++row) {
        rows[row] = board.substr(row * (n + 1), n);
    }
    return {{"board", rows}};
}

std::string place_of_bit(std::uint32_t queen) { return std::to_string(std::countr_zero(queen) + 1); }

template <class P>
cli::Printer<P> printer(int n) {
    const auto board = [n](const auto& node) { return sketch(n, queens::columns(node)); };
    const auto column = [](auto move) {
        return std::same_as<P, queens::Arrays> ? one_based(static_cast<int>(move)) : place_of_bit(move);
    };
    return {.text = board,
            .json = [](const auto& solution) { return queens::columns(solution); },
            .extra = [](const auto& solution) { return board_rows(queens::columns(solution)); },
            .captions = {column, board}};
}

int bitboard_size(const cli::Instance& instance) {
    const int n = instance.number("N");
    if (n > queens::Bitboard::max_size) {
        throw cli::Unsupported("it takes N up to 32");
    }
    return n;
}

/// Counts the border-first tree if `symmetry` is on, and the row-by-row tree otherwise.
template <AnySearch Border, AnySearch Rows>
cli::Task counting(const Border& border_first, const Rows& by_rows, int n) {
    const auto board = [n, model = border_first.problem()](const auto& node) {
        return sketch(n, model.columns(node.moves));
    };
    return cli::depending_on("symmetry",
                             cli::counting(queens::with_symmetry(border_first), {.captions = {place_of_bit, board}}),
                             cli::counting(by_rows, printer<queens::Bitboard>(n)));
}

cli::Job bitboard_job(const cli::Instance& instance) {
    const int n = bitboard_size(instance);
    const auto by_rows = search(queens::Bitboard(n));
    const auto print = printer<queens::Bitboard>(n);
    return {cli::solving(by_rows, print), counting(search(queens::BorderFirst(n)), by_rows, n),
            cli::listing(by_rows, print)};
}

// Only counting gains from vectors. The other verbs walk the same tree a node at a time.
cli::Job vector_job(const cli::Instance& instance) {
    const int n = bitboard_size(instance);
    cli::Job job = bitboard_job(instance);
    job.count = counting(vector_search(queens::BorderFirst(n)), vector_search(queens::Bitboard(n)), n);
    for (cli::Task* task : {&job.solve, &job.count, &job.list}) {
        std::erase(task->orderings, cli::random_order);
    }
    return job;
}

cli::Job arrays_job(const cli::Instance& instance) {
    const int n = instance.number("N");
    cli::Job job = cli::job(queens::arrays(n), printer<queens::Arrays>(n));
    job.count.run = [n, count = job.count.run](const cli::Request& request, const cli::Emit& emit) {
        const bool limited = request.max_depth || request.max_nodes || request.max_solutions || request.time_limit;
        if (n > queens::Bitboard::max_size && !limited) {
            throw cli::UsageError(
                "a count of " + std::to_string(n) +
                " queens would never end: choose N from 0 to 32, or set a limit such as --time-limit");
        }
        return count(request, emit);
    };
    return job;
}

}  // namespace

cli::Command queens_command() {
    return {.name = "queens",
            .summary = "N queens on an N by N board, none attacking another",
            .parameters = {cli::number("N", "the size of the board", 0, max_size)},
            .strategies = {{"vector", "the bitboard's tree, counted on vector instructions; N up to 32", vector_job},
                           {"bitboard", "three words of state; N up to 32", bitboard_job},
                           {"arrays", "the textbook model: a flag for each column and diagonal", arrays_job}},
            .examples = {"count queens 17", "list queens 6 --format json", "solve queens 20 --seed 7",
                         "count queens 8 --strategy arrays --prune columns --stats", "compare queens 10",
                         "check queens 6", "estimate queens 27", "tree queens 4"}};
}

}  // namespace backtrack::app
