// Each MISTAKE must fail to compile, with the message that CMakeLists.txt expects.

#include "backtrack/backtrack.hpp"

struct Faulty {
    int root() const { return 0; }
    auto moves(int /*state*/) const { return std::views::iota(0, 0); }

#if MISTAKE == 14
    void apply(auto state, int move) const { state += move; }
#elif MISTAKE == 4
    bool apply(int& state, int move) const { return (state += move) > 0; }
#else
    void apply(int& state, int move) const { state += move; }
#endif

#if MISTAKE == 1
    bool is_solution(int state) { return state == 0; }
#elif MISTAKE == 5
    int is_solution(int state) const { return state; }
#else
    bool is_solution(int state) const { return state == 0; }
#endif

#if MISTAKE == 2
    void undo(int state, int move) const { state -= move; }
#elif MISTAKE != 3
    void undo(int& state, int move) const { state -= move; }
#endif

#if MISTAKE == 6
    int multiplicity(int state) { return state; }
#endif
};

int main() {
    const auto search = backtrack::search(Faulty{});
#if MISTAKE == 7
    search.prune_state_if([](int state) { return state + 1; }).count();
#elif MISTAKE == 8
    search.symmetry("mirror", [](int, int move) { return move == 0; }).count();
#elif MISTAKE == 9
    search.fold(0, [](int total, const auto&) { ++total; }, [](int& total, int more) { total += more; }).value();
#elif MISTAKE == 15
    search.fold(0, [](auto total, const auto&) { ++total; }, [](int& total, int more) { total += more; }).value();
#elif MISTAKE == 10
    search.minimize([](int state) { return state > 0; }).value();
#elif MISTAKE == 11
    search.prune_state_if([last = 0](int state) mutable { return std::exchange(last, state) == state; }).count();
#elif MISTAKE == 12
    search.memoize([](const int& state) { return std::views::single(state); }).count();
#elif MISTAKE == 13
    search.minimize([](int state) { return state; }, backtrack::Beam{}).value();
#endif
    return search.count().complete() ? 0 : 1;
}
