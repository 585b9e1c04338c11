// The linear relaxation, cores, presolve and local search. Brute force or the walk is the oracle.

#include <numeric>

#include "bounds_checker.hpp"
#include "random_model.hpp"
#include "support/catch.hpp"

namespace cp_test {

namespace {

/// For a model whose solutions the walk can list.
void check_against_walk(const RandomModel& random, std::uint64_t seed, std::size_t& solutions) {
    const std::vector<Values> all = solutions_of(random.model.branch(random.variables), random.variables);
    check_bounds(random.model, random.variables, all, seed);
    CHECK(cp::solve(search(random.model.free_search())).value().solution.has_value() == !all.empty());
    solutions += all.size();
}

void add_variables(RandomModel& random, Value count, Value least, Value greatest) {
    Values domain(greatest - least + 1);
    std::iota(domain.begin(), domain.end(), least);
    for (; count > 0; --count) {
        random.add_variable(domain);
    }
}

/// What `solve` proves within a number of nodes that is far too small for a search without `part`.
std::optional<Value> optimum_thanks_to(bool cp::Portfolio::* part, const cp::Model& model, std::uint64_t nodes) {
    cp::Portfolio portfolio{
        .walk = false, .relaxation = false, .cores = false, .presolve = false, .local_search = false};
    const auto solve = [&] {
        return cp::solve(search(model.free_search().with(portfolio)).threads(1).node_limit(nodes));
    };
    CHECK(!solve().complete());
    portfolio.*part = true;
    const cp::Solved solved = solve();
    REQUIRE(solved.complete());
    return solved.value().solution ? solved.value().cost.value_or(0) : std::optional<Value>();
}

}  // namespace

TEST_CASE("bounds lose no solution of an integer program") {
    std::size_t solutions = 0;
    for (std::uint64_t seed = 0; seed < seeds(150); ++seed) {
        CAPTURE(seed);
        RandomModel random(seed, 0, 0, 0);
        const Value least = random.pick<Value>({0, 0, -2, 1000});
        add_variables(random, random.between(4, 8), 0, 1);
        add_variables(random, random.between(0, 2), least, least + random.between(2, 5));
        const Value largest = random.pick<Value>({1, 9, 100, 1'000'000'000'000});
        for (Value left = random.between(1, 5); left > 0; --left) {
            cp::Expression sum;
            for (std::size_t at = 0; at < random.variables.size(); ++at) {
                const Value coefficient = random.chance(3) ? 0 : random.between(-largest / 2, largest);
                sum += coefficient * (random.variables[at] - random.pick(random.domains[at]));
            }
            const cp::Constraint holds = random.chance(5) ? sum == 0 : random.chance(2) ? sum <= 0 : sum >= 0;
            random.model.post(random.chance(4) ? iff(random.variables[0] == 1, holds) : holds);
        }
        check_against_walk(random, seed, solutions);
    }
    CHECK(solutions > 1000);
}

TEST_CASE("bounds lose no tour") {
    std::size_t solutions = 0;
    for (std::uint64_t seed = 0; seed < seeds(150) / 10; ++seed) {
        CAPTURE(seed);
        RandomModel random(seed, 0, 0, 0);
        const Value size = random.between(4, 7);
        add_variables(random, size, 0, size - 1);
        const std::vector<cp::IntVar> next = random.variables;
        random.model.post(cp::circuit(next));
        for (const cp::IntVar each : next) {
            Values lengths(size);
            std::ranges::generate(lengths, [&] { return random.between(0, 99); });
            random.variables.push_back(random.model.integer("length", 0, 99));
            random.model.post(random.variables.back() == cp::element(lengths, each));
        }
        check_against_walk(random, seed, solutions);
    }
    CHECK(solutions > 1000);
}

TEST_CASE("presolve keeps a best solution where variables are dominated or alike") {
    std::size_t solutions = 0;
    for (std::uint64_t seed = 0; seed < 4 * seeds(150); ++seed) {
        CAPTURE(seed);
        RandomModel random(seed, 0, 0, 0);
        add_variables(random, 3, 0, 1);
        add_variables(random, 3, 0, random.pick<Value>({1, 2, 3}));
        const auto sum = [&] {
            cp::Expression made = random.between(-3, 1);
            for (const cp::IntVar each : random.variables) {
                made += random.pick<Value>({0, 0, 0, 1, 1, -1}) * each;
            }
            return made;
        };
        for (Value left = random.between(1, 3); left > 0; --left) {
            const cp::Constraint flag = cp::BoolVar{random.variables[random.between(0, 2)]};
            random.model.post(random.pick<cp::Constraint>(
                {sum() <= 0, sum() == 0, implies(flag, sum() <= 0), iff(!flag, sum() <= 0), sum() <= 0 || sum() <= 0,
                 cp::maximum({sum(), sum()}) <= sum(), cp::minimum({sum(), sum()}) == random.pick(random.variables)}));
        }
        check_against_walk(random, seed, solutions);
    }
    CHECK(solutions > 1000);
}

TEST_CASE("presolve keeps a best solution where values are only names") {
    for (std::uint64_t seed = 0; seed < 2 * seeds(150); ++seed) {
        CAPTURE(seed);
        RandomModel random(seed, 0, 0, 0);
        add_variables(random, 5, 1, random.between(2, 4));
        const std::vector<cp::IntVar> x = random.variables;
        const cp::IntVar top = random.model.integer("top", random.between(0, 3), 4);
        cp::Expression cost =
            random.pick<cp::Expression>({0, top, cp::maximum(x), -cp::maximum(x), cp::maximum({x[0], x[1]})});
        for (const cp::IntVar each : x) {
            random.model.post(seed % 2 == 0 && !random.chance(10) ? each <= top : cp::all_of({}));
            const cp::IntVar other = random.pick(x);
            cost += random.between(-1, 2) * cp::Expression(each == random.pick(x));
            random.model.post(random.chance(15)  ? each != other + 1
                              : random.chance(5) ? cp::all_different({x[0], x[2], x[4]})
                                                 : each != other || cp::Constraint(each == x[3]));
        }
        random.model.minimize(cost);
        const cp::Tree tree = random.model.free_search();
        CHECK(cp::solve(search(tree.with({.walk = false}))).value().cost ==
              cp::solve(search(tree.with({.nogoods = false}))).value().cost);
    }
}

TEST_CASE("the relaxation proves a knapsack") {
    RandomModel random(1, 0, 0, 0);
    constexpr Value capacity = 1200;
    Values best(capacity + 1);
    cp::Expression weight;
    cp::Expression worth;
    const auto taken = random.model.booleans("taken", 60);
    for (const cp::BoolVar is_taken : taken) {
        const Value own_weight = random.between(10, 90);
        const Value own_worth = random.between(10, 90);
        weight += own_weight * is_taken;
        worth += own_worth * is_taken;
        for (Value room = capacity; room >= own_weight; --room) {
            best[room] = std::max(best[room], best[room - own_weight] + own_worth);
        }
    }
    random.model.post(weight <= capacity);
    random.model.maximize(worth);
    CHECK(optimum_thanks_to(&cp::Portfolio::relaxation, random.model, 20'000) == best.back());
    const cp::Tree in_order = random.model.branch({cp::Phase(taken, cp::in_order, cp::max_value)});
    CHECK(cp::solve(search(in_order).threads(1)).value().cost == best.back());
}

TEST_CASE("cores prove a sum of many parts that have little to do with each other") {
    cp::Model model;
    const auto covers = model.booleans("cover", 120);
    cp::Expression used;
    for (std::size_t at = 0; at < covers.size(); ++at) {
        model.post(covers[at] || covers[(at + 40) % 120]);  // 40 triangles
        used += covers[at];
    }
    model.minimize(used);
    CHECK(optimum_thanks_to(&cp::Portfolio::cores, model, 60'000) == 80);
}

TEST_CASE("presolve does not try each naming of the colours") {
    cp::Model model;
    const auto colors = model.integers("color", 14, 1, 13);
    for (std::size_t one = 0; one < colors.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            model.post(colors[one] != colors[other]);
        }
    }
    CHECK(!optimum_thanks_to(&cp::Portfolio::presolve, model, 5000));
}

TEST_CASE("a local search satisfies many random clauses") {
    RandomModel random(1, 0, 0, 0);
    const auto bits = random.model.booleans("b", 1500);
    for (int left = 5900; left > 0; --left) {
        cp::Constraints parts;
        for (int each = 0; each < 3; ++each) {
            const cp::Constraint bit = random.pick(bits);
            parts.push_back(random.chance(2) ? bit : !bit);
        }
        random.model.post(cp::any_of(parts));
    }
    CHECK(optimum_thanks_to(&cp::Portfolio::local_search, random.model, 30'000));
}

TEST_CASE("a cycle of precedences is refuted at once, however wide the domains") {
    for (std::uint64_t seed = 0; seed < seeds(150) / 5; ++seed) {
        CAPTURE(seed);
        RandomModel random(seed, 0, 0, 0);
        cp::Model& model = random.model;
        const auto starts = model.integers("start", 4, 0, 1'000'000'000'000);
        const auto lengths = model.integers("length", 4, -1, 2);
        const auto next = model.integers("next", 4, 0, 3);
        for (std::size_t at = 0; at < starts.size(); ++at) {
            const cp::Expression end = starts[at] + lengths[at];
            const cp::IntVar other = random.pick(starts);
            model.post(random.pick<cp::Constraint>({end <= other, end == other, cp::maximum({end, starts[0]}) <= other,
                                                    end <= cp::element(starts, next[at]),
                                                    implies(next[at] != 1, 2 * end <= 2 * other + 1)}));
        }
        model.maximize(cp::sum(lengths) - 3 * cp::count(next, 1));
        const cp::Solved wide = cp::solve(search(model.free_search().with({.walk = false, .relaxation = false})));
        std::ranges::for_each(starts, [&](cp::IntVar start) { model.post(start <= 8); });
        CHECK(wide.value().cost == cp::solve(search(model.free_search().with({.nogoods = false}))).value().cost);
    }
    cp::Model model;
    model.set_tree_version(2);
    const auto x = model.integers("x", 2, 0, 1'000'000'000'000);
    const cp::IntVar length = model.integer("length", 1, 5);
    model.post(x[0] + length <= x[1] && x[1] + length <= x[0]);
    CHECK(search(model.free_search()).count().value() == 0);
}

}  // namespace cp_test
