#include "verify.hpp"

#include <algorithm>
#include <optional>

#include "cp/store/store.hpp"
#include "functions.hpp"

namespace backtrack::cp::detail {

namespace {

using Numbers = std::span<const Value>;

bool are_different(std::vector<Value> values) {
    std::ranges::sort(values);
    return std::ranges::adjacent_find(values) == values.end();
}

bool is_place(Value value, Numbers array) { return value >= 0 && value < std::ssize(array); }

bool is_inverse(Numbers forward, Numbers backward) {
    for (Value at = 0; at < std::ssize(forward); ++at) {
        if (!is_place(forward[at], backward) || backward[forward[at]] != at) {
            return false;
        }
    }
    return true;
}

/// How many places do not follow themselves, if those make up one cycle.
std::optional<Value> cycle_length(Numbers next) {
    Value length = 0;
    Value first = 0;
    for (Value place = 0; place < std::ssize(next); ++place) {
        first = next[place] != place ? place : first;
        length += next[place] != place ? 1 : 0;
    }
    for (Value steps = 1, place = first; steps <= length; ++steps, place = next[place]) {
        if (!is_place(next[place], next) || (next[place] == first) != (steps == length)) {
            return std::nullopt;
        }
    }
    return length;
}

/// With no `uses`, each is 1.
bool fits_capacity(Numbers starts, Numbers durations, Numbers uses, Value capacity) {
    std::vector<std::pair<Value, Value>> changes;
    for (std::size_t at = 0; at < starts.size(); ++at) {
        const Value use = uses.empty() ? 1 : uses[at];
        if (durations[at] < 0 || use < 0) {
            return false;
        }
        changes.insert(changes.end(), {{starts[at], use}, {starts[at] + durations[at], -use}});
    }
    std::ranges::sort(changes);
    Wide load = 0;
    return capacity >= 0 &&
           std::ranges::all_of(changes, [&](auto change) { return (load += change.second) <= capacity; });
}

bool are_apart(Numbers x, Numbers y, Numbers widths, Numbers heights) {
    for (std::size_t one = 0; one < x.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            if (x[one] + widths[one] > x[other] && x[other] + widths[other] > x[one] &&
                y[one] + heights[one] > y[other] && y[other] + heights[other] > y[one]) {
                return false;
            }
        }
    }
    return true;
}

class Verifier {
public:
    explicit Verifier(Numbers values) : values_(values) {}

    bool satisfies(const Primitive& primitive) {
        const Condition condition = primitive.condition;
        const bool is_required =
            condition.is_constant() ? condition.value : (values_[condition.variable] != 0) == condition.value;
        if (!is_required && !primitive.is_equivalent) {
            return true;
        }
        operands_.clear();
        for (const Operand operand : primitive.operands) {
            operands_.push_back(operand.offset + (operand.is_constant() ? 0 : values_[operand.variable]));
        }
        const Numbers numbers = primitive.numbers ? *primitive.numbers : Numbers();
        return is_required == (is_function(primitive.operation)
                                   ? result_of(primitive.operation, numbers) == operands_.back()
                               : is_global(primitive.operation) ? global_holds(primitive, numbers)
                                                                : comparison_holds(primitive.operation, numbers));
    }

private:
    std::optional<Value> result_of(Operation operation, Numbers numbers) const {
        const Numbers arguments = Numbers(operands_).first(operands_.size() - 1);
        switch (operation) {
            case Operation::minimum:
                return std::ranges::min(arguments);
            case Operation::maximum:
                return std::ranges::max(arguments);
            case Operation::element:
                return is_place(arguments.back(), arguments.first(arguments.size() - 1))
                           ? std::optional(arguments[arguments.back()])
                           : std::nullopt;
            case Operation::count:
                return std::ranges::count(arguments, numbers[0]);
            default:
                return evaluate(operation, arguments.front(), arguments.back());
        }
    }

