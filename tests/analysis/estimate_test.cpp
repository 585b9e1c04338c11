#include <cmath>

#include "analysis/models.hpp"
#include "support/catch.hpp"

using namespace backtrack;
using namespace backtrack::analysis;
using namespace std::chrono_literals;
using namespace test;

TEST_CASE("intervals mostly hold the truth, with pruners and weights") {
    Rules rules{{4, 7, 10}};
    rules.weight = [](const Number& s, int digit) { return s.size() != 1 || digit == s[0] ? 1 : digit > s[0] ? 2 : 0; };
    const auto search = rules.search();
    const auto truth = search.count();
    const auto holds = [](const Figure& figure, auto value) {
        return figure.low <= static_cast<double>(value) && static_cast<double>(value) <= figure.high;
    };
    int nodes = 0;
    int solutions = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Estimate guess = estimate(search, {.seed = seed, .probes = 12});
        CHECK(guess.nodes.high < 1.5 * guess.nodes.low);
        nodes += holds(guess.nodes, truth.statistics().nodes) ? 1 : 0;
        solutions += holds(*guess.solutions, truth.value()) ? 1 : 0;
    }
    CHECK(nodes >= 16);
    CHECK(solutions >= 16);
}

TEST_CASE("an even tree is estimated exactly, however large") {
    const Estimate guess = estimate(Rules{{10, 30, 0}}.search().use_pruners({}).depth_limit(25), {.probes = 3});
    CHECK(std::abs(guess.nodes.value / 1.1111111111111111e25 - 1) < 1e-9);
    CHECK_THAT(render(guess), containing("1.11e25"));
    CHECK_THAT(render(guess), containing("unreliable: no probe met a solution"));
}

TEST_CASE("a search that ends within the trial run is reported as exact") {
    const Estimate guess = estimate(Rules{{4, 4, 6}}.search(), {.time_limit = 1h});
    CHECK(guess.exact);
    CHECK(guess.solutions->low == 44);
    CHECK(guess.warnings.empty());
}

TEST_CASE("a lopsided tree and a bound are called unreliable") {
    Rules rules{{8, 12, 40}};
    rules.rest = [](const Number&, int) { return false; };
    rules.state = [](const Number& s, const Bounds&) { return s.size() > 4 && (s[0] + s[1] + s[2] + s[3]) != 1; };
    CHECK_THAT(render(estimate(rules.search(), {.probes = 100})), containing("lopsided"));
    CHECK_THAT(render(estimate({Rules{{10, 14, 60}}.search(), Minimizing{&squares}}, {.probes = 2})),
               containing("unreliable: the bound"));
}
