// Hidden variables, branching, optimisation and long runs of a model.

#include <unistd.h>

#include <filesystem>

#include "backtrack/checkpoint/checkpoint.hpp"
#include "random_model.hpp"
#include "support/catch.hpp"

namespace cp_test {

namespace {

/// Some sums and differences on five variables, which leave some solutions.
RandomModel loose_model(std::uint64_t seed) {
    RandomModel random(seed, 5, -1, 2);
    random.post(random.on_operands(
        3, [](auto& a) { return all_different(a); }, [](auto& a) { return std::set(a.begin(), a.end()).size() == 3; }));
    random.post(random.on_operands(
        3, [](auto& a) { return a[0] + a[1] != 2 * a[2]; }, [](auto& a) { return a[0] + a[1] != 2 * a[2]; }));
    random.post(random.on_operands(
        3, [](auto& a) { return a[0] <= a[1] || a[2] == 1; }, [](auto& a) { return a[0] <= a[1] || a[2] == 1; }));
    return random;
}

template <class X>
concept CanChain = requires(X x) { (1 <= x) <= 3; };

struct Queens {
    cp::Model model;
    std::vector<cp::IntVar> q;

    explicit Queens(int n) : q(model.integers("q", n, 0, n - 1)) {
        model.post(cp::all_different(q));
        model.post(cp::all_different(q, std::views::iota(0, n)));
        model.post(cp::all_different(q, std::views::iota(0, n) | std::views::reverse));
    }

    void minimize_products() {
        cp::Expression total;
        for (std::size_t row = 0; row < q.size(); ++row) {
            total += q[row] * (row * row % 7);
        }
        model.minimize(total);
    }
};

/// `count` variables with `count - 1` values, pairwise different if `flag` holds. Only a search can refute that.
void add_pigeons(cp::Model& model, cp::BoolVar flag, int count) {
    const auto holes = model.integers("hole", count, 1, count - 1);
    for (int one = 0; one < count; ++one) {
        model.hide(holes[one]);
        for (int other = 0; other < one; ++other) {
            model.post(implies(flag, holes[one] != holes[other]));
        }
    }
}

}  // namespace

TEST_CASE("solutions that differ only in hidden variables are one") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        RandomModel random = loose_model(seed);
        const auto shown = static_cast<std::size_t>(random.between(0, 4));
        std::set<Values> expected;
        for (Values each : random.solutions_by_brute_force()) {
            each.resize(shown);
            expected.insert(each);
        }
        for (const cp::IntVar variable : std::span(random.variables).subspan(shown)) {
            random.model.hide(variable);
        }
        CHECK((solutions_of(random.tree(), std::span(random.variables).first(shown)) ==
               std::vector(expected.begin(), expected.end())));
    }
}

TEST_CASE("a long search for hidden values takes several moves") {
    cp::Model model;
    const cp::BoolVar flag = model.boolean("flag");
    add_pigeons(model, flag, 9);
    const cp::Tree tree = model.branch({flag}, cp::in_order, cp::max_value);
    const Outcome<Count> counted = search(tree).count();
    CHECK(counted.value() == 1);
    CHECK(counted.statistics().nodes > 3);
    CHECK(search(tree).node_limit(2).count().status() == Status::node_limit);
}

TEST_CASE("a count that learns its weights first has the same tree each time") {
    const Queens queens(10);
    const Outcome<Count> one = search(queens.model.free_search()).count();
    const Outcome<Count> two = search(queens.model.free_search()).threads(2).count();
    CHECK(one.value() == 724);
    CHECK(two.value() == 724);
    CHECK(one.statistics().nodes == two.statistics().nodes);
}

TEST_CASE("solve finds the optimum of brute force") {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        RandomModel random = loose_model(seed);
        const auto& x = random.variables;
        const Value sign = random.chance(2) ? 1 : -1;
        std::optional<Value> least;
        for (const Values& v : random.solutions_by_brute_force()) {
            const Value cost = v[0] * v[1] - 3 * v[2] + v[4];
            least = std::min(least.value_or(cost), cost);
        }
        const cp::Expression cost = x[0] * x[1] - 3 * x[2] + x[4];
        sign > 0 ? random.model.minimize(cost) : random.model.maximize(-cost);
        random.model.hide(x[random.between(0, 4)]);
        const cp::Tree tree = random.chance(3) ? random.model.free_search() : random.tree();
        Values told;
        const auto best =
            cp::solve(search(tree), {.on_improvement = [&](auto&, Value each) { told.push_back(sign * each); }})
                .value();
        REQUIRE(best.solution.has_value() == least.has_value());
        if (least) {
            CHECK(best.cost == sign * *least);
            CHECK(best.bound == best.cost);
            CHECK(told.back() == *least);
            CHECK(std::ranges::adjacent_find(told, std::less_equal()) == told.end());
            CHECK_FALSE(cp::solve(search(tree), {.better_than = best.cost}).value().solution);
            CHECK(cp::solve(search(tree), {.better_than = sign * (*least + 1)}).value().cost == best.cost);
        }
    }
}

