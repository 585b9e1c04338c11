// Tables, breadth-first search and moves that read the depth left, beside hand-written programs.

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "examples/dominoes.hpp"
#include "examples/peg_solitaire.hpp"
#include "harness.hpp"
#include "states_by_hand.hpp"

namespace backtrack::bench {

namespace {

/// The state has four bits for each cell's tile, and then for the blank's cell. It has no solution, so all states are
/// seen.
struct EightPuzzle {
    static constexpr std::array<std::uint32_t, 9> neighbours{0012, 0025, 0042, 0121, 0252, 0424, 0210, 0520, 0240};

    static std::uint64_t root() { return 0x876543210; }
    static bool is_solution(std::uint64_t board) { return board == 0x786543210; }
    static auto moves(std::uint64_t board) { return bit_indices(neighbours[board >> 36]); }
    static std::uint64_t child(std::uint64_t board, int cell) {
        const int blank = static_cast<int>(board >> 36);
        const std::uint64_t tile = board >> 4 * cell & 15;
        return board ^ tile << 4 * cell ^ tile << 4 * blank ^ std::uint64_t(blank ^ cell) << 36;
    }
};

/// Each number is the sum of two before it. A move is the next number, which must be able to reach the target by
/// doubling.
struct AdditionChain {
    int target;

    struct State {
        std::array<int, 32> chain;
        int last;  ///< its place
        int greatest;
    };
    using Move = int;

    static State root() { return {{1}, 0, 1}; }
    bool is_solution(const State& s) const { return s.greatest == target; }
    static void apply(State& s, int sum) { s.greatest = s.chain[++s.last] = sum; }
    static void undo(State& s, int /*sum*/) { s.greatest = s.chain[--s.last]; }

    void for_each_move(const State& s, int depth_left, auto&& yield) const {
        if (depth_left == 0) {
            return;
        }
        const int least = std::max(s.greatest + 1, ((target - 1) >> std::min(depth_left - 1, 30)) + 1);
        for (int one = s.last; one >= 0 && 2 * s.chain[one] >= least; --one) {
            for (int other = one; other >= 0 && s.chain[one] + s.chain[other] >= least; --other) {
                if (s.chain[one] + s.chain[other] <= target) {
                    yield(s.chain[one] + s.chain[other]);
                }
            }
        }
    }
};

/// Of a child process that does the work.
double peak_megabytes(const Work& work) {
    const pid_t child = fork();
    if (child == 0) {
        work();
        _exit(0);
    }
    rusage usage{};
    int status = 0;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        throw std::runtime_error("a child process failed");
    }
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace

void states(const Options& options) {
    const Work tiling = [] { return static_cast<std::uint64_t>(tilings(16).count().value() % UINT64_MAX); };
    const Work tiling_by_hand = [] { return hand_written::dominoes(16); };
    const auto pegs = [](unsigned threads) -> Work {
        return [=] { return static_cast<std::uint64_t>(peg_games().threads(threads).count().value()); };
    };
    const Work eight_puzzle = [] {
        return search(EightPuzzle{}).transpositions(std::identity{}).shortest(BreadthFirst{}).statistics().nodes;
    };
    const Work chain = [] { return *search(AdditionChain{3583}).shortest().value().cost; };

    fmt::print("\nPeak memory, framework and by hand\n");
    fmt::print("  {:<32} {:>6.0f} MB {:>6.0f} MB\n", "dominoes 16", peak_megabytes(tiling),
               peak_megabytes(tiling_by_hand));
    fmt::print("  {:<32} {:>6.0f} MB {:>6.0f} MB\n", "peg solitaire", peak_megabytes(pegs(1)),
               peak_megabytes(hand_written::peg_solitaire));

    const int few = (options.repeats + 1) / 2;
    const int many = 4 * options.repeats + 1;
    print_heading("Remembered states", "framework", "by hand");
    print_row("dominoes 16", compare(tiling, tiling_by_hand, many));
    print_row("dominoes 16, by transfer",
              compare(tiling, [] { return hand_written::dominoes_by_transfer(16); }, options.repeats));
    print_row("8-puzzle, breadth first", compare(eight_puzzle, hand_written::eight_puzzle_states, many));
    print_row("addition chain, 3583",
              compare(chain, [] { return hand_written::addition_chain(3583); }, options.repeats));
    print_row("peg solitaire", compare(pegs(1), hand_written::peg_solitaire, few));
    print_heading("Threads", "one", "two");
    print_scaling("peg solitaire", pegs(1), pegs(2), few);
}

}  // namespace backtrack::bench
