#include <iostream>

#include "subsets.hpp"

int main() { std::cout << backtrack::search(Subsets{10, 5}).threads(2).count() << '\n'; }
