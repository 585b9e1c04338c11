#pragma once

// Small random models, each part of which also knows its own value, so that brute force can judge them.

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "backtrack/cp/cp.hpp"
#include "backtrack/detail/random.hpp"

namespace cp_test {

using namespace backtrack;
using cp::Value;
using Values = std::vector<Value>;

/// The environment's BACKTRACK_CP_SEEDS asks for a longer run.
inline std::uint64_t seeds(std::uint64_t usual) {
    const char* asked = std::getenv("BACKTRACK_CP_SEEDS");  // NOLINT(concurrency-mt-unsafe)
    return asked != nullptr ? std::stoull(asked) : usual;
}

/// An expression, and its value for any values of the variables. That is nothing where it is undefined.
struct Number {
    cp::Expression expression;
    std::function<std::optional<Value>(const Values&)> value;
};

struct Statement {
    cp::Constraint constraint;
    std::function<bool(const Values&)> holds;
};

class RandomModel {
public:
    /// Most values are from `least` to `greatest`. Some domains also have a far one, which gives them another form.
    RandomModel(std::uint64_t seed, int count, Value least, Value greatest)
        : random_(seed), least_(least), greatest_(greatest) {
        model.set_tree_version(1 + static_cast<int>(seed % 2));
        const bool has_far_values = chance(2);
        for (int each = 0; each < count; ++each) {
            std::set<Value> domain{constant()};
            const bool is_boolean = chance(8);
            const bool is_full = chance(2);
            for (Value value = least; value <= greatest && !is_boolean; ++value) {
                if (is_full || chance(2)) {
                    domain.insert(value);
                }
            }
            if (has_far_values && chance(2)) {
                domain.insert(pick<Value>({70, -70, 200, 5000, 100'000, -100'000}));
            }
            add_variable(is_boolean ? Values{0, 1} : Values(domain.begin(), domain.end()));
        }
    }

    Value between(Value least, Value greatest) {
        return least + static_cast<Value>(random_.below(greatest - least + 1));
    }
    bool chance(Value one_in) { return between(1, one_in) == 1; }
    Value constant() { return between(least_, greatest_); }

    template <class T>
    T pick(const std::vector<T>& choices) {
        return choices[random_.below(choices.size())];
    }

    std::size_t add_variable(const Values& domain) {
        std::vector<cp::Range> ranges;
        for (const Value value : domain) {
            ranges.push_back({value, value});
        }
        variables.push_back(model.integer("x" + std::to_string(variables.size()), ranges));
        domains.push_back(domain);
        return variables.size() - 1;
    }

    Statement new_boolean() {
        const std::size_t at = add_variable({0, 1});
        return {cp::BoolVar{variables[at]}, [at](const Values& x) { return x[at] == 1; }};
    }

    /// A constant, or a variable with an offset. Variables mostly come in turn, and sometimes repeat.
    Number operand() {
        if (chance(8)) {
            const Value value = constant();
            return {value, [value](const Values&) { return value; }};
        }
        const std::size_t at = chance(4) ? random_.below(variables.size()) : turn_++ % variables.size();
        const Value offset = chance(4) ? between(-2, 2) : 0;
        return {variables[at] + offset, [at, offset](const Values& x) { return x[at] + offset; }};
    }

    /// A statement about `count` operands, from its constraint and its meaning.
    Statement on_operands(Value count, const std::function<cp::Constraint(const cp::Expressions&)>& make,
                          const std::function<bool(const Values&)>& holds) {
        std::vector<Number> operands;
        cp::Expressions expressions;
        for (Value each = 0; each < count; ++each) {
            expressions.push_back(operands.emplace_back(operand()).expression);
        }
        return {make(expressions), [=](const Values& x) {
                    Values values;
                    for (const Number& each : operands) {
                        values.push_back(each.value(x).value_or(0));
                    }
                    return holds(values);
                }};
    }

    cp::Strength strength() { return chance(2) ? cp::Strength::usual : static_cast<cp::Strength>(between(1, 4)); }

    void post(const Statement& statement) {
        model.post(statement.constraint, strength());
        posted_.push_back(statement.holds);
    }

    cp::Tree tree() {
        cp::Variables order = variables;
        for (std::size_t at = 1; at < order.size(); ++at) {
            std::swap(order[at], order[random_.below(at + 1)]);
        }
        order.resize(chance(4) ? random_.below(order.size() + 1) : order.size());
        const auto variable_choice = static_cast<cp::VariableChoice>(between(0, 8));
        return model.branch({cp::Phase(order, variable_choice, static_cast<cp::ValueChoice>(between(0, 13)))}, 5);
    }

    /// Sorted.
    std::vector<Values> solutions_by_brute_force() const {
        std::vector<Values> found;
        Values values(variables.size());
        const std::function<void(std::size_t)> fill = [&](std::size_t at) {
            if (at == values.size()) {
                if (std::ranges::all_of(posted_, [&](const auto& holds) { return holds(values); })) {
                    found.push_back(values);
                }
                return;
            }
            for (const Value value : domains[at]) {
                values[at] = value;
                fill(at + 1);
            }
        };
        fill(0);
        return found;
    }

    cp::Model model;
    std::vector<cp::IntVar> variables;
    std::vector<Values> domains;

private:
    detail::Random random_;
    Value least_;
    Value greatest_;
    std::size_t turn_ = 0;
    std::vector<std::function<bool(const Values&)>> posted_;
};

/// The values of `variables` in each solution, sorted.
inline std::vector<Values> solutions_of(const cp::Tree& tree, const cp::Variables& variables) {
    std::vector<Values> found;
    search(tree).for_each([&](const cp::Solution& solution) { found.push_back(solution.state.values(variables)); });
    std::ranges::sort(found);
    return found;
}

}  // namespace cp_test
