// The number of ways to win at peg solitaire. Its table takes about 0.5 GB.

#include "peg_solitaire.hpp"

#include <iostream>

int main() { std::cout << peg_games().threads(0).count() << '\n'; }
