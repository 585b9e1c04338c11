#include <backtrack/cli/cli.hpp>

#include "subsets.hpp"

namespace cli = backtrack::cli;

namespace {

cli::Job prepare(const cli::Instance& instance) {
    return cli::job(backtrack::search(Subsets{instance.number("N"), instance.number("K")}));
}

}  // namespace

int main(int argc, char** argv) {
    return cli::run(argc, argv,
                    {.name = "driver",
                     .summary = "the subsets of N things that have K members",
                     .parameters = {cli::number("N", "things", 0, 30), cli::number("K", "members", 0, 30)},
                     .strategies = {{"bits", "a word of things", prepare}}});
}
