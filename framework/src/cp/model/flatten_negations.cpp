// For each global, a constraint that can hold exactly where the global does not.

#include <algorithm>
#include <set>
#include <stdexcept>

#include "backtrack/cp/globals.hpp"
#include "flattener.hpp"
#include "verify.hpp"

namespace backtrack::cp::detail {

class Flattener::Violation {
public:
    Violation(Flattener& flattener, const std::vector<Operand>& operands) : flattener_(flattener), operands_(operands) {
        std::ranges::transform(operands, std::back_inserter(all_), expression_of);
    }

    Constraint of(const Formula& global) {
        switch (global.operation) {
            case Operation::all_different:
                return some_pair(all_.size(), [&](Place one, Place other) {
                    const Expression value = at(all_, one);
                    return value == at(all_, other);
                });
            case Operation::table:
                return is_no_row(*global.numbers);
            case Operation::regular:
                return is_rejected(*global.numbers);
            case Operation::inverse:
                return is_no_inverse(part(0, 2), part(1, 2));
            case Operation::circuit:
            case Operation::subcircuit:
                return is_no_cycle(global.operation == Operation::circuit);
            case Operation::cardinality:
                return has_wrong_count(*global.numbers);
            case Operation::lex:
                return (global.numbers->front() != 0 ? lex_less_equal : lex_less)(part(1, 2), part(0, 2));
            case Operation::cumulative:
                return has_negative(all_.size() / 3) || is_overloaded(part(0, 3), part(1, 3), part(2, 3), all_.back());
            case Operation::disjunctive:
                return has_negative(all_.size() / 2) || have_common_time(part(0, 2), part(1, 2));
            case Operation::no_overlap:
                return have_common_area(part(0, 4), part(1, 4), part(2, 4), part(3, 4));
            default:
                return is_refused_by(global.user);
        }
    }

private:
    /// An index into an array: a number, or a hidden variable for which the search must find one.
    using Place = Operand;

    /// In a longer array a hidden variable says where the fault is, which takes less memory than a case for each place.
    static constexpr std::size_t longest_spelt_out = 100;

    std::vector<Place> places_among(std::size_t count) {
        if (count > longest_spelt_out) {
            return {{flattener_.new_variable({0, static_cast<Value>(count) - 1})}};
        }
        std::vector<Place> places(count);
        std::ranges::generate(places, [next = Value{0}]() mutable { return Place{-1, next++}; });
        return places;
    }

    template <class Test>
    Constraint some_place(std::size_t count, const Test& test) {
        Constraints cases;
        std::ranges::transform(places_among(count), std::back_inserter(cases), test);
        return any_of(std::move(cases));
    }

    template <class Test>
    Constraint some_pair(std::size_t count, const Test& test) {
        return some_place(count, [&](Place later) {
            if (later.is_constant()) {
                return some_place(later.offset, [&](Place earlier) { return test(earlier, later); });
            }
            return some_place(count, [&](Place earlier) {
                return expression_of(earlier) < expression_of(later) && test(earlier, later);
            });
        });
    }

    /// Gives an expression that is always defined a variable, so that it is flattened only once.
    Expression named(const Expression& expression) {
        return expression_of(flattener_.operand_of(flattener_.linear_of(expression, nullptr)));
    }

    Expression at(const Expressions& array, Place place) {
        return place.is_constant() ? array[place.offset] : named(element(array, expression_of(place)));
    }

    Expressions part(std::size_t index, std::size_t of) const {
        return std::span(all_).subspan(index * (all_.size() / of), all_.size() / of);
    }

    Constraint has_negative(std::size_t first) const {
        Constraints cases;
        for (const Expression& each : std::span(all_).subspan(first)) {
            cases.push_back(each < 0);
        }
        return any_of(std::move(cases));
    }

    Constraint has_value_outside(const Ranges& ranges) const {
        Constraints cases;
        std::ranges::transform(all_, std::back_inserter(cases),
                               [&](const Expression& each) { return !within(each, ranges); });
        return any_of(std::move(cases));
    }

    Constraint is_no_row(const std::vector<Value>& cells) {
        Constraints rows;
        for (std::size_t first = 0; first < cells.size(); first += operands_.size()) {
            Constraints differences;
            for (std::size_t column = 0; column < operands_.size(); ++column) {
                differences.push_back(constraint_of(!flattener_.equals(operands_[column], cells[first + column])));
            }
            rows.push_back(any_of(std::move(differences)));
        }
        return all_of(std::move(rows));
    }

