// A state changed in place, and a fold on all cores.

#include "walks.hpp"

#include <iostream>

int main() {
    const auto outcome = walks_by_length(10, 0);
    for (const std::uint64_t walks : outcome.value()) {
        std::cout << walks << '\n';
    }
}
