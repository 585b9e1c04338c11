#include "cycle_finder.hpp"

#include <algorithm>
#include <map>

#include "cp/compile/precedences.hpp"

namespace backtrack::cp::detail {

namespace {

LinearComparison difference_of(View x, View y) {
    LinearComparison sum{Operation::is_not_positive};
    sum.add(1, x);
    sum.add(-1, y);
    return sum;
}

/// The wide variables whose bounds have lately moved again and again at this level, numbered from 1.
std::map<Index, Index> creeping_variables(const Store& store, const Journal& journal, Moment entries) {
    constexpr int least_moves = 6;
    std::map<Index, Index> found;
    for (Moment at = journal.now() - entries; at != journal.now(); ++at) {
        int moves = 0;
        for (Moment earlier = at;
             moves < least_moves && !journal.is_root(earlier) && journal[earlier].level == store.depth() &&
             journal[earlier].kind != Atom::Kind::within;
             earlier = journal[earlier].previous) {
            moves += journal[earlier].kind == journal[at].kind && journal[at].kind != Atom::Kind::not_equal ? 1 : 0;
        }
        if (moves == least_moves) {
            found.try_emplace(journal[at].variable, found.size() + 1);
        }
    }
    return found;
}

}  // namespace

void CycleFinder::add(const Store& store, LinearComparison sum, Atom condition) {
    const auto has_wide = [&](Wide sign) {
        return std::ranges::any_of(
            sum.terms, [&](Term term) { return term.coefficient * sign > 0 && !store[term.variable].is_small(); });
    };
    if (sum.terms.size() > most_terms_of_precedence || !has_wide(1) || !has_wide(-1)) {
        return;
    }
    for (const auto [coefficient, x] : sum.terms) {
        if (coefficient > 0 && !store[x].is_small()) {
            by_variable_[x].push_back(static_cast<std::uint32_t>(inequalities_.size()));
        }
    }
    inequalities_.push_back({std::move(sum), condition});
}

void CycleFinder::collect(const Store& store) {
    by_variable_.resize(store.size());
    const auto having = [&](View x, Value value) {
        return Atom::of(store, x.variable, Atom::Kind::equal, value - x.offset);
    };
    for (const Primitive& primitive : model_.primitives) {
        const Operation operation = primitive.operation;
        const Condition when = primitive.condition;
        const Atom holds = having(view_of(views_, {when.variable, when.is_constant() ? 1 : 0}), when.value ? 1 : 0);
        const Views views = is_function(operation) ? views_of(views_, primitive) : Views();
        if (is_sum(primitive) && operation != Operation::any_of) {
            const LinearComparison sum = sum_of(
                primitive, views_, [&](Index x) { return x == 0 ? Range{0, 0} : Range{-value_limit, value_limit}; });
            if (operation != Operation::is_not_zero || primitive.is_equivalent) {
                const Atom condition = operation == Operation::is_not_zero ? !holds : holds;
                add(store, sum, condition);
                operation != Operation::is_not_positive ? add(store, negated(sum), condition)
                : primitive.is_equivalent               ? add(store, negated(sum, 1), !holds)
                                                        : void();
            }
        } else if (operation == Operation::element) {
            for (Value at = 0; at + 2 < std::ssize(views); ++at) {
                add(store, difference_of(views[at], views.back()), having(views[views.size() - 2], at));
                add(store, difference_of(views.back(), views[at]), having(views[views.size() - 2], at));
            }
        } else if (operation == Operation::maximum || operation == Operation::minimum) {
            for (const View each : std::span(views).first(views.size() - 1)) {
                const LinearComparison excess = difference_of(each, views.back());
                add(store, operation == Operation::maximum ? excess : negated(excess), holds);
            }
        }
    }
}

std::optional<std::vector<Atom>> CycleFinder::refute(const Store& store, const Journal& journal, std::uint64_t& ticks) {
    constexpr Moment most_entries = 400;
    const Moment entries = std::min(most_entries, journal.now() - journal.first_change());
    const std::map<Index, Index> numbers = creeping_variables(store, journal, entries);
    ticks += entries / 2;
    open_condition.reset();
    if (numbers.size() < 2) {
        return std::nullopt;
    }
    if (by_variable_.empty()) {
        collect(store);
    }
    std::vector<Precedence> precedences;  // between the numbers
    std::vector<std::pair<const Inequality*, Precedence>> sources;
    std::vector<Value> least(numbers.size() + 1);
    for (const auto& [x, number] : numbers) {
        least[number] = store[x].min;
        for (const std::uint32_t at : by_variable_[x]) {
            const Inequality& each = inequalities_[at];
            const auto creeps = [&](Term term) { return term.coefficient < 0 && numbers.contains(term.variable); };
            if (!open_condition && each.condition.is_open(store) && std::ranges::any_of(each.sum.terms, creeps)) {
                open_condition = each.condition;
            }
            for (const Precedence& found :
                 each.condition.is_true(store) ? precedences_in(each.sum, store) : std::vector<Precedence>()) {
                if (const auto after = numbers.find(found.after); found.before == x && after != numbers.end()) {
                    precedences.push_back(
                        {number, after->second, found.gap, static_cast<std::uint32_t>(sources.size())});
                    sources.emplace_back(&each, found);
                }
            }
        }
        ticks += by_variable_[x].size();
    }
    ticks += 20 * precedences.size();
    const std::vector<Precedence> cycle = impossible_cycle(std::move(precedences), std::move(least));
    if (cycle.empty()) {
        return std::nullopt;
    }
    std::vector<Atom> facts;
    for (const Precedence& step : cycle) {
        const auto& [inequality, own] = sources[step.source];
        if (const Atom& condition = inequality->condition; condition.kind() == Atom::Kind::equal) {
            facts.emplace_back(condition.variable(), Atom::Kind::at_least, condition.value);
            facts.emplace_back(condition.variable(), Atom::Kind::at_most, condition.value);
        } else {
            facts.push_back(condition);
        }
        for (const auto [coefficient, x] : inequality->sum.terms) {
            if (x != own.before && x != own.after) {
                facts.push_back(coefficient > 0 ? Atom::of(store, x, Atom::Kind::at_least, store[x].min)
                                                : Atom::of(store, x, Atom::Kind::at_most, store[x].max));
            }
        }
    }
    return facts;
}

}  // namespace backtrack::cp::detail
