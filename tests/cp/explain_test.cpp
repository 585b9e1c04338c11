#include <sstream>

#include "backtrack/problems/flatzinc/flatzinc_file.hpp"
#include "random_model.hpp"
#include "support/catch.hpp"

namespace cp_test {

namespace {

/// Named constraints on four variables.
struct NamedModel {
    explicit NamedModel(std::uint64_t seed) : random(seed, 4, 0, 2) {
        for (int each = 0; each < 9; ++each) {
            const Value total = random.between(0, 4);
            const Statement statement = random.on_operands(
                2, [=](auto& a) { return a[0] + a[1] != total && a[0] != a[1]; },
                [=](auto& a) { return a[0] + a[1] != total && a[0] != a[1]; });
            const std::string name = "rule " + std::to_string(random.between(0, 6));
            random.model.post(name, statement.constraint);
            statements.emplace_back(name, statement);
        }
    }

    bool has_solution_under(const cp::Conflict& names) const {
        return std::ranges::any_of(random.solutions_by_brute_force(), [&](const Values& values) {
            return std::ranges::all_of(statements, [&](const auto& each) {
                return std::ranges::count(names, each.first) == 0 || each.second.holds(values);
            });
        });
    }

    RandomModel random;
    std::vector<std::pair<std::string, Statement>> statements;
};

}  // namespace

TEST_CASE("a conflict has no solution, and without any one of its names it has") {
    std::set<std::size_t> sizes;
    for (std::uint64_t seed = 0; seed < 80; ++seed) {
        CAPTURE(seed);
        const NamedModel named(seed);
        const auto all = search(named.random.model.free_search());
        const std::optional<cp::Conflict> conflict = cp::explain(all).value();
        REQUIRE(conflict.has_value() == (all.count().value() == 0));
        sizes.insert(conflict ? conflict->size() : 0);
        CHECK((!conflict || !named.has_solution_under(*conflict)));
        for (const std::string& name : conflict.value_or(cp::Conflict())) {
            cp::Conflict fewer = *conflict;
            std::erase(fewer, name);
            CHECK(named.has_solution_under(fewer));
        }
    }
    CHECK(sizes.size() >= 3);
}

TEST_CASE("an explanation that is stopped has the smallest conflict so far") {
    cp::Model model;
    const auto x = model.integers("x", 6, 1, 5);
    model.post("idle", x[0] + x[1] >= 3);
    for (std::size_t one = 0; one < x.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            model.post(std::to_string(other) + " and " + std::to_string(one), x[one] != x[other]);
        }
    }
    const auto whole = cp::explain(search(model.free_search()));
    CHECK(whole.value()->size() == 15);
    const auto stopped = cp::explain(search(model.free_search()).node_limit(whole.statistics().nodes - 5));
    CHECK(stopped.status() == Status::node_limit);
    CHECK(stopped.so_far()->size() >= 15);
    CHECK_FALSE(cp::explain(search(model.free_search()).node_limit(3)).so_far());
    CHECK_THROWS_AS(cp::explain(search(model.free_search()).depth_limit(3)), std::invalid_argument);
}

TEST_CASE("a FlatZinc constraint is known by its author's name, or else by its line") {
    std::istringstream text(R"x(var 1..3: x; var 1..3: y; var 1..3: z; var 1..3: w;
var bool: b :: var_is_introduced;
constraint int_lt_reif(x, y, b) :: defines_var(b) :: mzn_constraint_name("idle");
constraint int_ne(x, z) :: mzn_constraint_name("idle");
constraint bool_eq(b, true) :: mzn_constraint_name("x, \"first\"");
constraint int_lt(y, z) :: mzn_path("/home/model.mzn|12|3|12|9|bin|'<';");
constraint int_lt(z, w);
solve satisfy;)x");
    const flatzinc::FlatModel flat = flatzinc::read_flatzinc(text);
    const auto found = cp::explain(search(flat.tree()), {[&](std::size_t earlier) { return flat.origin_of(earlier); }});
    CHECK(found.value() == cp::Conflict{"x, \"first\"", "model.mzn line 12", "line 7"});
}

}  // namespace cp_test
