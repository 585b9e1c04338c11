#pragma once

// A problem with fewer solutions, in the same tree, and the tests that choose them.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "backtrack/bounds.hpp"
#include "backtrack/detail/owners.hpp"
#include "backtrack/problem.hpp"

namespace backtrack::detail {

template <class P, class Test>
struct Filtered : P {
    Shared<const P> original;  ///< rules may refer to it
    Test accepts;

    bool is_solution(const StateOf<P>& state) const { return P::is_solution(state) && accepts(state); }
};

template <class F>
struct HasCostWithin {
    F cost;
    CostWindow window;

    bool operator()(const auto& state) const { return window.admits(cost(state)); }
};

template <class Form>
using Generators = std::vector<std::function<Form(const Form&)>>;

/// Whether no member of a solution's class has a lesser form.
template <class F, class Form>
struct IsLeastOfClass {
    static constexpr std::size_t largest_class = 50'000;

    F form;
    Generators<Form> generators;

    [[gnu::noinline]] bool operator()(const auto& state) const {
        std::vector<Form> members{form(state)};  // sorted, so the solution's own stays the first
        for (std::vector<Form> open = members; !open.empty();) {
            const Form member = std::move(open.back());
            open.pop_back();
            for (const auto& generator : generators) {
                Form image = generator(member);
                const auto place = std::lower_bound(members.begin(), members.end(), image);
                if (place != members.end() && !(image < *place)) {
                    continue;
                }
                if (place == members.begin()) {
                    return false;
                }
                members.insert(place, image);
                open.push_back(std::move(image));
            }
            if (members.size() > largest_class) {
                throw std::length_error("a class has more than 50,000 solutions, or a generator is no symmetry");
            }
        }
        return true;
    }
};

template <class P>
inline constexpr bool is_up_to_a_group = false;

template <class P, class Test>
inline constexpr bool is_up_to_a_group<Filtered<P, Test>> = is_up_to_a_group<P> || requires { &Test::generators; };

template <class P>
concept ProblemOfClasses = requires(const P& problem) { problem.accepts.generators; };

}  // namespace backtrack::detail