    bool comparison_holds(Operation operation, Numbers numbers) const {
        if (operation == Operation::member) {
            const auto above = std::ranges::lower_bound(numbers, operands_[0]);  // among the ends of the ranges
            return above != numbers.end() && (*above == operands_[0] || (above - numbers.begin()) % 2 == 1);
        }
        Wide total = operation == Operation::any_of ? 0 : numbers.back();
        for (std::size_t at = 0; at < operands_.size(); ++at) {
            total += operation == Operation::any_of   ? Wide{operands_[at] == numbers[at] ? 1 : 0}
                     : operation == Operation::odd_of ? Wide{operands_[at]}
                                                      : Wide{numbers[at]} * operands_[at];
        }
        return operation == Operation::is_zero           ? total == 0
               : operation == Operation::is_not_positive ? total <= 0
               : operation == Operation::odd_of          ? total % 2 == 0
                                                         : total != 0;
    }

    bool global_holds(const Primitive& primitive, Numbers numbers) {
        const Numbers all = operands_;
        const auto part = [&](std::size_t index, std::size_t of) {
            return all.subspan(index * (all.size() / of), all.size() / of);
        };
        switch (primitive.operation) {
            case Operation::predicate:
                return primitive.user->holds(all) == (numbers[0] != 0);
            case Operation::all_different:
                return are_different(operands_);
            case Operation::table:
                for (; !numbers.empty() && !std::ranges::equal(all, numbers.first(all.size()));
                     numbers = numbers.subspan(all.size())) {
                }
                return !numbers.empty();
            case Operation::inverse:
                return is_inverse(part(0, 2), part(1, 2));
            case Operation::circuit:
                return cycle_length(all) == std::ssize(all);
            case Operation::subcircuit:
                return cycle_length(all).has_value();
            case Operation::cardinality:
                return std::ranges::equal(numbers, all.last(numbers.size()), {}, [&](Value value) {
                    return std::ranges::count(all.first(all.size() - numbers.size()), value);
                });
            case Operation::lex:
                return numbers[0] != 0 ? std::ranges::lexicographical_compare(part(0, 2), part(1, 2))
                                       : !std::ranges::lexicographical_compare(part(1, 2), part(0, 2));
            case Operation::cumulative:
                return fits_capacity(part(0, 3), part(1, 3), part(2, 3), all.back());
            case Operation::disjunctive:
                return fits_capacity(part(0, 2), part(1, 2), {}, 1);
            case Operation::no_overlap:
                return are_apart(part(0, 4), part(1, 4), part(2, 4), part(3, 4));
            default:
                return users_propagator_accepts(*primitive.user);
        }
    }

    /// It is shown a store whose one variable is 0, and every other as that plus its value.
    bool users_propagator_accepts(const UserFunction& user) {
        if (views_.empty()) {
            store_.add_variable({0, 0}, false);
            std::ranges::transform(values_, std::back_inserter(views_), [](Value value) { return View{0, value}; });
        }
        Domains domains(store_, views_);
        return user.propagate(domains) && !domains.has_failed();
    }

    Numbers values_;
    std::vector<Value> operands_;
    Store store_;
    std::vector<View> views_;
};

}  // namespace

bool propagator_accepts(const UserFunction& user, std::span<const Operand> variables, std::span<const Value> values) {
    Store store;
    const Index zero = store.add_variable({0, 0}, false);
    const View unknown{store.add_variable({-value_limit, value_limit}, false)};
    std::vector<View> views;
    for (std::size_t at = 0; at < variables.size(); ++at) {
        views.resize(std::max<std::size_t>(views.size(), variables[at].variable + 1), unknown);
        views[variables[at].variable] = {zero, values[at]};
    }
    store.descend();
    Domains domains(store, views);
    return user.propagate(domains) && !domains.has_failed();
}

bool is_solution(const ModelData& model, std::span<const Value> values) {
    Verifier verifier(values);
    return std::ranges::equal(model.variables, values, contains, &Declaration::domain) &&
           std::ranges::all_of(model.primitives, [&](const Primitive& each) { return verifier.satisfies(each); });
}

}  // namespace backtrack::cp::detail
