// A checkpoint holds paths, so the tree of a model must never change: not by stronger propagation, nor by another order
// of it. These tests pin the trees of some thousand seeded models. The digests are those of version 0.2.0.

#include <map>

#include "backtrack/cp/job.hpp"
#include "random_model.hpp"
#include "support/catch.hpp"

namespace cp_test {
namespace {

using cp::Expressions;

/// Too large for brute force, and with domains of all three forms.
class SizedModel {
public:
    explicit SizedModel(std::uint64_t seed) : random_(seed) {
        span_ = std::array<Value, 5>{4, 7, 9, 150, 200'000}.at(seed % 5);
        for (int each = 0; each < 12; ++each) {
            const Value least = between(-1, 1);
            variables.push_back(model.integer("x", least, span_ - between(0, 1)));
            flags_.push_back(model.boolean("b"));
        }
    }

    Value between(Value least, Value greatest) {
        return least + static_cast<Value>(random_.below(greatest - least + 1));
    }
    Value constant() { return between(0, span_); }
    cp::Expression operand() { return variables[random_.below(variables.size())]; }
    cp::Constraint flag() { return flags_[random_.below(flags_.size())]; }

    /// Consecutive variables, so that none is repeated.
    Expressions some(Value count) { return std::span(variables).subspan(between(0, 12 - count), count); }

    cp::Values constants(Value count, Value least, Value greatest) {
        cp::Values values;
        values.resize(count);
        std::ranges::generate(values, [&] { return between(least, greatest); });
        return values;
    }

    cp::Expression sum(Value count) {
        cp::Expression total;
        for (const cp::Expression& each : some(count)) {
            total += each * between(-2, 4);
        }
        return total;
    }

    void post(const cp::Constraint& constraint) {
        const Value context = between(0, 7);
        const auto strength = context == 0 ? static_cast<cp::Strength>(between(1, 4)) : cp::Strength::usual;
        model.post(context == 1 ? implies(flag(), constraint) : constraint, strength);
    }

    cp::Phase phase() {
        const auto variable_choice = static_cast<cp::VariableChoice>(between(0, 8));
        return {variables, variable_choice, static_cast<cp::ValueChoice>(between(0, 13))};
    }

    cp::Model model;
    std::vector<cp::IntVar> variables;

private:
    detail::Random random_;
    Value span_;
    std::vector<cp::BoolVar> flags_;
};

using Kind = std::function<cp::Constraint(SizedModel&)>;

/// The order in which a function's arguments are made is the compiler's choice, so each takes one random one at most.
const std::map<std::string, Kind>& kinds() {
    using M = SizedModel&;
    const auto function_of = [](cp::Expression (*make)(const Expressions&)) {
        return [make](M m) {
            const Expressions a = m.some(4);
            return make(a) == a[3];
        };
    };
    using A = const Expressions&;
    static const std::map<std::string, Kind> all{
        {"inequalities", [](M m) { return m.sum(m.between(2, 9)) <= 11; }},
        {"equations", [](M m) { return m.sum(m.between(2, 9)) == 11; }},
        {"differences", [](M m) { return m.sum(m.between(2, 3)) != 3; }},
        {"reified",
         [](M m) {
             const Expressions a = m.some(4);
             return iff(m.flag(), a[0] + 1 <= a[1]) && (a[1] == a[2] || a[2] + a[3] >= 7 || a[0] != a[3]);
         }},
        {"logic",
         [](M m) {
             const cp::Constraints parts{m.flag(), m.flag(), m.operand() > 2, m.operand() == 1};
             return cp::odd_of(parts) && cp::sum(parts) <= 2 && (parts[0] || !parts[1] || parts[2]);
         }},
        {"products", function_of([](A a) { return a[0] * a[1] + a[2] * a[2]; })},
        {"quotients", function_of([](A a) { return a[0] / a[1] + a[2] % 3; })},
        {"extremes", function_of([](A a) { return cp::maximum({a[0], cp::minimum({a[1], 3}), abs(a[2] - 2)}); })},
        {"element", function_of([](A a) { return cp::element({a[0], 2, a[1], 5}, a[2]); })},
        {"constant element", function_of([](A a) { return cp::element({3, 1, 4, 1, 5, 9, 2}, a[0]); })},
        {"count", [](M m) { return count(m.some(6), 2) == 2; }},
        {"all_different", [](M m) { return all_different(m.some(m.between(3, 8))); }},
        {"table",
         [](M m) {
             cp::Array<cp::Values> rows;
             const Value arity = m.between(2, 4);
             while (rows.size() < 90) {
                 rows.push_back(m.constants(arity, 0, 7));
             }
             return table(m.some(arity), rows);
         }},
        {"regular",
         [](M m) {
             cp::Automaton automaton{0, {}, {0, 1}};
             for (Value step = 0; step < 16; ++step) {
                 automaton.transitions.push_back({step / 4, step % 4, m.between(0, 3)});
             }
             return regular(m.some(7), automaton);
         }},
        {"inverse",
         [](M m) {
             const Expressions a = m.some(8);
             return inverse(std::span(a).first(4), std::span(a).last(4));
         }},
        {"circuit", [](M m) { return circuit(m.some(m.between(4, 7))); }},
        {"global_cardinality",
         [](M m) {
             const Expressions a = m.some(9);
             return global_cardinality(std::span(a).first(7), {1, 2, 3}, {a[7], 2, a[8]});
         }},
        {"lex",
         [](M m) {
             const Expressions a = m.some(8);
             return lex_less(std::span(a).first(4), std::span(a).last(4));
         }},
        {"cumulative",
         [](M m) {
             const cp::Values durations = m.constants(5, 1, 3);
             const Expressions a = m.some(7);
             return cumulative(std::span(a).first(5), durations, {1, 2, 1, 2, a[5]}, 3);
         }},
        {"disjunctive",
         [](M m) {
             const Expressions a = m.some(5);
             return disjunctive(std::span(a).first(4), {1, 2, 2, a[4]});
         }},
        {"no_overlap",
         [](M m) {
             const Expressions a = m.some(8);
             return no_overlap(std::span(a).first(4), std::span(a).last(4), {2, 3, 2, 4}, {3, 2, 4, 2});
         }},
    };
    return all;
}

struct Signature {
    std::uint64_t digest = 0;

