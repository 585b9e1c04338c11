// What the framework costs over a hand-written recursion of the same tree, on one thread.

#include <numeric>

#include "backtrack/problems/permutations/costas.hpp"
#include "backtrack/problems/queens/bitboard.hpp"
#include "examples/langford.hpp"
#include "examples/walks.hpp"
#include "hand_written.hpp"
#include "harness.hpp"

namespace backtrack::bench {

void overhead(const Options& options) {
    std::vector<double> ratios;
    const auto row = [&](const std::string& name, const Work& framework, const Work& by_hand) {
        const Comparison comparison = compare(framework, by_hand, 2 * options.repeats + 1);
        print_row(name, comparison);
        ratios.push_back(comparison.ratio);
    };
    const auto count = [](const auto& problem) { return static_cast<std::uint64_t>(search(problem).count().value()); };
    const auto sum = [](const auto& tally) { return std::reduce(tally.begin(), tally.end()); };

    print_heading("Overhead", "framework", "by hand");
    row("queens 14", [&] { return count(queens::Bitboard(14)); }, [] { return hand_written::queens(14); });
    row("Langford 12", [&] { return count(Langford{12}); }, [] { return hand_written::langford(12); });
    row("Costas 12", [&] { return count(permutations::Costas(12)); }, [] { return hand_written::costas(12); });
    row(
        "self-avoiding walks 17", [&] { return sum(walks_by_length(17, 1).value()); },
        [&] { return sum(hand_written::walks(17)); });
    print_geometric_mean(ratios);
}

}  // namespace backtrack::bench
