// Branch and bound and IDA* beside hand-written searches of the same trees.

#include <random>

#include "backtrack/problems/tiles/sliding.hpp"
#include "examples/golomb.hpp"
#include "hand_written.hpp"
#include "harness.hpp"

namespace backtrack::bench {

namespace {

/// Solvable 15-puzzles, each a seeded walk away from the goal.
std::vector<tiles::Board> scrambled_boards() {
    std::mt19937 random(1);
    std::vector<tiles::Board> boards(12, {4, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}});
    for (tiles::Board& board : boards) {
        for (int step = 0, blank = 0; step < 400; ++step) {
            const int cell = blank + std::array{-4, -1, 1, 4}[random() % 4];
            if (cell >= 0 && cell < 16 && (cell / 4 == blank / 4 || cell % 4 == blank % 4)) {
                std::swap(board.tiles[cell], board.tiles[std::exchange(blank, cell)]);
            }
        }
    }
    return boards;
}

}  // namespace

void optimization(const Options& options) {
    std::vector<int> shortest{0};
    while (shortest.size() < 11) {
        shortest.push_back(*rulers(shortest).threads(0).minimize(ruler_length, least_length).value().cost);
    }
    const auto golomb = [&](unsigned threads) -> Work {
        return [&, threads] {
            return *rulers(shortest).threads(threads).minimize(ruler_length, least_length).value().cost;
        };
    };
    const auto all_boards = [boards = scrambled_boards()](const auto& solve) -> Work {
        return [boards, solve] {
            std::uint64_t lengths = 0;
            for (const tiles::Board& board : boards) {
                lengths += solve(board);
            }
            return lengths;
        };
    };
    const auto manhattan = [](const tiles::Board& board) {
        const auto search =
            tiles::sliding<tiles::SmallGrid>(board, tiles::Goal::blank_first, tiles::Conflicts::ignored);
        return *search.use_pruners({"manhattan"}).shortest().value().cost;
    };

    const int few = (options.repeats + 1) / 2;
    const int many = 2 * options.repeats + 1;
    print_heading("Optimisation", "framework", "by hand");
    print_row(
        "15-puzzles, Manhattan",
        compare(all_boards(manhattan),
                all_boards([](const tiles::Board& board) { return hand_written::fifteen_puzzle(board.tiles); }), few));
    print_row("Golomb, 12 marks", compare(golomb(1), [&] { return hand_written::golomb(shortest); }, many));
    print_heading("Threads", "one", "two");
    print_scaling("Golomb, 12 marks", golomb(1), golomb(2), many);
}

}  // namespace backtrack::bench
