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

template <class P>
cli::Printer<P> printer() {
    return {.text =
                [](const auto& solution) {
                    const std::vector<int> columns = queens::columns(solution);
                    return columns.size() <= max_drawn ? queens::draw(columns) : from_one(columns);
                },
            .json = [](const auto& solution) { return queens::columns(solution); },
            .extra = [](const auto& solution) -> cli::Fields {
                const std::size_t n = solution.moves.size();
                if (n > max_drawn) {
                    return {};
                }
                const std::string board = queens::draw(queens::columns(solution));
                std::vector<std::string> rows(n);
                for (std::size_t row = 0; row < n; ++row) {
                    rows[row] = board.substr(row * (n + 1), n);
                }
                return {{"board", rows}};
            }};
}

int bitboard_size(const cli::Instance& instance) {
    const int n = instance.number("N");
    if (n > queens::Bitboard::max_size) {
        throw cli::Unsupported("it takes N up to 32");
    }
    return n;
}

/// Counts the border-first tree if `symmetry` is on, and the row-by-row tree otherwise.
cli::Task count_with_or_without_symmetry(cli::Task with, const cli::Task& without) {
    with.run = [with = with.run, without = without.run](const cli::Request& request, const cli::Emit& emit) {
        return request.prunes("symmetry") ? with(request, emit) : without(request, emit);
    };
    return with;
}

cli::Job bitboard_job(const cli::Instance& instance) {
    const int n = bitboard_size(instance);
    cli::Job job = cli::job(search(queens::Bitboard(n)), printer<queens::Bitboard>());
    job.count =
        count_with_or_without_symmetry(cli::counting(queens::with_symmetry(search(queens::BorderFirst(n)))), job.count);
    return job;
}

// Only counting gains from vectors. The other verbs walk the same tree a node at a time.
cli::Job vector_job(const cli::Instance& instance) {
    const int n = bitboard_size(instance);
    cli::Job job = bitboard_job(instance);
    job.count =
        count_with_or_without_symmetry(cli::counting(queens::with_symmetry(vector_search(queens::BorderFirst(n)))),
                                       cli::counting(vector_search(queens::Bitboard(n))));
    for (cli::Task* task : {&job.solve, &job.count, &job.list}) {
        std::erase(task->orderings, cli::random_order);
    }
    return job;
}

cli::Job arrays_job(const cli::Instance& instance) {
    const int n = instance.number("N");
    cli::Job job = cli::job(queens::arrays(n), printer<queens::Arrays>());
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
                         "count queens 8 --strategy arrays --prune columns --stats"}};
}

}  // namespace backtrack::app
