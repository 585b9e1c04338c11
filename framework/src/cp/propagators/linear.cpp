// Simplifies a linear comparison, and chooses the propagator for its shape.

#include <algorithm>

#include "cp/store/sorting.hpp"
#include "equality.hpp"
#include "propagators.hpp"
#include "sum.hpp"

namespace backtrack::cp::detail {

namespace {

/// `x + y == z`, on the bounds until one of them is fixed, and then on all values.
class Addition final : public Propagator {
public:
    Addition(View x, View y, View z) : x_(x), y_(y), z_(z) {}

    Result run(Store& store) const override {
        const Domain x(store, x_);
        const Domain y(store, y_);
        const Domain z(store, z_);
        for (;;) {
            if (x.is_fixed()) {
                return make_equal({store, {y_.variable, y_.offset + x.min()}}, z);
            }
            if (y.is_fixed()) {
                return make_equal({store, {x_.variable, x_.offset + y.min()}}, z);
            }
            if (z.is_fixed()) {
                return make_equal<true>({store, {x_.variable, x_.offset - z.min()}}, y);
            }
            const std::uint32_t changes = store.changes();
            if (!z.keep({x.min() + y.min(), x.max() + y.max()}) || !x.keep({z.min() - y.max(), z.max() - y.min()}) ||
                !y.keep({z.min() - x.max(), z.max() - x.min()})) {
                return Result::failed;
            }
            if (store.changes() == changes) {
                return Result::settled;
            }
        }
    }

