// What vector search and threads gain.

#include <algorithm>

#include "backtrack/problems/permutations/costas.hpp"
#include "backtrack/problems/queens/bitboard.hpp"
#include "backtrack/problems/queens/border_first.hpp"
#include "backtrack/simd/vector_search.hpp"
#include "examples/langford.hpp"
#include "hand_written.hpp"
#include "harness.hpp"

namespace backtrack::bench {

namespace {

template <AnySearch S>
Work counting(const S& search) {
    return [search] { return static_cast<std::uint64_t>(search.count().value()); };
}

auto tuned_queens(int n) { return queens::with_symmetry(vector_search(queens::BorderFirst(n))); }

}  // namespace

void vectors(const Options& options) {
    // The recursion takes over a minute on 17 queens.
    const int few = std::max(options.repeats / 2, 1);
    print_heading("Vector search on " + std::string(vector_instruction_set()), "by hand", "vectors");
    print_row("queens 16, no symmetry", compare([] { return hand_written::queens(16); },
                                                counting(vector_search(queens::Bitboard(16))), options.repeats));
    print_row("Langford 13", compare([] { return hand_written::langford(13); }, counting(vector_search(Langford{13})),
                                     options.repeats));
    print_row("queens 17, with symmetry",
              compare([] { return hand_written::queens(17); }, counting(tuned_queens(17)), few));
}

void threads(const Options& options) {
    const auto row = [&](const std::string& name, const auto& search) {
        print_scaling(name, counting(search), counting(search.threads(2)), 2 * options.repeats + 1);
    };
    print_heading("Threads", "one", "two");
    row("queens 17, vector", tuned_queens(17));
    row("queens 15, bitboard", search(queens::Bitboard(15)));
    row("Costas 13", search(permutations::Costas(13)));
}

}  // namespace backtrack::bench
