// Each MISTAKE must fail to compile, with the message that CMakeLists.txt expects.

#include "backtrack/backtrack.hpp"

struct Faulty {
    int root() const { return 0; }
    auto moves(int /*state*/) const { return std::views::iota(0, 0); }
    void apply(int& state, int move) const { state += move; }

#if MISTAKE == 1
    bool is_solution(int state) { return state == 0; }
#else
    bool is_solution(int state) const { return state == 0; }
#endif

#if MISTAKE == 2
    void undo(int state, int move) const { state -= move; }
#elif MISTAKE != 3
    void undo(int& state, int move) const { state -= move; }
#endif
};

int main() { return backtrack::search(Faulty{}).count().complete() ? 0 : 1; }
