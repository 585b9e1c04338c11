// Classes under a group: graceful permutations, in which neighbours all differ by different amounts. One stays graceful
// if it is read backwards, or if each value v becomes n - 1 - v.

#include <algorithm>
#include <array>
#include <backtrack/backtrack.hpp>
#include <cstdlib>
#include <iostream>

constexpr int n = 12;
using Values = std::array<int, n>;

struct Graceful {
    struct State {
        Values values;
        int size;
        unsigned unused;       // a bit for each value
        unsigned differences;  // a bit for each that has occurred
    };

    State root() const { return {{}, 0, (1U << n) - 1, 0}; }
    bool is_solution(const State& s) const { return s.size == n; }
    auto moves(const State& s) const { return backtrack::bit_indices(s.unused); }

    static unsigned difference(const State& s, int value) {
        return s.size == 0 ? 0 : 1U << std::abs(value - s.values[s.size - 1]);
    }

    State child(State s, int value) const {
        s.differences |= difference(s, value);
        s.unused &= ~(1U << value);
        s.values[s.size++] = value;
        return s;
    }
};

int main() {
    using State = Graceful::State;
    const auto backwards = [](Values values) {
        std::ranges::reverse(values);
        return values;
    };
    const auto upside_down = [](Values values) {
        std::ranges::transform(values, values.begin(), [](int value) { return n - 1 - value; });
        return values;
    };
    const auto all = backtrack::search(Graceful()).where([](const State& s, int value) {
        return (s.differences & Graceful::difference(s, value)) == 0;
    });
    const auto classes = all.up_to([](const State& s) { return s.values; }, {backwards, upside_down});
    std::cout << all.count().value() << " permutations in " << classes.count().value() << " classes\n";
}
