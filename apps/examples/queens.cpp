// A whole problem: N queens on three bit masks.

#include <backtrack/backtrack.hpp>
#include <cstdint>
#include <iostream>

struct Queens {
    int n;

    struct State {
        std::uint32_t free, left, right;  // empty columns, and the next row's squares that a diagonal attacks
    };

    State root() const { return {(1U << n) - 1, 0, 0}; }
    bool is_solution(const State& s) const { return s.free == 0; }
    auto moves(const State& s) const { return backtrack::set_bits(s.free & ~(s.left | s.right)); }
    State child(const State& s, std::uint32_t m) const { return {s.free ^ m, (s.left | m) << 1, (s.right | m) >> 1}; }
};

int main() { std::cout << backtrack::search(Queens{12}).threads(4).count() << '\n'; }