TEST_CASE("without nogoods, solve is the same on any number of threads, and a limit keeps its best solution") {
    Queens queens(8);
    queens.minimize_products();
    for (const cp::Tree& tree : {queens.model.branch(queens.q).with({.nogoods = false}),
                                 queens.model.free_search().with({.nogoods = false})}) {
        const cp::Solved one = cp::solve(search(tree));
        auto divided = search(tree).threads(3);
        detail::Access::settings(divided).forced_slice = 3;
        const cp::Solved three = cp::solve(divided);
        CHECK(one.value().solution->state == three.value().solution->state);
        CHECK(one.statistics().nodes == three.statistics().nodes);

        const cp::Solved stopped = cp::solve(search(tree).node_limit(one.statistics().nodes - 1));
        CHECK(stopped.status() == Status::node_limit);
        CHECK(stopped.so_far().cost >= one.value().cost);
        CHECK(stopped.so_far().bound <= one.value().cost);
        CHECK(cp::solve(search(tree).solution_limit(1)).status() == Status::solution_limit);
        CHECK(cp::solve(search(tree), {.gap = 0.999}).statistics().nodes <= one.statistics().nodes);
    }
}

TEST_CASE("a model is saved, resumed and sharded") {
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("cp-test-" + std::to_string(getpid()));
    std::filesystem::create_directory(folder);
    Queens queens(8);
    const auto all = search(queens.model.branch(queens.q, cp::smallest_domain, cp::random_value));
    CHECK_FALSE(all.checkpoint(Checkpoint(folder / "count")).node_limit(100).count().complete());
    CHECK(all.checkpoint(Checkpoint(folder / "count")).threads(2).count().value() == 92);
    for (const unsigned index : {0U, 1U}) {
        const Checkpoint shard(folder / std::to_string(index), {.shard = Shard{index, 2}});
        CHECK(all.checkpoint(shard).count().status() == Status::shard_complete);
    }
    CHECK(all.checkpoint(Checkpoint::merge({folder / "0", folder / "1"})).count().value() == 92);

    queens.minimize_products();
    for (const cp::Tree& tree : {queens.model.branch(queens.q).with({.nogoods = false}),
                                 queens.model.free_search().with({.nogoods = false})}) {
        const cp::Solved whole = cp::solve(search(tree));
        std::filesystem::remove(folder / "best");
        const auto saved = [&] { return search(tree).checkpoint(Checkpoint(folder / "best")); };
        CHECK_FALSE(cp::solve(saved().node_limit(whole.statistics().nodes / 2)).complete());
        CHECK(cp::solve(saved()).value().solution->state == whole.value().solution->state);
        CHECK_THROWS_WITH(cp::solve(search(tree).checkpoint(Checkpoint(folder / "s", {.shard = Shard{0, 2}}))),
                          Catch::Matchers::StartsWith("a model with an objective cannot be sharded"));
    }
    std::filesystem::remove_all(folder);
}

TEST_CASE("each choice of variable and of value makes its first decision") {
    cp::Model model;
    const cp::IntVar a = model.integer("a", 3, 6);
    const cp::IntVar b = model.integer("b", {{1, 2}, {4, 4}, {9, 10}, {20, 20}});
    const cp::IntVar c = model.integer("c", {{2, 2}, {7, 7}});
    model.post(c != a + 10 * b - 40);
    model.post(c + a != 10);
    const auto first_move = [&](const cp::Variables& variables, cp::VariableChoice variable, cp::ValueChoice value) {
        const cp::Tree tree = model.branch(variables, variable, value);
        return tree.describe(search(tree).first().value()->moves[0]);
    };
    for (const auto& [choice, move] : {std::pair(cp::in_order, "a = 3"),
                                       {cp::smallest_domain, "c = 2"},
                                       {cp::largest_domain, "b = 1"},
                                       {cp::smallest_min, "b = 1"},
                                       {cp::largest_max, "b = 1"},
                                       {cp::most_constraints, "a = 3"},
                                       {cp::largest_regret, "c = 2"},
                                       {cp::domain_over_weight, "c = 2"}}) {
        CHECK(first_move({a, b, c}, choice, cp::min_value) == move);
    }
    for (const auto& [choice, move] : {std::pair(cp::max_value, "b = 20"),
                                       {cp::middle_value, "b = 10"},
                                       {cp::median_value, "b = 4"},
                                       {cp::lower_half, "b <= 10"},
                                       {cp::upper_half, "b >= 11"},
                                       {cp::first_range, "b <= 2"},
                                       {cp::not_min_value, "b != 1"},
                                       {cp::not_median_value, "b != 4"}}) {
        CHECK(first_move({b}, cp::in_order, choice) == move);
    }
}

