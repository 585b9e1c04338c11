// The portfolio, on models that are large enough for it to restart and to forget. The walk is the oracle.

#include <unistd.h>

#include <filesystem>

#include "backtrack/checkpoint/checkpoint.hpp"
#include "cp/portfolio/portfolio.hpp"
#include "random_model.hpp"
#include "reason_checker.hpp"
#include "support/catch.hpp"

namespace cp_test {

namespace {

/// Variables with small, wide and very wide domains, under some constraints of each kind, with an objective.
class MixedModel {
public:
    MixedModel(std::uint64_t seed, Value size) : random_(seed), size_(size) {
        x = model.integers("x", size, 0, size - 1);
        model.post(seed % 3 == 0 ? cp::circuit(x) : cp::all_different(x),
                   seed % 2 == 0 ? cp::Strength::usual : cp::Strength::domains);
        const Value scale = std::array<Value, 3>{1, 20, 30'000}.at(below(3));
        const auto starts = model.integers("start", 4, 0, 9 * scale);
        const Values lengths = values(4, 1, 3, scale);
        model.post(below(2) == 0 ? cp::disjunctive(starts, lengths)
                                 : cp::cumulative(starts, lengths, values(4, 1, 3), 4));
        cp::Expression cost = cp::maximum(starts);
        for (const cp::IntVar start : starts) {
            model.post(implies(any() <= any(), start >= scale * any()));
        }
        for (const cp::IntVar each : x) {
            cost += cp::element(values(size, 0, 9, scale), each);
        }
        for (Value left = size / 2; left > 0; --left) {
            model.post(constraint());
        }
        model.minimize(cost);
    }

    cp::Model model;
    std::vector<cp::IntVar> x;

private:
    Value below(Value end) { return static_cast<Value>(random_.below(end)); }
    cp::IntVar any() { return x[below(size_)]; }

    Values values(Value count, Value least, Value greatest, Value scale = 1) {
        Values made(count);
        std::ranges::generate(made, [&] { return scale * (least + below(greatest - least + 1)); });
        return made;
    }

    cp::Constraint constraint() {
        const std::array v{any(), any(), any(), any()};
        switch (below(7)) {
            case 0:
                return v[0] * v[1] != v[2] + v[3];
            case 1:
                return abs(v[0] - v[1]) > 1 || v[2] % 3 == 0;
            case 2:
                return cp::element(x, v[0]) != v[1];
            case 3:
                return cp::lex_less_equal({v[0] / 3, v[1]}, {v[2] / 3, v[3]});
            case 4:
                return cp::count({v[0] / 2, v[1] / 2, v[2] / 2}, below(size_ / 2)) <= 1;
            case 5: {
                std::vector<Values> rows(size_ * size_);
                std::ranges::generate(rows, [&] { return values(2, 0, size_ - 1); });
                return cp::table({v[0], v[1]}, rows);
            }
            default:
                return 2 * v[0] + 3 * v[1] - v[2] <= 3 * size_;
        }
    }

    detail::Random random_;
    Value size_;
};

std::optional<Value> optimum_by_walking(const cp::Model& model, const cp::Variables& first) {
    return cp::solve(search(model.branch({cp::Phase(first, cp::smallest_domain)}).with({.nogoods = false})))
        .value()
        .cost;
}

/// Random clauses of three literals, so many that about half of such models have a solution.
cp::Model clauses_model(std::uint64_t seed, std::size_t count, std::vector<cp::BoolVar>& bits) {
    detail::Random random(seed);
    cp::Model model;
    bits = model.booleans("b", count);
    for (std::size_t left = count * 43 / 10; left > 0; --left) {
        cp::Constraints parts;
        for (int each = 0; each < 3; ++each) {
            const cp::BoolVar bit = bits[random.below(count)];
            parts.push_back(random.below(2) == 0 ? cp::Constraint(bit) : !bit);
        }
        model.post(cp::any_of(parts));
    }
    return model;
}

std::uint64_t failures_in(const Statistics& statistics) {
    std::uint64_t failures = 0;
    std::ranges::for_each(statistics.cuts, [&](const PrunerCuts& each) { failures += each.cuts; });
    return failures;
}

}  // namespace

TEST_CASE("every reason of a portfolio is right") {
    std::uint64_t checked = 0;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        const MixedModel mixed(seed, 6);
        const cp::Tree tree = mixed.model.free_search({}, seed).with({.walk = false});
        const cp::Solved solved = cp::detail::solve_by_learning(tree, {}, {}, reason_checker(checked));
        CHECK(solved.value().cost == optimum_by_walking(mixed.model, mixed.x));
    }
    CHECK(checked > 1000);
}

TEST_CASE("each part of a portfolio finds the optimum of the walk") {
    std::uint64_t restarts = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        const MixedModel mixed(seed, 11);
        const std::vector<cp::Portfolio> portfolios{
            {},
            {.walk = false, .neighborhoods = false, .bound_probing = false},
            {.walk = false, .activity = false},
            {.restarts = cp::RestartSchedule{cp::RestartSchedule::Kind::geometric, 3}},
            {.restarts = cp::RestartSchedule{.scale = 5}, .neighborhood = cp::Neighborhood{mixed.x, 0.5}}};
        const cp::Tree tree = seed % 2 == 0 ? mixed.model.free_search({cp::Phase(mixed.x, cp::in_order)}, seed)
                                            : mixed.model.branch(mixed.x, cp::smallest_domain);
        const cp::Solved solved = cp::solve(
            search(tree.with(portfolios[seed % portfolios.size()])).threads(1 + static_cast<unsigned>(seed % 3)));
        CHECK(solved.value().cost == optimum_by_walking(mixed.model, mixed.x));
        restarts += solved.statistics().restarts;
    }
    CHECK(restarts > 100);
}