    bool explain(Past& past) const override {
        const std::array<WeightedVariable<Value>, 3> terms{{{1, x_.variable}, {1, y_.variable}, {-1, z_.variable}}};
        const Value total = z_.offset - x_.offset - y_.offset;
        const auto given = [&](View fixed, Value sign, View one, View other) {
            if (!past.is_fixed(fixed) ||
                !past.show_disjoint({one.variable, one.offset + sign * past.min(fixed)}, other, sign < 0)) {
                return false;
            }
            past.cite_bounds(fixed);
            return true;
        };
        return explain_outside(past, terms, total, total) || given(x_, 1, y_, z_) || given(y_, 1, x_, z_) ||
               given(z_, -1, x_, y_);
    }

private:
    View x_;
    View y_;
    View z_;
};

/// Leaves each open variable once, with coefficients that have no common divisor.
void simplify(const Store& store, LinearComparison& comparison) {
    auto& [operation, terms, constant] = comparison;
    std::ranges::sort(terms, {}, &Term::variable);
    std::size_t kept = 0;
    for (const Term term : terms) {
        if (store[term.variable].is_fixed()) {
            constant += term.coefficient * store[term.variable].min;
        } else if (kept != 0 && terms[kept - 1].variable == term.variable) {
            terms[kept - 1].coefficient += term.coefficient;
        } else {
            terms[kept++] = term;
        }
    }
    terms.resize(kept);
    std::erase_if(terms, [](const Term& term) { return term.coefficient == 0; });
    Wide divisor = 0;
    for (const Term& term : terms) {
        divisor = divisor == 1 ? 1 : common_divisor(magnitude(term.coefficient), divisor);
    }
    if (divisor > 1 && operation == Operation::is_zero && constant % divisor != 0) {
        terms.clear();
    } else if (divisor > 1) {
        constant = divide_up(constant, divisor);
        for (Term& term : terms) {
            term.coefficient /= divisor;
        }
    }
}

SumBounds<Wide> bounds_of_terms(const Store& store, std::span<const Term> terms) {
    SumBounds<Wide> bounds;
    for (const Term& term : terms) {
        bounds.add(store, {term.coefficient, term.variable});
    }
    return bounds;
}

/// Whether every partial sum, and the difference of any two, fits in a `Value`.
bool fits_in_values(const Store& store, std::span<const Term> terms) {
    Wide total = 0;
    for (const Term& term : terms) {
        const Variable& v = store[term.variable];
        total += magnitude(term.coefficient) * std::max(magnitude(v.min), magnitude(v.max));
    }
    return total <= 2 * Wide{value_limit};
}

/// What can narrow a term, where the comparison `holds` or where it does not.
Watches sum_watches(const Store& store, const LinearComparison& comparison, bool holds) {
    Watches watches;
    watches.reserve(comparison.terms.size() + 1);
    for (const auto& [coefficient, variable] : comparison.terms) {
        if (comparison.operation == Operation::is_zero) {
            watches.push_back({variable, !holds && store[variable].can_have_holes() ? Event::fixed : Event::bounds});
        } else {
            watches.push_back({variable, (coefficient > 0) == holds ? Event::min : Event::max});
        }
    }
    return watches;
}

Cost cost_of_sum(const LinearComparison& comparison) { return comparison.terms.size() <= 4 ? Cost::low : Cost::medium; }

template <class Terms>
void add_sum(Builder& builder, const LinearComparison& comparison, Reification when) {
    using Number = typename Terms::Number;
    Store& store = builder.store();
    std::vector<WeightedVariable<Number>> terms;
    terms.reserve(comparison.terms.size());
    for (const auto& [coefficient, variable] : comparison.terms) {
        terms.push_back({static_cast<Number>(coefficient), variable});
    }
    const Terms list(store, terms);
    const auto limit = static_cast<Number>(-comparison.constant);
    const auto add = [&](Number least, auto fails) {
        add_reified(builder, SumWithin(list, least, limit), sum_watches(store, comparison, true), std::move(fails),
                    sum_watches(store, comparison, false), when, Event::fixed, cost_of_sum(comparison));
    };
    if (comparison.operation == Operation::is_zero) {
        add(limit, SumOtherThan(list, limit));
    } else {
        const SumBounds<Wide> bounds = bounds_of_terms(store, comparison.terms);
        add(static_cast<Number>(bounds.min), SumWithin(list, limit + 1, static_cast<Number>(bounds.max)));
    }
}

/// False unless all terms but one have two values. The negation of an equation needs the propagator of any sum.
bool add_two_valued_sum(Builder& builder, const LinearComparison& comparison, Reification when) {
    Store& store = builder.store();
    const bool is_equation = comparison.operation == Operation::is_zero;
    std::vector<WeightedVariable<Value>> terms;
    WeightedVariable<Value> other{1, 0};
    for (const auto& [coefficient, variable] : comparison.terms) {
        const WeightedVariable<Value> term{static_cast<Value>(coefficient), variable};
        if (store[variable].is_small() && store[variable].size() == 2) {
            terms.push_back(term);
        } else if (std::exchange(other, term).variable != 0) {
            return false;
        }
    }
    if (is_equation && !store.is_false(when.fails)) {
        return false;
    }
    const TwoValuedSum sum(store, terms, other);
    const auto limit = static_cast<Value>(-comparison.constant);
    const SumBounds<Wide> bounds = bounds_of_terms(store, comparison.terms);
    add_reified(builder, sum.within(is_equation ? limit : static_cast<Value>(bounds.min), limit),
                sum_watches(store, comparison, true), sum.within(limit + 1, static_cast<Value>(bounds.max)),
                sum_watches(store, comparison, false), when, Event::fixed, cost_of_sum(comparison));
    return true;
}

/// Replaces each stretch of a long sum by a variable, so that one change does not cost a reading of all terms.
void shorten_sum(Builder& builder, std::vector<Term>& terms) {
    while (terms.size() > 64 && !builder.is_deferred) {
        std::vector<Term> shorter;
        for (std::span<const Term> rest = terms; !rest.empty();) {
            const std::span<const Term> piece = rest.first(std::min<std::size_t>(rest.size(), 32));
            rest = rest.subspan(piece.size());
            const SumBounds<Wide> bounds = bounds_of_terms(builder.store(), piece);
            if (piece.size() < 3 || bounds.min < -value_limit || bounds.max > value_limit) {
                shorter.insert(shorter.end(), piece.begin(), piece.end());
                continue;
            }
            const View total = builder.new_variable({static_cast<Value>(bounds.min), static_cast<Value>(bounds.max)});
            LinearComparison definition{Operation::is_zero, {piece.begin(), piece.end()}};
            definition.add(-1, total);
            post_linear(builder, std::move(definition));
            shorter.push_back({1, total.variable});
        }
        if (shorter.size() == terms.size()) {
            return;
        }
        terms = std::move(shorter);
    }
}

/// The variable with the most values is taken as a function of the others.
bool post_equation_as_table(Builder& builder, LinearComparison equation, std::uint64_t most) {
    sort_by(equation.terms, [&](const Term& term) { return builder.store()[term.variable].size(); });
    Views views;
    for (const Term& term : equation.terms) {
        views.push_back({term.variable});
    }
    return post_as_table(builder, views, most, [&](std::span<const Value> values) {
        Wide total = equation.constant;
        for (std::size_t at = 0; at < values.size(); ++at) {
            total += equation.terms[at].coefficient * values[at];
        }
        const Wide last = equation.terms.back().coefficient;
        return total % last == 0 ? std::optional(clamped(-total / last)) : std::nullopt;
    });
}

/// For an equation that must hold: false if it needs the propagator of any sum.
bool post_on_all_values(Builder& builder, const LinearComparison& equation) {
    const Store& store = builder.store();
    std::vector<Term> terms = equation.terms;
    if (terms.size() == 2 && store[terms[0].variable].is_small() && store[terms[1].variable].is_small()) {
        return post_equation_as_table(builder, equation, 64);
    }
    if (builder.strength == Strength::domains && post_equation_as_table(builder, equation, 1 << 16)) {
        return true;
    }
    const auto is_narrow_unit = [&](const Term& term) {
        const Variable& v = store[term.variable];
        return magnitude(term.coefficient) == 1 && v.max - v.min < 512 && magnitude(v.min) < value_limit / 8;
    };
    sort_by(terms, [](const Term& term) { return -term.coefficient; });
    if (terms.size() != 3 || !std::ranges::all_of(terms, is_narrow_unit) ||
        terms[0].coefficient == terms[2].coefficient) {
        return false;
    }
    const Wide sign = terms[1].coefficient;
    if (sign < 0) {
        std::swap(terms[0], terms[2]);
    }
    const Views views{
        {terms[0].variable, static_cast<Value>(sign * equation.constant)}, {terms[1].variable}, {terms[2].variable}};
    builder.add(Addition(views[0], views[1], views[2]), Cost::low, watching(views, Event::any));
    return true;
}

}  // namespace

void post_linear(Builder& builder, LinearComparison comparison, Reification when) {
    auto& [operation, terms, constant] = comparison;
    if (operation == Operation::is_not_zero) {
        operation = Operation::is_zero;
        when = !when;
    }
    const Store& store = builder.store();
    const bool is_equation = operation == Operation::is_zero;
    simplify(store, comparison);
    const SumBounds<Wide> bounds = bounds_of_terms(store, terms);
    if (bounds.min + constant > 0 || (is_equation && bounds.max + constant < 0)) {
        return post_clause(builder, {!when.holds});
    }
    if (terms.empty() || (!is_equation && bounds.max + constant <= 0)) {
        return post_clause(builder, {!when.fails});
    }
    if (terms.size() == 1) {
        const auto limit = static_cast<Value>(-constant * terms[0].coefficient);
        const Range allowed{is_equation || terms[0].coefficient < 0 ? limit : -value_limit,
                            is_equation || terms[0].coefficient > 0 ? limit : value_limit};
        return post_member(builder, {terms[0].variable}, {allowed}, when);
    }
    if (terms.size() == 2 && terms[0].coefficient == -terms[1].coefficient) {
        const std::size_t plus = terms[0].coefficient > 0 ? 0 : 1;
        const View x{terms[plus].variable, static_cast<Value>(constant)};
        return (is_equation ? post_equal : post_at_most)(builder, x, {terms[1 - plus].variable}, when);
    }
    if (is_equation && store.is_true(when.holds) && builder.strength != Strength::bounds &&
        post_on_all_values(builder, comparison)) {
        return;
    }
    shorten_sum(builder, terms);
    if (terms.size() > 64 || !fits_in_values(store, terms)) {
        add_sum<PlainTerms<std::vector<WeightedVariable<Wide>>>>(builder, comparison, when);
    } else if (add_two_valued_sum(builder, comparison, when)) {
        return;
    } else if (terms.size() == 2) {
        add_sum<PlainTerms<std::array<WeightedVariable<Value>, 2>>>(builder, comparison, when);
    } else if (terms.size() == 3) {
        add_sum<PlainTerms<std::array<WeightedVariable<Value>, 3>>>(builder, comparison, when);
    } else if (terms.size() == 4) {
        add_sum<PlainTerms<std::array<WeightedVariable<Value>, 4>>>(builder, comparison, when);
    } else if (terms.size() <= 6) {
        add_sum<PlainTerms<std::vector<WeightedVariable<Value>>>>(builder, comparison, when);
    } else {
        add_sum<ShrinkingTerms>(builder, comparison, when);
    }
}

void post_ends_before(Builder& builder, View start, View length, View other, Literal condition) {
    LinearComparison excess{Operation::is_not_positive};
    excess.add(1, start);
    excess.add(1, length);
    excess.add(-1, other);
    post_linear(builder, std::move(excess), {condition});
}

Literal ends_before(Builder& builder, View start, View length, View other) {
    if (builder[start].min() + builder[length].min() > builder[other].max()) {
        return never;
    }
    const Literal condition{builder.new_variable({0, 1}).variable, bit(1)};
    post_ends_before(builder, start, length, other, condition);
    return condition;
}

}  // namespace backtrack::cp::detail
