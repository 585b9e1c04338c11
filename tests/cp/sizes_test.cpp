// Long arrays and huge domains, which have code of their own.

#include <numeric>

#include "cp/store/trail.hpp"
#include "random_model.hpp"
#include "support/catch.hpp"

namespace cp_test {

namespace {

Count count_of(const cp::Model& model) { return search(model.branch()).count().value(); }

}  // namespace

TEST_CASE("constraints on long arrays") {
    constexpr int n = 140;
    cp::Model base;
    const std::vector<cp::BoolVar> b = base.booleans("b", n);
    for (int at = 1; at < n; ++at) {
        base.post(implies(b[at], b[at - 1]));  // so the true ones come first, and there are n + 1 solutions
    }
    const auto count_with = [&](const cp::Constraint& constraint) {
        cp::Model model = base;
        model.post(constraint);
        return count_of(model);
    };
    CHECK(count_with(cp::any_of(b)) == n);
    CHECK(count_with(cp::odd_of(b)) == n / 2);
    CHECK(count_with(cp::sum(b) <= 100) == 101);
    CHECK(count_with(cp::sum(b) != 100) == n);
    CHECK(count_with(cp::sum(b) * cp::value_limit >= cp::value_limit) == n);
    CHECK(count_with(cp::count(b, 0) > 100) == n - 100);
    CHECK(count_with(cp::maximum(b) == 0) == 1);
    CHECK(count_with(cp::minimum(b) == 0) == n);
    CHECK(count_with(cp::element(b, cp::sum(b) - 70) == 1) == n - 69);
}

TEST_CASE("permutations of more than a word") {
    constexpr int n = 70;
    cp::Model model;
    std::vector<cp::IntVar> next;
    next.reserve(n);
    for (int at = 0; at < n; ++at) {
        // Five places may go to any of the first five, and the others form a path.
        next.push_back(at < 4 || at == n - 1 ? model.integer("next", {{0, 4}}) : model.integer("next", at + 1, at + 1));
    }
    const auto count_with = [&](const std::function<cp::Constraint(cp::Model&)>& make) {
        cp::Model copy = model;
        copy.post(make(copy));
        return count_of(copy);
    };
    CHECK(count_with([&](cp::Model&) { return cp::all_different(next); }) == 120);
    CHECK(count_with([&](cp::Model&) { return cp::circuit(next); }) == 24);
    CHECK(count_with([&](cp::Model&) { return cp::subcircuit(next); }) == 1 * 24 + 4 * 6 + 6 * 2 + 4 * 1 + 1);
    CHECK(count_with([&](cp::Model& copy) { return cp::inverse(next, copy.integers("back", n, -5, 200)); }) == 120);
}

TEST_CASE("all_different loses no solution where it closes ranges") {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        RandomModel random(seed, 0, 0, 0);
        for (int each = 0; each < 6; ++each) {
            const Value least = random.between(0, 5);
            Values domain(random.between(1, 3));
            std::iota(domain.begin(), domain.end(), least);
            random.add_variable(domain);
        }
        std::vector<Values> expected = random.solutions_by_brute_force();
        std::erase_if(expected, [](const Values& each) { return std::set(each.begin(), each.end()).size() != 6; });
        random.model.post(cp::all_different(random.variables),
                          seed % 2 == 0 ? cp::Strength::bounds : cp::Strength::domains);
        const cp::Tree tree = random.model.branch(random.variables, cp::in_order, cp::lower_half);
        CHECK((solutions_of(tree, random.variables) == expected));
        for (std::size_t at = 0; at < 6 && !expected.empty(); ++at) {
            const auto [least, greatest] =
                std::ranges::minmax(expected, {}, [&](const Values& each) { return each[at]; });
            const cp::State root = tree.root();
            CHECK(root.domains().min(random.variables[at]) == least[at]);
            CHECK(root.domains().max(random.variables[at]) == greatest[at]);
        }
    }
}

