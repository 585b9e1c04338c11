// Domino tilings, by remembering states. Try `dominoes count 18`, `dominoes sample 4` and `dominoes compare 6`.

#include "dominoes.hpp"

#include <backtrack/cli/cli.hpp>

int main(int argc, char** argv) {
    namespace cli = backtrack::cli;
    const auto prepare = [](const cli::Instance& instance) {
        return cli::Job{.count = cli::counting(tilings(instance.number("SIDE")))};
    };
    return cli::run(argc, argv,
                    {.name = "dominoes",
                     .parameters = {cli::number("SIDE", "of the board", 0, 31)},
                     .strategies = {{"first-empty", "cover the first empty cell", prepare}}});
}