    void add(std::uint64_t number) { digest = detail::derive_seed(digest, number); }

    /// Of the moves into the first nodes.
    void add_walk(const cp::Tree& tree) {
        const auto note = [&](const EventOf<cp::Tree>& event) {
            add(event.depth);
            if (event.move != nullptr) {
                const cp::Decision& decision = event.move->decision;
                add(static_cast<std::uint64_t>(decision.value * 1000 + decision.variable.index));
            }
        };
        add(search(tree).observe(note).node_limit(150).count().statistics().nodes);
    }

    void add_solve(const cp::Tree& tree, std::uint64_t nodes) {
        cli::Request request;
        request.node_limit = nodes;
        request.on_improvement = [&](const auto& cost) {
            add(static_cast<std::uint64_t>(static_cast<Value>(cost[0])));
        };
        const Statistics statistics = perform(cp::job(tree.with({.nogoods = false})).solve, request).statistics;
        add(statistics.nodes);
        add(statistics.rounds);
        for (const PrunerCuts& each : statistics.cuts) {
            add(each.cuts);
        }
    }
};

SizedModel model_with(const Kind& kind, std::uint64_t seed) {
    SizedModel sized(seed);
    for (const Kind* each : {&kind, &kinds().at("inequalities"), &kind, &kinds().at("differences")}) {
        sized.post((*each)(sized));
    }
    return sized;
}

}  // namespace

TEST_CASE("each kind of constraint has its trees") {
    const std::map<std::string, std::uint64_t> released{
        {"all_different", 0xc09a71acfde958e0},
        {"circuit", 0x2d928f23284eb141},
        {"constant element", 0x53eba62cf4cac930},
        {"count", 0x46f939126fffc42},
        {"cumulative", 0x78430a071fd7d1ef},
        {"differences", 0x56e4c51df40ab91e},
        {"disjunctive", 0xe3c8ef34a90c4d41},
        {"element", 0xd6db591194eab347},
        {"equations", 0x32b1ffdb280d2cd},
        {"extremes", 0xcfa6c895bb41f5e3},
        {"global_cardinality", 0x21b549fc10b56c7b},
        {"inequalities", 0xe88e29ac20156933},
        {"inverse", 0x4dfad2a6c8dbf0f8},
        {"lex", 0x3cf9dc548f02bcd2},
        {"logic", 0x8e36e40969488881},
        {"no_overlap", 0xb3df291e9ca6a4f9},
        {"products", 0xefb7cd1aaea83da4},
        {"quotients", 0xeaaaee8dbe60345f},
        {"regular", 0xb399150c1f4e82d1},
        {"reified", 0x3b739361c2fd0789},
        {"table", 0x3854d476cd1e778d},

    };
    for (const auto& [name, kind] : kinds()) {
        Signature signature;
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            SizedModel sized = model_with(kind, seed);
            if (seed % 4 == 3) {
                sized.model.hide(std::span(sized.variables).last(8));
            }
            signature.add_walk(sized.model.branch({sized.phase()}, seed));
        }
        CAPTURE(name);
        CHECK(signature.digest == released.at(name));
    }
}

TEST_CASE("solving in rounds has its trees") {
    Signature annotated;
    Signature free;
    std::uint64_t seed = 0;
    for (const auto& [name, kind] : kinds()) {
        for (int each = 0; each < 5; ++each) {
            SizedModel sized = model_with(kind, ++seed);
            sized.post(all_different(sized.some(5)));
            sized.model.maximize(sized.sum(12));
            annotated.add_solve(sized.model.branch({sized.phase()}, seed), 1000);
            free.add_solve(
                sized.model.free_search(seed % 2 == 0 ? std::vector{sized.phase()} : std::vector<cp::Phase>{}), 5000);
        }
    }
    CHECK(annotated.digest == 0x30b65ea54e460084U);
    CHECK(free.digest == 0x770c1453222787c9U);
}

TEST_CASE("long searches for hidden values, and counts that learn weights, have their trees") {
    Signature signature;
    for (const int pigeons : {8, 9, 10}) {
        cp::Model model;
        const cp::IntVar holes = model.integer("holes", pigeons - 2, pigeons);
        const auto places = model.integers("place", pigeons, 1, pigeons);
        for (int one = 0; one < pigeons; ++one) {
            model.post(places[one] <= holes);
            for (int other = 0; other < one; ++other) {
                model.post(places[one] != places[other]);
            }
        }
        signature.add_walk(model.free_search());
        model.hide(places);
        signature.add_walk(model.branch({holes}));
    }
    CHECK(signature.digest == 0x51b139465666e1a9U);
}

}  // namespace cp_test