TEST_CASE("huge domains") {
    cp::Model model;
    const cp::IntVar x = model.integer("x", -cp::value_limit, cp::value_limit);
    const cp::IntVar y = model.integer("y", -cp::value_limit, cp::value_limit);
    const auto solutions_with = [&](const cp::Constraint& constraint) {
        cp::Model copy = model;
        copy.post(constraint);
        return solutions_of(copy.branch({x, y}), {x, y});
    };
    using Found = std::vector<Values>;
    CHECK(solutions_with(x * x == y && x == 50'000) == Found{{50'000, 2'500'000'000}});
    CHECK(solutions_with(x * x == y && y == cp::value_limit).size() == 2);
    CHECK(solutions_with(x * y == 7).size() == 4);
    CHECK(solutions_with(x + y == cp::value_limit && x - y == cp::value_limit - 2 && y >= 0 && y < 9) ==
          Found{{cp::value_limit - 1, 1}});
    CHECK(solutions_with(x < y && y < x).empty());
    CHECK(solutions_with(2 * x - 2 * y == 1).empty());
    CHECK(solutions_with(pow(cp::Expression(2), x) == y && y > 1'000'000 && x < 21) == Found{{20, 1 << 20}});
}

TEST_CASE("a trail gives back what it has packed") {
    struct Entry {
        std::uint64_t noise;
        std::uint64_t place;
    };
    const auto entry_at = [](std::uint64_t place) {
        return Entry{place % 5000 < 100 ? detail::Random(place).next() : place % 2, place};
    };
    cp::detail::Trail<Entry> trail;
    std::size_t wrong = 0;
    for (const std::size_t height : {900'000, 200'000, 800'000, 0}) {
        while (trail.height() < height) {
            trail.make_room(1);
            const Entry entry = entry_at(trail.height());
            trail.entries[trail.size++] = entry;
        }
        CHECK((height < 900'000 || trail.size < height));
        trail = cp::detail::Trail<Entry>(trail, std::pmr::new_delete_resource());
        std::size_t place = trail.height();
        trail.pop_to(height, [&](const Entry& entry) {
            --place;
            wrong += entry.place != place || entry.noise != entry_at(place).noise ? 1 : 0;
        });
        CHECK(place == height);
    }
    CHECK(wrong == 0);
}

TEST_CASE("a wide variable that few others decide is not tried value by value") {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        RandomModel random(seed, 0, 0, 0);
        cp::Model& model = random.model;
        model.set_tree_version(2);
        constexpr Value large = 1'000'000'000;
        Values far(4);
        std::ranges::generate(far, [&] { return random.between(large, large * large / 4); });
        const cp::IntVar sparse = random.variables[random.add_variable(far)];
        const Value least = random.between(large / 2, large);
        const cp::IntVar modulus = model.integer("modulus", least, least + 2);
        const cp::IntVar result = model.integer("result", -4 * large, 4 * large);
        const cp::IntVar shift = model.integer("shift", 0, 1);
        model.post(result == 3 * (sparse % modulus) - 7 * shift);
        model.hide({sparse, modulus, shift});
        std::set<Values> expected;
        for (const Value value : far) {
            for (Value each = 0; each < 6; ++each) {
                expected.insert({3 * (value % (least + each / 2)) - 7 * (each % 2)});
            }
        }
        const cp::Tree tree = model.branch({result}, cp::in_order, static_cast<cp::ValueChoice>(seed % 14));
        REQUIRE(search(tree).node_limit(5000).count().complete());
        CHECK((solutions_of(tree, {result}) == std::vector(expected.begin(), expected.end())));
    }
}

TEST_CASE("squares whose bounds creep do not hold up a solution") {
    cp::Model model;
    const cp::IntVar x = model.integer("x");
    const cp::IntVar y = model.integer("y");
    const cp::IntVar x_squared = model.integer("x squared");
    const cp::IntVar y_squared = model.integer("y squared");
    model.post(x * x == x_squared && y * y == y_squared && x_squared - y_squared == 77 && x + y == 11);
    CHECK(cp::solve(search(model.free_search())).value().solution->state.values({x, y}) == Values{9, 2});
}

TEST_CASE("bounds that take very long to meet do not hold up a limit") {
    cp::Model model;
    const auto x = model.integers("x", 3, 0, cp::value_limit);
    model.post(x[0] + x[2] < x[1] && x[1] + x[2] < x[0]);
    CHECK(search(model.branch(x)).node_limit(1).count().status() == Status::node_limit);
}

}  // namespace cp_test
