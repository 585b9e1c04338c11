#include "backtrack/simd/targets.hpp"
// It sets Highway up, so it comes first.
#include <hwy/targets.h>

#include <algorithm>
#include <random>
#include <stdexcept>

#include "backtrack/problems/sudoku/vector_bands.hpp"
#include "support/catch.hpp"

// `Bands` is the oracle here. sudoku_test.cpp checks it against a brute force.
namespace sudoku_vectors_test {

using namespace backtrack::sudoku;
using Progress = Bands::Progress;

namespace {

template <class Action>
void on_each_instruction_set(const Action& action) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        CAPTURE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        action();
    }
    hwy::SetSupportedTargetsForTest(0);
}

/// Givens at random that do not conflict. Most such puzzles of 25 givens have no solution, and some hide it well.
Puzzle random_puzzle(int givens, std::mt19937& random) {
    Puzzle puzzle;
    while (givens != 0) {
        if (std::uint8_t& cell = puzzle.givens[random() % 81]; cell == 0) {
            cell = static_cast<std::uint8_t>(1 + random() % 9);
            cell = find_conflict(puzzle) ? 0 : cell;
            givens -= cell != 0 ? 1 : 0;
        }
    }
    return puzzle;
}

/// Walks both trees side by side, for up to `nodes` nodes.
struct TreeComparison {
    Bands bands;
    VectorBands vectors;
    int nodes;

    void compare(const Bands::State& expected, const VectorBands::State& found) {
        REQUIRE(found.progress == expected.progress);
        REQUIRE((expected.progress == Progress::impossible || VectorBands::digits(found) == Bands::digits(expected)));
        REQUIRE(std::ranges::equal(vectors.moves(found), bands.moves(expected)));
        for (const Bands::Move move : bands.moves(expected)) {
            if (--nodes > 0) {
                compare(bands.child(expected, move), vectors.child(found, move));
            }
        }
    }
};

void require_same_tree(const Puzzle& puzzle, int nodes) {
    TreeComparison trees{Bands(puzzle), VectorBands(puzzle), nodes};
    trees.compare(trees.bands.root(), trees.vectors.root());
}

}  // namespace

TEST_CASE("vector bands have the tree of bands") {
    on_each_instruction_set([] {
        std::mt19937 random(1);
        for (int turn = 0; turn < 60; ++turn) {
            CAPTURE(turn);
            require_same_tree(random_puzzle(turn % 30, random), 60);
        }
    });
}

TEST_CASE("vector bands refute two equal givens exactly where they conflict") {
    on_each_instruction_set([] {
        for (const int first : {0, 14, 40, 61, 80}) {
            for (int second = 0; second < 81; ++second) {
                CAPTURE(first, second);
                Puzzle puzzle;
                puzzle.givens[first] = puzzle.givens[second] = static_cast<std::uint8_t>(1 + second % 9);
                const bool refuted = VectorBands(puzzle).root().progress == Progress::impossible;
                REQUIRE(refuted == find_conflict(puzzle).has_value());
            }
        }
    });
}

TEST_CASE("vector bands refuse what is not a 9x9 puzzle") {
    CHECK_THROWS_AS(VectorBands(Puzzle{2, Digits(16)}), std::invalid_argument);
    CHECK_THROWS_AS(VectorBands(Puzzle{3, Digits(80)}), std::invalid_argument);
    CHECK_THROWS_AS(VectorBands(Puzzle{3, Digits(81, 10)}), std::invalid_argument);
}

}  // namespace sudoku_vectors_test
