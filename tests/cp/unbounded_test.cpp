// An answer is complete only if it holds for all integers.

#include "backtrack/cp/cp.hpp"
#include "support/catch.hpp"

namespace unbounded_test {

using namespace backtrack;

TEST_CASE("solutions beyond the searched values leave the answer partial") {
    cp::Model model;
    const cp::IntVar y = model.integer("y");
    SECTION("a better one") {
        const cp::IntVar x = model.integer("x", {{1, 1}, {1'000'000'000, 1'000'000'000}});
        model.post(1'000'000'000 * x == y);
        model.maximize(x);
        const cp::Solved solved = cp::solve(search(model.branch()));
        CHECK(solved.status() == Status::truncated);
        CHECK(solved.so_far().cost == 1);
        CHECK_FALSE(solved.so_far().bound);
    }
    SECTION("the only one") {
        const cp::IntVar x = model.integer("x", 800'000'000, 800'000'001);
        model.post(x * x == y);
        CHECK(cp::solve(search(model.branch())).status() == Status::truncated);
        CHECK(search(model.branch()).first().status() == Status::truncated);
    }
    SECTION("some of a count") {
        model.post(pow(2, model.integer("n", 0, 100)) == y);
        const Outcome<Count> count = search(model.branch()).count();
        CHECK(count.status() == Status::truncated);
        CHECK(count.so_far() == 59);
        CHECK_THAT(model.branch().left_out(), containing("'y' has no bounds"));
    }
}

TEST_CASE("bounds that follow from the constraints keep the proofs") {
    cp::Model model;
    const cp::IntVar y = model.integer("y");
    const cp::IntVar z = model.integer("z");
    SECTION("through a definition") {
        const cp::IntVar x = model.integer("x", 1, 2);
        model.post(200'000'000'000'000'000 * x == y);
        model.post(z == y - x);
        model.maximize(y);
        CHECK(search(model.branch()).count().value() == 2);
        CHECK(cp::solve(search(model.branch())).value().cost == 400'000'000'000'000'000);
    }
    SECTION("through the objective") {
        model.post(y >= 3 && z >= y + 4);
        model.minimize(y + z);
        CHECK(cp::solve(search(model.branch())).value().cost == 10);
    }
    SECTION("for a contradiction") {
        model.post(y < z && z < y);
        CHECK_FALSE(cp::solve(search(model.branch())).value().solution);
    }
}

}  // namespace unbounded_test
