// `solve queens` as a whole process on one thread: boards from files, every size up to 2,000, and the largest sizes.

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "backtrack/problems/queens/board_file.hpp"
#include "harness.hpp"
#include "process.hpp"

namespace backtrack::bench {

namespace {

Finished solve(const std::string& arguments) {
    Finished run = run_shell(shell_word(BACKTRACK_PROGRAM) + " solve queens --threads 1 " + arguments);
    if (run.status > 1) {
        throw std::runtime_error("solve queens " + arguments + " failed");
    }
    return run;
}

/// Reading a board refuses queens that attack each other, and so does adding them to `puzzle`.
void verify(queens::Puzzle puzzle, const std::string& output) {
    std::istringstream text(output);
    const queens::Puzzle solution = queens::BoardReader(text).next().value();
    for (int row = 0; row < solution.size(); ++row) {
        puzzle.place({row, solution.columns()[row]});
    }
    if (puzzle.empty_rows() != 0) {
        throw std::runtime_error("a solution has too few queens");
    }
}

void time_boards(const Options& options) {
    std::vector<double> totals(options.repeats);
    int solved = 0;
    for (const std::string& name : options.files) {
        Finished run{};
        for (double& total : totals) {
            run = solve("--board " + shell_word(name));
            total += run.seconds;
        }
        if (run.status == 0) {
            std::ifstream file(name, std::ios::binary);
            verify(queens::BoardReader(file).next().value(), run.output);
            ++solved;
        }
    }
    fmt::print("  {} boards, {} with a solution: {:.2f} s in all\n", options.files.size(), solved, median(totals));
}

void time_every_size() {
    std::vector<std::pair<double, int>> times;
    for (int n = 4; n <= 2000; ++n) {
        const Finished run = solve(std::to_string(n));
        verify(queens::Puzzle(n), run.output);
        times.emplace_back(run.seconds, n);
    }
    const auto [seconds, n] = std::ranges::max(times);
    std::erase_if(times, [](const auto& each) { return each.second <= 32; });
    fmt::print("  n from 4 to 2000: at most {:.3f} s, for {}; above 32 at most {:.3f} s\n", seconds, n,
               std::ranges::max(times).first);
}

void time_large_sizes(const Options& options) {
    for (const int n : {1'000'000, 2'000'000, 5'000'000, 10'000'000}) {
        std::vector<double> seconds;
        double megabytes = 0;
        for (int turn = 0; turn < options.repeats; ++turn) {
            const Finished run = solve(fmt::format("{} >/dev/null", n));
            seconds.push_back(run.seconds);
            megabytes = run.peak_megabytes;
        }
        verify(queens::Puzzle(n), solve(std::to_string(n)).output);
        fmt::print("  n = {:>8}: {:.2f} s, {:.0f} MB\n", n, median(seconds), megabytes);
    }
}

}  // namespace

void queens_solving(const Options& options) {
    fmt::print("\nSolving queens; each solution is verified\n");
    if (options.files.empty()) {
        fmt::print("  boards: skipped; they need --files BOARD...\n");
    } else {
        time_boards(options);
    }
    time_every_size();
    time_large_sizes(options);
}

}  // namespace backtrack::bench
