// Each kind of constraint against brute force, at every strength, alone and under conditions, for the walk and for
// learning.

#include <map>
#include <numeric>

#include "bounds_checker.hpp"
#include "random_model.hpp"
#include "reason_checker.hpp"
#include "support/catch.hpp"

namespace cp_test {

namespace {

using cp::Expressions;

/// Gives the number of solutions.
std::size_t check_against_brute_force(RandomModel& random, std::uint64_t seed) {
    const std::vector<Values> expected = random.solutions_by_brute_force();
    const cp::Tree tree = random.tree();
    const std::vector<Values> found = solutions_of(tree, random.variables);
    REQUIRE(found.size() == expected.size());
    REQUIRE((found == expected));
    check_reasons_of_changes(tree, seed);
    REQUIRE((solutions_by_learning(tree, random.variables, seed) == expected));
    if (seed % 3 == 0) {
        check_bounds(random.model, random.variables, expected, seed);
    }
    return expected.size();
}

void check_kind(Value least, Value greatest, const std::function<Statement(RandomModel&)>& make) {
    std::size_t solutions = 0;
    for (std::uint64_t seed = 0; seed < seeds(60); ++seed) {
        CAPTURE(seed);
        RandomModel random(seed, greatest - least > 4 ? 3 : 4, least, greatest);
        for (Value left = random.chance(3) ? 2 : 1; left > 0; --left) {
            const Statement plain = make(random);
            const Value context = random.between(0, 6);
            if (context <= 2) {
                random.post(plain);
            } else if (context == 4) {
                random.post({!plain.constraint, [=](const Values& x) { return !plain.holds(x); }});
            } else if (const Statement flag = random.new_boolean(); context == 3) {
                random.post({implies(flag.constraint, plain.constraint),
                             [=](const Values& x) { return !flag.holds(x) || plain.holds(x); }});
            } else {
                random.post({iff(flag.constraint, plain.constraint),
                             [=](const Values& x) { return flag.holds(x) == plain.holds(x); }});
            }
        }
        solutions += check_against_brute_force(random, seed);
    }
    CHECK(solutions > 0);
}

/// The `index`th of the stretches of `size`.
template <class List>
List part(const List& list, Value index, Value size) {
    List made;
    made.assign(list.begin() + index * size, list.begin() + (index + 1) * size);
    return made;
}

Statement compared(RandomModel& random, const Number& left, const Number& right) {
    const auto by = [&](const auto& relation) -> Statement {
        return {relation(left.expression, right.expression), [=](const Values& x) {
                    const std::optional<Value> one = left.value(x);
                    const std::optional<Value> other = right.value(x);
                    return one && other && relation(*one, *other);
                }};
    };
    switch (random.between(0, 7)) {
        case 0:
            return by(std::not_equal_to());
        case 1:
            return by(std::less());
        case 2:
            return by(std::less_equal());
        case 3:
            return by(std::greater_equal());
        default:
            return by(std::equal_to());
    }
}

void check_function(Value least, Value greatest, cp::Range arity,
                    const std::function<cp::Expression(const Expressions&)>& make,
                    const std::function<std::optional<Value>(const Values&)>& value) {
    check_kind(least, greatest, [&](RandomModel& random) {
        std::vector<Number> operands;
        Expressions expressions;
        for (Value left = random.between(arity.min, arity.max); left > 0; --left) {
            expressions.push_back(operands.emplace_back(random.operand()).expression);
        }
        const auto value_at = [=](const Values& x) {
            Values values;
            for (const Number& each : operands) {
                values.push_back(each.value(x).value_or(0));
            }
            return value(values);
        };
        return compared(random, {make(expressions), value_at}, random.operand());
    });
}

Statement random_logic(RandomModel& random, int depth) {
    if (depth == 0 || random.chance(4)) {
        const Number left = random.operand();
        return compared(random, left, random.operand());
    }
    std::vector<Statement> parts;
    std::vector<cp::Constraint> constraints;
    const Value kind = random.between(0, 5);
    for (Value left = kind < 3 ? random.between(0, 4) : 2; left > 0; --left) {
        constraints.push_back(parts.emplace_back(random_logic(random, depth - 1)).constraint);
    }
    const auto true_parts = [=](const Values& x) {
        return std::ranges::count_if(parts, [&](const Statement& each) { return each.holds(x); });
    };
    switch (kind) {
        case 0:
            return {cp::all_of(constraints), [=](const Values& x) { return true_parts(x) == std::ssize(parts); }};
        case 1:
            return {cp::any_of(constraints), [=](const Values& x) { return true_parts(x) > 0; }};
        case 2:
            return {cp::odd_of(constraints), [=](const Values& x) { return true_parts(x) % 2 == 1; }};
        case 3:
            return {iff(constraints[0], constraints[1]), [=](const Values& x) { return true_parts(x) != 1; }};
        case 4:
            return {cp::sum(constraints) == 1, [=](const Values& x) { return true_parts(x) == 1; }};
        default:
            return {implies(constraints[0], constraints[1]),
                    [=](const Values& x) { return !parts[0].holds(x) || parts[1].holds(x); }};
    }
}

bool tasks_fit(const Values& starts, const Values& durations, const Values& uses, Value capacity) {
    for (std::size_t at = 0; at < starts.size(); ++at) {
        Value used = 0;
        for (std::size_t other = 0; other < starts.size(); ++other) {
            used += starts[other] <= starts[at] && starts[at] < starts[other] + durations[other] ? uses[other] : 0;
        }
        if (used > capacity || durations[at] < 0 || uses[at] < 0) {
            return false;
        }
    }
    return capacity >= 0;
}

Values random_values(RandomModel& random, Value count, Value least, Value greatest) {
    Values values(count);
    std::ranges::generate(values, [&] { return random.between(least, greatest); });
    return values;
}

}  // namespace

TEST_CASE("sums") {
    check_kind(-2, 2, [](RandomModel& random) {
        const Value largest = random.pick<Value>({1, 1, 3, 1'000'000'000'000});
        Number total{0, [](const Values&) { return 0; }};
        for (Value left = random.chance(4) ? random.between(0, 9) : random.between(1, 3); left > 0; --left) {
            const Value weight = random.chance(2) ? random.pick<Value>({-1, 1}) : random.between(-largest, largest);
            const Number term = random.operand();
            total = {total.expression + weight * term.expression,
                     [=](const Values& x) { return total.value(x).value_or(0) + weight * term.value(x).value_or(0); }};
        }
        return compared(random, total, random.operand());
    });
}

TEST_CASE("membership") {
    check_kind(-3, 3, [](RandomModel& random) {
        Values values = random_values(random, random.between(0, 5), -4, 4);
        values.push_back(random.pick<Value>({0, 70, 100'000}));
        return random.on_operands(
            1, [&](const Expressions& a) { return member(a[0], values); },
            [=](const Values& a) { return std::ranges::count(values, a[0]) != 0; });
    });
}

TEST_CASE("logic") {
    check_kind(0, 2, [](RandomModel& random) { return random_logic(random, 2); });
}

TEST_CASE("products") {
    check_function(-4, 4, {2, 2}, [](auto& a) { return a[0] * a[1]; }, [](auto& a) { return a[0] * a[1]; });
}

TEST_CASE("quotients") {
    check_function(
        -4, 5, {2, 2}, [](auto& a) { return a[0] / a[1]; },
        [](auto& a) { return a[1] != 0 ? std::optional(a[0] / a[1]) : std::nullopt; });
}

TEST_CASE("remainders") {
    check_function(
        -4, 5, {2, 2}, [](auto& a) { return a[0] % a[1]; },
        [](auto& a) { return a[1] != 0 ? std::optional(a[0] % a[1]) : std::nullopt; });
}

TEST_CASE("powers") {
    check_function(
        -3, 4, {2, 2}, [](auto& a) { return pow(a[0], cp::maximum({cp::minimum({a[1], 3}), -3})); },
        [](auto& a) -> std::optional<Value> {
            Value power = 1;
            for (Value left = std::min<Value>(std::abs(a[1]), 3); left > 0; --left) {
                power *= a[0];
            }
            if (a[1] < 0) {
                return power != 0 ? std::optional(1 / power) : std::nullopt;
            }
            return power;
        });
}

TEST_CASE("absolute values") {
    check_function(-4, 4, {1, 1}, [](auto& a) { return abs(a[0]); }, [](auto& a) { return std::abs(a[0]); });
}

TEST_CASE("minima and maxima") {
    check_function(-2, 2, {1, 4}, cp::minimum, [](auto& a) { return std::ranges::min(a); });
    check_function(-2, 2, {1, 4}, cp::maximum, [](auto& a) { return std::ranges::max(a); });
}

TEST_CASE("element") {
    const auto at = [](const Values& array, Value index) {
        return index >= 0 && index < std::ssize(array) ? std::optional(array[index]) : std::nullopt;
    };
    check_function(
        -1, 3, {1, 5}, [](auto& a) { return element(part(a, 0, std::ssize(a) - 1), a.back()); },
        [&](auto& a) { return at(part(a, 0, std::ssize(a) - 1), a.back()); });
    for (const Values& array : {Values{2, -1, 2, 0}, Values{70, 1, 5000, 100'000, 3}}) {
        check_function(
            -1, 4, {1, 1}, [&](auto& a) { return cp::element(array, a[0]); }, [&](auto& a) { return at(array, a[0]); });
    }
}

TEST_CASE("count") {
    check_function(
        -1, 3, {0, 5}, [](auto& a) { return count(a, 1); }, [](auto& a) { return std::ranges::count(a, 1); });
    check_function(
        -1, 3, {1, 4}, [](auto& a) { return count(part(a, 0, std::ssize(a) - 1), a.back()); },
        [](auto& a) { return std::ranges::count(a, a.back()) - 1; });
}

TEST_CASE("all_different") {
    for (const Value greatest : {2, 3}) {
        check_kind(-1, greatest, [](RandomModel& random) {
            return random.on_operands(
                random.chance(2) ? 4 : random.between(0, 5), [](auto& a) { return all_different(a); },
                [](auto& a) { return std::set(a.begin(), a.end()).size() == a.size(); });
        });
    }
}

TEST_CASE("table") {
    check_kind(-1, 3, [](RandomModel& random) {
        const Value arity = random.between(0, 4);
        std::vector<Values> rows(random.pick<std::size_t>({0, 1, 5, 20, 200}));
        for (Values& row : rows) {
            row = random_values(random, arity, -1, 3);
            for (Value& cell : row) {
                cell = random.chance(8) ? random.pick<Value>({70, -70, 200, 5000, 100'000}) : cell;
            }
        }
        return random.on_operands(
            arity, [&](auto& a) { return table(a, rows); }, [=](auto& a) { return std::ranges::count(rows, a) != 0; });
    });
}

TEST_CASE("regular") {
    check_kind(-1, 2, [](RandomModel& random) {
        cp::Automaton automaton{random.between(-1, 1), {}, random_values(random, random.between(0, 3), -1, 1)};
        std::map<std::pair<Value, Value>, Value> steps;
        for (int each = 0; each < 16; ++each) {
            const Values step = random_values(random, 3, -1, 1);
            if (steps.emplace(std::pair(step[0], step[1]), step[2]).second) {
                automaton.transitions.push_back({step[0], step[1], step[2]});
            }
        }
        return random.on_operands(
            random.between(0, 5), [&](auto& a) { return regular(a, automaton); },
            [=](const Values& word) {
                Value state = automaton.start;
                for (const Value symbol : word) {
                    state = steps.contains({state, symbol}) ? steps.at({state, symbol}) : 99;
                }
                return std::ranges::count(automaton.accepting, state) != 0;
            });
    });
}

TEST_CASE("inverse") {
    check_kind(0, 2, [](RandomModel& random) {
        const Value size = random.between(0, 3);
        return random.on_operands(
            2 * size, [&](auto& a) { return inverse(part(a, 0, size), part(a, 1, size)); },
            [=](const Values& a) {
                bool holds = true;
                for (Value at = 0; at < size; ++at) {
                    holds = holds && a[at] >= 0 && a[at] < size && a[size + a[at]] == at;
                }
                return holds;
            });
    });
}

TEST_CASE("circuit") {
    check_kind(0, 4, [](RandomModel& random) {
        return random.on_operands(random.chance(2) ? 4 : random.between(0, 5), cp::circuit, [](const Values& next) {
            std::set<Value> seen;
            Value place = 0;
            while (place >= 0 && place < std::ssize(next) && seen.insert(place).second) {
                place = next[place];
            }
            return place == 0 && seen.size() == next.size() && next.size() != 1;
        });
    });
}

TEST_CASE("subcircuit") {
    check_kind(0, 4, [](RandomModel& random) {
        return random.on_operands(random.chance(2) ? 4 : random.between(0, 5), cp::subcircuit, [](const Values& next) {
            Values places(next.size());
            std::iota(places.begin(), places.end(), 0);
            if (!std::ranges::is_permutation(next, places)) {
                return false;
            }
            std::set<Value> least_of_cycles;
            for (const Value start : places) {
                Value least = start;
                for (Value place = next[start]; place != start; place = next[place]) {
                    least = std::min(least, place);
                }
                if (next[start] != start) {
                    least_of_cycles.insert(least);
                }
            }
            return least_of_cycles.size() <= 1;
        });
    });
}

TEST_CASE("bin_packing") {
    check_kind(0, 3, [](RandomModel& random) {
        const Values weights = random_values(random, random.between(0, 3), 0, 2);
        const Value items = std::ssize(weights);
        return random.on_operands(
            items + random.between(0, 3),
            [&](const Expressions& a) { return bin_packing(part(a, 0, items), weights, std::span(a).subspan(items)); },
            [=](const Values& a) {
                Values room(a.begin() + items, a.end());
                for (Value item = 0; item < items; ++item) {
                    if (a[item] < 0 || a[item] >= std::ssize(room)) {
                        return false;
                    }
                    room[a[item]] -= weights[item];
                }
                return room == Values(room.size(), 0);
            });
    });
    CHECK_THROWS_WITH(cp::bin_packing({0}, {-1}, {0}), "bin_packing needs weights of 0 or more, not -1");
}

TEST_CASE("value_precede") {
    check_kind(-1, 2, [](RandomModel& random) {
        const Values values = random_values(random, random.between(0, 3), -1, 2);
        return random.on_operands(
            random.between(0, 5), [&](auto& a) { return value_precede(a, values); },
            [=](const Values& a) {
                return std::ranges::adjacent_find(values, [&](Value earlier, Value later) {
                           const auto first = std::ranges::find(a, later);
                           return first != a.end() && std::ranges::find(a, earlier) >= first;
                       }) == values.end();
            });
    });
}

TEST_CASE("nvalue") {
    const auto different = [](const Values& a) { return std::ssize(std::set(a.begin(), a.end())); };
    check_function(0, 3, {0, 5}, cp::nvalue, different);
    check_function(
        0, 3, {1, 4},
        [](Expressions a) {
            std::ranges::for_each(a, [](cp::Expression& each) { each *= 1000; });
            return nvalue(a);
        },
        different);
}

TEST_CASE("a long global that is negated finds its one fault") {
    static constexpr Value size = 120;
    const auto count_faults = [](const std::function<cp::Constraint(const Expressions&, const Expressions&)>& global) {
        cp::Model model;
        Expressions places = std::views::iota(Value{0}, size);
        places[7] = model.integer("x", 5, 9);
        model.post(!global(places, Values(size, 1)));
        return search(model.branch()).count().value();
    };
    CHECK(count_faults([](auto& x, auto&) { return all_different(x); }) == 4);
    CHECK(count_faults([](auto& x, auto&) { return inverse(x, std::views::iota(Value{0}, size)); }) == 4);
    CHECK(count_faults([](auto& x, auto& ones) { return disjunctive(x, ones); }) == 4);
    CHECK(count_faults([](auto& x, auto& ones) { return cumulative(x, ones, ones, 1); }) == 4);
    CHECK(count_faults([](auto& x, auto& ones) { return no_overlap(x, ones, ones, ones); }) == 4);
}

TEST_CASE("global_cardinality") {
    check_kind(-1, 2, [](RandomModel& random) {
        const Values values = random_values(random, random.between(0, 3), -1, 2);
        const Value size = random.between(0, 4);
        return random.on_operands(
            size + std::ssize(values),
            [&](const Expressions& a) {
                Expressions array = part(a, 0, size);
                Expressions counts = std::span(a).subspan(size);
                Values all_values = values;
                if (random.chance(4)) {
                    // A long array with many values has a propagator of its own. What is added here changes nothing.
                    constexpr Value many = 510;
                    const cp::IntVar uncounted = random.model.integer("uncounted", 1000, 1000 + many);
                    random.model.hide(uncounted);
                    array.resize(size + many, uncounted);
                    counts.resize(counts.size() + many, 0);
                    std::ranges::copy(std::views::iota(Value{2000}, 2000 + many), std::back_inserter(all_values));
                }
                return global_cardinality(array, all_values, counts);
            },
            [=](const Values& a) {
                bool holds = true;
                for (std::size_t at = 0; at < values.size(); ++at) {
                    holds = holds && std::ranges::count(part(a, 0, size), values[at]) == a[size + at];
                }
                return holds;
            });
    });
}

TEST_CASE("lex") {
    check_kind(-1, 2, [](RandomModel& random) {
        const Value size = random.between(0, 3);
        const bool is_strict = random.chance(2);
        return random.on_operands(
            size + (random.chance(2) ? size : random.between(0, 3)),
            [&](const Expressions& a) {
                return (is_strict ? cp::lex_less : cp::lex_less_equal)(part(a, 0, size), std::span(a).subspan(size));
            },
            [=](const Values& a) {
                const Values right(a.begin() + size, a.end());
                return is_strict ? part(a, 0, size) < right : part(a, 0, size) <= right;
            });
    });
}

TEST_CASE("cumulative and disjunctive, with variable tasks") {
    check_kind(0, 3, [](RandomModel& random) {
        const Value n = random.between(0, 3);
        if (random.chance(2)) {
            return random.on_operands(
                2 * n, [&](auto& a) { return disjunctive(part(a, 0, n), part(a, 1, n)); },
                [=](auto& a) { return tasks_fit(part(a, 0, n), part(a, 1, n), Values(n, 1), 1); });
        }
        return random.on_operands(
            3 * n + 1, [&](auto& a) { return cumulative(part(a, 0, n), part(a, 1, n), part(a, 2, n), a.back()); },
            [=](auto& a) { return tasks_fit(part(a, 0, n), part(a, 1, n), part(a, 2, n), a.back()); });
    });
}

TEST_CASE("cumulative and disjunctive, with fixed tasks") {
    check_kind(-1, 3, [](RandomModel& random) {
        const Value n = random.between(3, 5);
        const Value capacity = random.between(1, 4);
        const Values durations = random_values(random, n, 0, capacity == 1 ? 2 : 3);
        const Values uses = random_values(random, n, 1, capacity);
        return random.on_operands(
            n, [&](auto& a) { return cumulative(a, durations, uses, capacity); },
            [=](auto& a) { return tasks_fit(a, durations, uses, capacity); });
    });
}

TEST_CASE("cumulative, on schedules that are tight in energy") {
    std::size_t solutions = 0;
    for (std::uint64_t seed = 0; seed < seeds(60); ++seed) {
        CAPTURE(seed);
        RandomModel random(seed, 0, 0, 0);
        random.model.set_tree_version(2);
        constexpr Value tasks = 5;
        const Value unit = random.pick<Value>({1, 1, 40});  // of time, which gives the starts another form of domain
        const auto add = [&](Value least, Value count, Value factor) {
            Values domain(count);
            std::ranges::generate(domain, [&] { return factor * least++; });
            random.add_variable(domain);
        };
        for (Value each = 0; each < 3 * tasks; ++each) {
            const Value least =
                each < tasks ? random.between(-1, 0) : random.between(1, 2) - (random.chance(8) ? 1 : 0);
            add(least, each < tasks ? random.between(3, 4) : random.chance(5) ? 2 : 1, each < 2 * tasks ? unit : 1);
        }
        add(2, random.between(1, 2), 1);
        const Expressions a = random.variables;
        random.post(
            {cumulative(part(a, 0, tasks), part(a, 1, tasks), part(a, 2, tasks), a.back()), [](const Values& x) {
                 return tasks_fit(part(x, 0, tasks), part(x, 1, tasks), part(x, 2, tasks), x.back());
             }});
        solutions += check_against_brute_force(random, seed);
    }
    CHECK(solutions > 0);
}

TEST_CASE("no_overlap") {
    check_kind(-1, 3, [](RandomModel& random) {
        // With fixed sizes there are more rectangles, which must stand side by side.
        const bool has_fixed_sizes = random.chance(2);
        const Value n = has_fixed_sizes ? 4 : random.between(0, 3);
        const Values sizes = random_values(random, has_fixed_sizes ? 2 * n : 0, 0, 3);
        return random.on_operands(
            4 * n - std::ssize(sizes),
            [&](Expressions a) {
                a.insert(a.end(), sizes.begin(), sizes.end());
                return no_overlap(part(a, 0, n), part(a, 1, n), part(a, 2, n), part(a, 3, n));
            },
            [=](Values a) {
                a.insert(a.end(), sizes.begin(), sizes.end());
                const auto before = [&](Value i, Value j) { return a[i] + a[2 * n + i] <= a[j]; };
                bool holds = true;
                for (Value i = 0; i < n; ++i) {
                    for (Value j = 0; j < i; ++j) {
                        holds = holds && (before(i, j) || before(j, i) || before(n + i, n + j) || before(n + j, n + i));
                    }
                }
                return holds;
            });
    });
}

TEST_CASE("predicate") {
    check_kind(-2, 2, [](RandomModel& random) {
        const auto holds = [](std::span<const Value> a) {
            return std::accumulate(a.begin(), a.end(), Value{0}) % 3 == 0;
        };
        return random.on_operands(random.between(0, 3), [&](auto& a) { return predicate(a, holds); }, holds);
    });
}

TEST_CASE("a user's propagator") {
    check_kind(-2, 2, [](RandomModel& random) -> Statement {
        const auto at = static_cast<std::size_t>(random.between(0, 3));
        const cp::IntVar x = random.variables[0];
        const cp::IntVar y = random.variables[at];
        return {cp::propagator({x, y},
                               [=](cp::Domains& domains) {
                                   return domains.set_max(x, domains.max(y)) && domains.set_min(y, domains.min(x)) &&
                                          domains.remove(y, 1);
                               }),
                [=](const Values& values) { return values[0] <= values[at] && values[at] != 1; }};
    });
}

}  // namespace cp_test
