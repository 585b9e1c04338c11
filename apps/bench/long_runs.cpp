// What progress, checkpoints, shards and ranks cost, and how soon a search stops.

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "backtrack/problems/queens/halves.hpp"
#include "harness.hpp"
#include "process.hpp"

namespace backtrack::bench {

namespace {

std::string program(const std::string& arguments) { return shell_word(BACKTRACK_PROGRAM) + " " + arguments; }

void cost(const std::string& file, int repeats) {
    print_heading("Progress, and a save each second", "with", "without");
    for (const std::string question : {"queens 19", "queens 17 --strategy vector"}) {
        const std::string plain = program("count --threads 2 " + question);
        print_row(question, compare(first_number_of(fmt::format("rm -f {0}; {1} --progress --checkpoint {0} "
                                                                "--checkpoint-every 1s 2>/dev/null",
                                                                file, plain)),
                                    first_number_of(plain), 2 * repeats));
    }
}

void time_left(int repeats) {
    fmt::print("\nTime left at a tenth of queens 19 on one thread, as a share of the truth\n ");
    const auto halves = queens::with_symmetry(search(queens::Halves(19)));
    double seconds = halves.count().statistics().seconds;
    for (int turn = 0; turn < repeats; ++turn) {
        std::optional<double> guess;
        const auto note = [&](const Progress& progress) { guess = guess ? guess : progress.seconds_left; };
        const double period = seconds / 10;
        seconds = halves.on_progress(note, std::chrono::duration<double>(period)).count().statistics().seconds;
        fmt::print(" {:.2f}", guess.value_or(0) / (seconds - period));
    }
    fmt::print("\n");
}

void shards(const std::string& file, int repeats) {
    constexpr int count = 16;
    std::vector<double> seconds(count, 1e9);
    for (int turn = 0; turn < 2 * repeats; ++turn) {
        for (int index = 0; index < count; ++index) {
            std::filesystem::remove(file);
            const std::string arguments = fmt::format("count queens 18 --threads 1 --shard {}/{}", index, count);
            seconds[index] =
                std::min(seconds[index], run_shell(program(arguments) + " --checkpoint " + file + " 2>&1").seconds);
        }
    }
    const double mean = std::reduce(seconds.begin(), seconds.end()) / count;
    fmt::print("\n16 shards of queens 18, the least time of each: mean {:.3f} s, largest {:.2f} times that\n", mean,
               std::ranges::max(seconds) / mean);
}

void stopping() {
    fmt::print("\nSeconds from SIGINT to the end\n");
    for (const std::string question : {"count queens 27", "count queens 28", "count queens 22 --strategy vector",
                                       "count queens 22 --strategy arrays", "count queens 30 --strategy fewest-first",
                                       "count permutations 30 --costas", "count knights 8"}) {
        double worst = 0;
        for (const double delay : {0.2, 0.5, 1.0}) {
            const std::string command = fmt::format("timeout -s INT {} {} 2>&1", delay, program(question));
            worst = std::max(worst, run_shell(command).seconds - delay);
        }
        fmt::print("  {:<44} {:.3f}\n", question, worst);
    }
}

}  // namespace

void long_runs(const Options& options) {
    const std::string file = std::filesystem::temp_directory_path() / fmt::format("backtrack-bench-{}", getpid());
    cost(file, options.repeats);
    time_left(options.repeats);
    shards(file, options.repeats);
    stopping();
    std::filesystem::remove(file);
}

void ranks(const Options& options) {
    if (options.peer.empty()) {
        fmt::print("\nRanks: skipped; it needs --peer with the launcher of two ranks, such as 'mpirun -n 2'\n");
        return;
    }
    print_heading("Ranks of one thread", "alone", "2 ranks");
    for (const std::string question : {"queens 19", "queens 18 --strategy vector"}) {
        const std::string alone = program("count --threads 1 " + question);
        print_row(question,
                  compare(first_number_of(alone), first_number_of(options.peer + " " + alone), options.repeats));
    }
}

}  // namespace backtrack::bench
