#include <random>
#include <set>

#include "backtrack/cp/cp.hpp"
#include "support/catch.hpp"

using namespace backtrack;

TEST_CASE("a model up to permutations of its variables has the least solution of each class") {
    using Row = std::vector<cp::Value>;
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        cp::Model model;
        const std::vector<cp::IntVar> x = model.integers("x", 2 + seed % 5, 0, 2);
        model.post(cp::sum(x) <= static_cast<cp::Value>(2 + seed % 4));
        std::vector<cp::Variables> generators(1 + seed % 2, x);
        for (cp::Variables& generator : generators) {
            std::ranges::shuffle(generator, random);
        }
        const auto all = search(model.branch(x, seed % 3 == 0 ? cp::smallest_domain : cp::in_order));

        // Solutions come in rising order, so the first that is met of each class is its least.
        std::set<Row> rows;
        all.for_each([&](const cp::Solution& found) { rows.insert(found.state.values(x)); });
        std::set<Row> least;
        while (!rows.empty()) {
            least.insert(*rows.begin());
            for (std::vector<Row> open{*rows.begin()}; !open.empty();) {
                const Row row = open.back();
                open.pop_back();
                for (const cp::Variables& generator : rows.erase(row) != 0 ? generators : decltype(generators)()) {
                    Row& image = open.emplace_back();
                    for (const cp::IntVar variable : generator) {
                        image.push_back(row[variable.index - x.front().index]);
                    }
                }
            }
        }
        const auto classes = cp::up_to(all, x, generators);
        std::set<Row> kept;
        classes.for_each([&](const cp::Solution& found) { kept.insert(found.state.values(x)); });
        REQUIRE(kept == least);
        REQUIRE(classes.use_pruners({}).count().value() == least.size());
    }
}

TEST_CASE("the group of a model prunes, and its generators must be permutations") {
    cp::Model model;
    const std::vector<cp::IntVar> x = model.integers("x", 5, 0, 4);
    const auto all = search(model.branch(x));
    const Outcome<Count> bags =
        cp::up_to(all, x, {{x[1], x[0], x[2], x[3], x[4]}, {x[1], x[2], x[3], x[4], x[0]}}).count();
    CHECK(bags.value() == 126);
    CHECK(5 * bags.statistics().nodes < all.count().statistics().nodes);
    CHECK_THROWS_WITH(cp::up_to(all, x, {{x[0], x[0], x[2], x[3], x[4]}}),
                      containing("generator 1 is not the variables"));
}