TEST_CASE("a search that forgets most of its nogoods is still right") {
    std::uint64_t most_failures = 0;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        std::vector<cp::BoolVar> bits;
        const cp::Model model = clauses_model(seed, 210, bits);
        const cp::Solved learnt = cp::solve(search(model.free_search().with({.walk = false})));
        CHECK(learnt.value().solution.has_value() == search(model.free_search()).first().value().has_value());
        most_failures = std::max(most_failures, failures_in(learnt.statistics()));
    }
    CHECK(most_failures > 10'000);
}

TEST_CASE("a portfolio repeats its run for a seed and a number of threads") {
    const MixedModel mixed(1, 14);
    for (const unsigned threads : {1U, 3U}) {
        const auto run = [&] {
            return cp::solve(search(mixed.model.free_search({}, 7)).threads(threads).node_limit(20'000));
        };
        const cp::Solved one = run();
        const cp::Solved other = run();
        REQUIRE(one.so_far().solution);
        CHECK(one.so_far().solution->state.values(mixed.x) == other.so_far().solution->state.values(mixed.x));
        CHECK(failures_in(one.statistics()) == failures_in(other.statistics()));
    }
}

TEST_CASE("different seeds give different solutions") {
    cp::Model model;
    const auto x = model.integers("x", 8, 0, 7);
    model.post(cp::all_different(x));
    std::set<Values> found;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        found.insert(cp::solve(search(model.free_search({}, seed))).value().solution->state.values(x));
    }
    CHECK(found.size() == 10);
}

TEST_CASE("a hint is tried first, and a wrong or partial one loses nothing") {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        CAPTURE(seed);
        MixedModel mixed(seed, 9);
        const auto best = cp::solve(search(mixed.model.free_search())).value();
        if (!best.solution) {
            continue;
        }
        const Values known = best.solution->state.values(mixed.x);
        mixed.model.hint(mixed.x, known);
        for (const cp::Tree& tree : {mixed.model.free_search({}, seed), mixed.model.branch(mixed.x)}) {
            CHECK(cp::solve(search(tree).solution_limit(1)).so_far().solution->state.values(mixed.x) == known);
        }
        mixed.model.hint(mixed.x[0], known[1]);
        mixed.model.hint(mixed.x[2], -99);
        CHECK(cp::solve(search(mixed.model.free_search())).value().cost == best.cost);
        CHECK(cp::solve(search(mixed.model.branch(mixed.x))).value().cost == best.cost);
    }
}

TEST_CASE("a portfolio's checkpoint keeps the best solution and the bound, and gets further") {
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / ("learning-test-" + std::to_string(getpid()));
    const MixedModel mixed(1, 11);
    for (const cp::Tree& tree : {mixed.model.free_search(), mixed.model.branch(mixed.x)}) {
        const cp::Solved whole = cp::solve(search(tree));
        std::filesystem::remove(file);
        std::optional<Value> cost;
        std::optional<Value> bound;
        std::uint64_t nodes = whole.statistics().nodes / 4;
        int slices = 0;
        for (bool is_done = false; !is_done; ++slices, nodes += nodes / 4) {
            REQUIRE(slices < 30);
            const cp::Solved part =
                cp::solve(search(tree).checkpoint(Checkpoint(file)).threads(1 + slices % 2).node_limit(nodes));
            CHECK((!cost || (part.so_far().solution && part.so_far().cost <= cost)));
            CHECK(part.so_far().bound >= bound);
            cost = part.so_far().cost;
            bound = part.so_far().bound;
            is_done = part.complete();
        }
        CHECK(slices > 1);
        CHECK(cost == whole.value().cost);
        CHECK_THROWS(cp::solve(search(MixedModel(2, 11).model.free_search()).checkpoint(Checkpoint(file))));
    }
    std::filesystem::remove(file);
}

TEST_CASE("a user's propagator may read a variable that it did not declare") {
    cp::Model model;
    const auto x = model.integers("x", 7, 0, 6);
    model.post(cp::all_different(x));
    for (std::size_t at = 2; at < x.size(); ++at) {
        // The bound holds whenever it is applied, and the constraint after it says the same.
        model.post(cp::propagator({x[at], x[at - 1]}, [=](cp::Domains& domains) {
            return domains.set_min(x[at], domains.min(x[at - 2]) - 1);
        }));
        model.post(x[at] >= x[at - 2] - 1);
    }
    model.maximize(3 * x[0] + 2 * x[1] - x[5] - 2 * x[6]);
    CHECK(cp::solve(search(model.free_search().with({.walk = false}))).value().cost == optimum_by_walking(model, x));
}

}  // namespace cp_test