    /// The word has an unknown symbol, or leads to a state that does not accept. A missing transition leads to one
    /// more.
    Constraint is_rejected(const std::vector<Value>& automaton) const {
        const auto end_of_accepting = automaton.begin() + 2 + automaton[1];
        std::map<std::pair<Value, Value>, Value> targets;
        std::set<Value> states{automaton[0]};
        std::set<Value> symbols;
        for (auto step = end_of_accepting; step != automaton.end(); step += 3) {
            if (targets.emplace(std::pair(step[0], step[1]), step[2]).first->second != step[2]) {
                throw std::invalid_argument("regular can be negated only if a state has one transition for a symbol");
            }
            symbols.insert(step[1]);
            states.insert(step[2]);
        }
        const Value stuck = *states.rbegin() + 1;
        Automaton opposite{automaton[0], {}, {stuck}};
        for (const Value symbol : symbols) {
            opposite.transitions.push_back({stuck, symbol, stuck});
            for (const Value state : states) {
                const auto target = targets.find({state, symbol});
                opposite.transitions.push_back({state, symbol, target != targets.end() ? target->second : stuck});
            }
        }
        std::for_each(automaton.begin() + 2, end_of_accepting, [&](Value accepting) { states.erase(accepting); });
        opposite.accepting.insert(opposite.accepting.end(), states.begin(), states.end());
        return has_value_outside(ranges_of({symbols.begin(), symbols.end()})) || regular(all_, opposite);
    }

    Constraint is_no_inverse(const Expressions& forward, const Expressions& backward) {
        return some_place(forward.size(), [&](Place place) {
            return !(element(backward, at(forward, place)) == expression_of(place));
        });
    }

    /// The way from the first place that is not left out must first come back after as many steps as there are such
    /// places.
    Constraint is_no_cycle(bool needs_all) {
        const Value size = std::ssize(all_);
        if (size == 0) {
            return false;
        }
        Expressions next;
        Expressions taken{size - 1};
        Expression length;
        for (Value place = 0; place < size; ++place) {
            next.push_back(named(minimum({maximum({all_[place], 0}), size - 1})));
            const Expression is_taken = named(all_[place] != place);
            taken.push_back(place + size * (1 - is_taken));
            length += is_taken;
        }
        length = named(length);
        const Expression first = needs_all ? 0 : named(minimum(std::move(taken)));
        Constraints cases{has_value_outside({{0, size - 1}}), needs_all && length < size};
        Expression place = first;
        for (Value steps = 1; steps <= size; ++steps) {
            place = named(element(next, place));
            cases.push_back(steps < length && place == first);
            cases.push_back(steps == length && place != first);
        }
        return any_of(std::move(cases));
    }

    Constraint has_wrong_count(const std::vector<Value>& values) const {
        const std::size_t size = all_.size() - values.size();
        Constraints cases;
        for (std::size_t each = 0; each < values.size(); ++each) {
            cases.push_back(count(std::span(all_).first(size), values[each]) != all_[size + each]);
        }
        return any_of(std::move(cases));
    }

    /// If too much is ever in use, that is so as some task starts.
    Constraint is_overloaded(const Expressions& starts, const Expressions& durations, const Expressions& uses,
                             const Expression& capacity) {
        return some_place(starts.size(), [&](Place place) {
            const Expression time = at(starts, place);
            Expression load;
            for (std::size_t task = 0; task < starts.size(); ++task) {
                load += uses[task] * (starts[task] <= time && time < starts[task] + durations[task]);
            }
            return load > capacity;
        });
    }

    /// Neither of two stretches ends before the other starts, or just as it starts.
    Constraint meet(const Expressions& starts, const Expressions& lengths, Place one, Place other) {
        const Expression start = at(starts, one);
        const Expression gap = at(starts, other) - start;
        return all_of({gap < at(lengths, one), -gap < at(lengths, other)});
    }

    Constraint have_common_time(const Expressions& starts, const Expressions& durations) {
        return some_pair(starts.size(), [&](Place one, Place other) {
            return all_of({meet(starts, durations, one, other), at(durations, one) > 0, at(durations, other) > 0});
        });
    }

    Constraint have_common_area(const Expressions& x, const Expressions& y, const Expressions& widths,
                                const Expressions& heights) {
        return some_pair(x.size(), [&](Place one, Place other) {
            return all_of({meet(x, widths, one, other), meet(y, heights, one, other)});
        });
    }

    /// A user's propagator can only be asked about fixed values.
    Constraint is_refused_by(const std::shared_ptr<const UserFunction>& user) const {
        return predicate(all_, [user, operands = operands_](std::span<const Value> values) {
            return !propagator_accepts(*user, operands, values);
        });
    }

    Flattener& flattener_;
    const std::vector<Operand>& operands_;
    Expressions all_;  ///< the same as expressions
};

Constraint Flattener::violation_of(const Formula& global, const std::vector<Operand>& operands) {
    return Violation(*this, operands).of(global);
}

}  // namespace backtrack::cp::detail