TEST_CASE("a user's brancher is followed, and refused where it could repeat solutions") {
    Queens queens(6);
    const cp::IntVar last = queens.q.back();
    const auto always = [](cp::Decision decision) { return cp::Phase([=](const cp::Domains&) { return decision; }); };
    const cp::Tree tree = queens.model.branch({cp::Phase([=](const cp::Domains& domains) {
        return domains.is_fixed(last) ? std::nullopt
                                      : std::optional(cp::Decision{last, cp::Relation::equal, domains.max(last)});
    })});
    CHECK(search(tree).count().value() == 4);
    CHECK(search(tree).first().value()->state[last] == 4);
    CHECK_THROWS_AS(search(queens.model.branch({always({last, cp::Relation::at_most, 2})})).count(), std::logic_error);
    queens.model.hide(last);
    CHECK_THROWS_WITH(search(queens.model.branch({always({last, cp::Relation::at_most, 2})})).count(),
                      Catch::Matchers::EndsWith("could repeat solutions"));
}

TEST_CASE("many small improvements take few nodes") {
    cp::Model model;
    const cp::IntVar x = model.integer("x", 0, 300);
    model.maximize(x);
    const cp::Solved climbed = cp::solve(search(model.branch({x}, cp::in_order, cp::min_value)));
    CHECK(climbed.value().cost == 300);
    CHECK(climbed.statistics().nodes < 2000);

    cp::Model wide;
    const auto v = wide.integers("v", 2, 0, 1'000'000'000);
    wide.post(v[0] <= v[1] && v[0] + v[1] <= 1'500'000'001);
    wide.maximize(v[0]);
    CHECK(cp::solve(search(wide.free_search()).node_limit(20'000)).value().cost == 750'000'000);
}

TEST_CASE("arguments as users write them") {
    cp::Model model;
    const auto x = model.integers("x", 2, 0, 5);
    const auto count_with = [&](const cp::Constraint& constraint) {
        cp::Model copy = model;
        copy.post(constraint);
        return search(copy.branch()).count().value();
    };
    CHECK(count_with(cp::any_of({true, x[0] > 1})) == 36);
    CHECK(count_with(cp::any_of({false, x[0] > 1})) == 24);
    CHECK(count_with(cp::all_of({false, x[0] > 1})) == 0);
    CHECK(count_with(cp::member(x[0], std::vector{1, 2})) == 12);
    CHECK(count_with(cp::table(x, std::vector<std::vector<int>>{{1, 2}, {3, 4}})) == 2);
    CHECK(count_with(cp::lex_less({x[0], 6 / x[1]}, {3})) == 15);
    CHECK_FALSE(CanChain<cp::IntVar>);
}

TEST_CASE("what a model refuses leaves it unchanged") {
    cp::Model model;
    const cp::IntVar x = model.integer("x", 0, 3);
    const cp::IntVar huge = model.integer("huge", cp::value_limit, cp::value_limit);
    CHECK_THROWS_AS(model.post(x == 1 && huge * huge + x >= 0), std::invalid_argument);
    CHECK_THROWS_AS(model.post(x == 1 && cp::all_different({huge + 1, x})), std::invalid_argument);
    CHECK_THROWS_AS(model.post(x == 1 && !cp::regular({x}, {0, {{0, 1, 0}, {0, 1, 1}}, {1}})), std::invalid_argument);
    CHECK_THROWS_AS(model.post(cp::IntVar{7} == 1), std::invalid_argument);
    CHECK_THROWS_AS(model.post(cp::Model().integer("foreign", 0, 1) == 1), std::invalid_argument);
    CHECK_THROWS_AS(model.post("a,b", x == 1), std::invalid_argument);
    CHECK_THROWS_AS(model.integer("y", 0, cp::value_limit + 1), std::invalid_argument);
    CHECK_THROWS_AS(model.branch({cp::IntVar{}}), std::invalid_argument);
    CHECK_THROWS_AS(cp::solve(search(model.branch({x})), {.better_than = 1}), std::invalid_argument);
    CHECK(search(model.branch({x})).count().value() == 4);
}

}  // namespace cp_test
