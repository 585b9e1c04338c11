// A problem of one's own, with every verb and option of the driver: try `langford count 12`.

#include "langford.hpp"

#include <backtrack/cli/cli.hpp>
#include <backtrack/simd/vector_search.hpp>
#include <bit>
#include <vector>

namespace cli = backtrack::cli;

namespace {

std::vector<int> row(const backtrack::SolutionOf<Langford>& solution) {
    std::vector<int> places(2 * solution.moves.size());
    int pair = static_cast<int>(solution.moves.size());
    for (const std::uint32_t move : solution.moves) {
        const int first = std::countr_zero(move);
        places[first] = places[first + pair + 1] = pair;
        --pair;
    }
    return places;
}

cli::Job prepare(const cli::Instance& instance) {
    return cli::job(backtrack::vector_search(Langford{instance.number("N")}), {.json = row});
}

}  // namespace

int main(int argc, char** argv) {
    return cli::run(argc, argv,
                    {.name = "langford",
                     .summary = "Langford pairings, reversals included",
                     .parameters = {cli::number("N", "how many pairs", 1, 16)},
                     .strategies = {{"bits", "a word of free places", prepare}}});
}
