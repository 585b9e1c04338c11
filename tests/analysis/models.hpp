#pragma once

// Small models in which bugs can be planted. Every rule is a std::function, so that one search type serves all tests.

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "backtrack/analysis/analysis.hpp"
#include "backtrack/backtrack.hpp"

namespace test {

/// Names that must stay text.
inline const std::string hostile = "=1+1 </script><b> \"q\" | a,b \\";

/// Numbers of `length` digits below `base` whose sum is `sum`. The state is the number so far, changed in place.
struct Digits {
    int base;
    int length;
    int sum;
    std::function<void(std::vector<int>&)> after_undo = [](std::vector<int>&) {};
    std::function<int()> extra_moves = [] { return 0; };

    using State = std::vector<int>;

    static int total(const State& s) { return std::reduce(s.begin(), s.end()); }
    int left(const State& s) const { return length - static_cast<int>(s.size()); }

    State root() const { return {}; }
    bool is_solution(const State& s) const { return left(s) == 0 && total(s) == sum; }
    auto moves(const State& s) const { return std::views::iota(0, left(s) > 0 ? base + extra_moves() : 0); }
    void apply(State& s, int digit) const { s.push_back(digit); }
    void undo(State& s, int /*digit*/) const {
        s.pop_back();
        after_undo(s);
    }
};

using Number = Digits::State;

/// The rules of a search of `Digits`. As they stand they are sound.
struct Rules {
    Digits digits;
    std::function<bool(const Number&, int)> rest = [digits = digits](const Number& s, int digit) {
        return Digits::total(s) + digit > digits.sum;
    };
    std::function<bool(const Number&, const backtrack::Bounds&)> state = [digits = digits](const Number& s,
                                                                                           const backtrack::Bounds&) {
        return Digits::total(s) + digits.left(s) * (digits.base - 1) < digits.sum;
    };
    std::function<int(const Number&, int)> weight = [](const Number&, int) { return 1; };
    std::string state_name = "too-low";

    auto search() const {
        return backtrack::search(digits)
            .prune_rest_if("too-high", rest)
            .prune_state_if(state_name, state)
            .symmetry("swap", weight)
            .order_by("largest",
                      std::function<int(const Number&, int)>([](const Number&, int digit) { return -digit; }))
            .use_ordering("natural");
    }
};

/// A cost which never falls as a number grows.
inline int squares(const Number& s) { return std::inner_product(s.begin(), s.end(), s.begin(), 0); }

}  // namespace test
