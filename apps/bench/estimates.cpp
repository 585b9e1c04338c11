// How often an estimate's 95% interval holds the truth, on trees that are small enough to count.

#include <fmt/format.h>

#include "backtrack/analysis/estimate.hpp"
#include "backtrack/problems/graphs/knights.hpp"
#include "backtrack/problems/permutations/costas.hpp"
#include "backtrack/problems/queens/bitboard.hpp"
#include "examples/langford.hpp"
#include "harness.hpp"

namespace backtrack::bench {

namespace {

constexpr int probes = 50;

template <AnySearch S>
void row(const std::string& name, const S& search, int seeds) {
    const Outcome<Count> truth = search.threads(0).count();
    const auto holds = [](const analysis::Figure& figure, double value) {
        return figure.low <= value && value <= figure.high ? 1 : 0;
    };
    int nodes = 0;
    int solutions = 0;
    int warned = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        const analysis::Estimate guess =
            analysis::estimate(search, {.seed = static_cast<std::uint64_t>(seed), .probes = probes});
        nodes += holds(guess.nodes, static_cast<double>(truth.statistics().nodes));
        solutions += holds(*guess.solutions, static_cast<double>(truth.value()));
        warned += guess.warnings.empty() ? 0 : 1;
    }
    const auto share = [&](int times) { return 100.0 * times / seeds; };
    fmt::print("  {:<32} {:>11.1f}% {:>11.1f}% {:>11.1f}%\n", name, share(nodes), share(solutions), share(warned));
}

}  // namespace

void estimates(const Options& options) {
    const int seeds = 100 * options.repeats;
    fmt::print("\n{:<34} {:>12} {:>12} {:>12}\n", fmt::format("Intervals that hold, {} seeds", seeds), "nodes",
               "solutions", "warned");
    row("queens 14", search(queens::Bitboard(14)), seeds);
    row("Langford 12", search(Langford{12}), seeds);
    row("Costas 12", search(permutations::Costas(12)), seeds);
    row("knights 5", graphs::knights_tours(5), seeds);
}

}  // namespace backtrack::bench
