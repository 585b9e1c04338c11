// Permutations are queens that attack only along columns. One constraint adds the diagonals.

#include <backtrack/problems/permutations/permutations.hpp>
#include <cstdlib>
#include <iostream>

using backtrack::search;
using backtrack::permutations::Permutations;

int main() {
    const auto no_shared_diagonal = [](const Permutations::State& s, int column) {
        for (int row = 0; row < s.size; ++row) {
            if (std::abs(s.values[row] - column) == s.size - row) {
                return false;
            }
        }
        return true;
    };
    std::cout << search(Permutations{8}).count() << '\n';                            // 40320
    std::cout << search(Permutations{8}).where(no_shared_diagonal).count() << '\n';  // 92
}
