// Branch and bound: the shortest Golomb rulers, each with the help of the smaller ones.

#include "golomb.hpp"

#include <iostream>

int main() {
    std::vector<int> shortest{0};
    while (shortest.size() < 9) {
        const auto best = rulers(shortest).threads(0).minimize(ruler_length, least_length).value();
        shortest.push_back(*best.cost);

        int mark = 0;
        std::cout << mark;
        for (const int gap : best.solution->moves) {
            std::cout << ' ' << (mark += gap);
        }
        std::cout << '\n';
    }
}
