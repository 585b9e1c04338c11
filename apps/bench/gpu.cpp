// Counting queens on this machine's graphics cards: whether they count right, and how fast.

#include <fmt/format.h>

#include <cstdio>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "harness.hpp"
#include "process.hpp"

namespace backtrack::bench {

namespace {

constexpr int largest_counted = 22;
constexpr int largest_on_one_core = 20;  ///< above this, one core would take many minutes

struct Counted {
    std::string count;
    double seconds;
    bool used_card;
};

Finished run_or_throw(const std::string& command) {
    Finished run = run_shell(command);
    if (run.status != 0) {
        throw std::runtime_error(command + " failed\n" + run.output);
    }
    return run;
}

Counted count(const std::string& program, int n, const std::string& options) {
    const Finished run = run_or_throw(fmt::format("{} count queens {} --stats --format json {}", program, n, options));
    const nlohmann::json summary = nlohmann::json::parse(run.output);
    return {summary["count"], run.seconds, summary.contains("accelerated")};
}

}  // namespace

void gpu(const Options& options) {
    const std::string program = options.peer.empty() ? shell_word(BACKTRACK_PROGRAM) : options.peer;
    if (const Finished run = run_shell(program + " count queens 1 --device gpu 2>&1"); run.status != 0) {
        fmt::print("\nCounting queens on a GPU: skipped; {}", run.output);
        return;
    }

    fmt::print("\nRandom divisions on each card, against plain backtracking\n");
    for (const int n : {8, 11, 14, 17, 20, 23, 24, 25, 26, 27, 28}) {
        fmt::print("{}",
                   run_or_throw(fmt::format("{} check queens {} --device gpu --time-limit 5", program, n)).output);
        std::fflush(stdout);
    }

    fmt::print("\nWhole counts, start included\n  {:>2} {:>14} {:>19} {:>22} {:>13}\n", "N", "count",
               "cards and one core", "processor", "times faster");
    for (int n = 17; n <= largest_counted; ++n) {
        const bool is_one_core = n <= largest_on_one_core;
        const Counted on_cards = count(program, n, "--device gpu --threads 1");
        const Counted on_processor = count(program, n, is_one_core ? "--device cpu --threads 1" : "--device cpu");
        if (on_cards.count != on_processor.count || !on_cards.used_card) {
            throw std::runtime_error(on_cards.used_card
                                         ? fmt::format("for N = {} the cards count {}, and the processor {}", n,
                                                       on_cards.count, on_processor.count)
                                         : fmt::format("for N = {} no card did any work", n));
        }
        fmt::print("  {:>2} {:>14} {:>17.2f} s {:>8.2f} s on {:<9} {:>12.1f}\n", n, on_cards.count, on_cards.seconds,
                   on_processor.seconds, is_one_core ? "one core" : "all cores",
                   on_processor.seconds / on_cards.seconds);
        std::fflush(stdout);
    }

    for (const auto& [title, device] : {std::pair("the cards and one core", "gpu"), {"one core", "cpu"}}) {
        for (const int n : {largest_counted, 28}) {
            const std::string command =
                fmt::format("{} estimate queens {} --device {} --threads 1 --time-limit 20", program, n, device);
            fmt::print("\nOn {}: {}", title, run_or_throw(command).output);
        }
    }
}

}  // namespace backtrack::bench
