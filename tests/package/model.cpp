#include <backtrack/cp/cp.hpp>
#include <iostream>

int main() {
    backtrack::cp::Model model;
    const auto x = model.integers("x", 2, 0, 9);
    model.post(3 * x[0] + 5 * x[1] <= 31);
    model.maximize(4 * x[0] + 7 * x[1]);
    std::cout << backtrack::cp::solve(backtrack::search(model.free_search())).value().cost.value_or(0) << '\n';
}
