// A pruner that looks plausible and is wrong. `compare` shows that something is, and `check` says what.

#include <backtrack/analysis/analysis.hpp>
#include <backtrack/problems/queens/arrays.hpp>
#include <iostream>

namespace analysis = backtrack::analysis;

int main() {
    const auto queens = backtrack::queens::arrays(7).prune_move_if(
        "no-corners", [](const auto& s, int column) { return s.row == 0 && column == 0; });

    std::cout << render(analysis::compare(analysis::variations("arrays", queens))) << '\n';
    std::cout << render(analysis::check(queens));
}
