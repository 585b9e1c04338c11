// The number of ways to win at peg solitaire. Its two largest layers take about 0.3 GB.

#include "peg_solitaire.hpp"

#include <iostream>

int main() { std::cout << peg_games().threads(0).count() << '\n'; }
