#include "precedences.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include "cp/store/sorting.hpp"

namespace backtrack::cp::detail {

namespace {

/// Sorts them by the place of `before` in an order that is topological wherever there is no cycle.
void sort_along_chains(std::vector<Precedence>& precedences, std::size_t variables) {
    sort_by(precedences, &Precedence::before);
    std::vector<std::uint32_t> next(variables + 1);
    for (const Precedence& each : precedences) {
        ++next[each.before + 1];
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::vector<std::uint32_t> finished_at(variables);
    std::vector<bool> is_seen(variables);
    std::vector<Index> path;
    std::uint32_t time = 0;
    for (const Precedence& first : precedences) {
        for (path.assign(is_seen[first.before] ? 0 : 1, first.before); !path.empty();) {
            const Index x = path.back();
            is_seen[x] = true;
            if (next[x] == precedences.size() || precedences[next[x]].before != x) {
                finished_at[x] = time++;
                path.pop_back();
            } else if (const Index after = precedences[next[x]++].after; !is_seen[after]) {
                path.push_back(after);
            }
        }
    }
    sort_by(precedences, [&](const Precedence& each) { return time - finished_at[each.before]; });
}

/// A cycle among `causes`, which give by variable the precedence that last raised it, or null.
std::vector<Precedence> cycle_among(const std::vector<const Precedence*>& causes) {
    std::vector<Index> reached_from(causes.size());
    std::vector<Precedence> cycle;
    for (Index start = 1; start < causes.size() && cycle.empty(); ++start) {
        Index x = start;
        for (; causes[x] != nullptr && reached_from[x] == 0; x = causes[x]->before) {
            reached_from[x] = start;
        }
        for (Index y = x; reached_from[x] == start && (cycle.empty() || y != x); y = causes[y]->before) {
            cycle.push_back(*causes[y]);
        }
    }
    return cycle;
}

/// A few rounds of the method of Bellman and Ford, or until a value passes `value_limit`. Gives an impossible cycle.
std::vector<Precedence> raise_least_values(std::vector<Value>& least, std::vector<Precedence>& precedences) {
    constexpr int most_rounds = 16;
    sort_along_chains(precedences, least.size());
    std::vector<const Precedence*> causes(least.size());
    bool has_changed = true;
    for (int round = 0; round < most_rounds && std::exchange(has_changed, false); ++round) {
        for (const Precedence& each : precedences) {
            if (least[each.before] + each.gap > least[each.after]) {
                least[each.after] = least[each.before] + each.gap;
                causes[each.after] = &each;
                has_changed = true;
                if (least[each.after] > value_limit) {
                    return cycle_among(causes);
                }
            }
        }
    }
    return cycle_among(causes);
}

}  // namespace

std::vector<Precedence> precedences_in(const LinearComparison& sum, const Store& store) {
    const auto least_of = [&](Term term) {
        return term.coefficient * (term.coefficient > 0 ? store[term.variable].min : store[term.variable].max);
    };
    Wide least = sum.constant;
    std::ranges::for_each(sum.terms, [&](Term term) { least += least_of(term); });
    std::vector<Precedence> found;
    for (const Term before : sum.terms) {
        for (const Term after : sum.terms) {
            if (before.coefficient > 0 && after.coefficient == -before.coefficient &&
                before.variable != after.variable && !store[before.variable].is_small() &&
                !store[after.variable].is_small()) {
                const Wide gap = divide_up(least - least_of(before) - least_of(after), before.coefficient);
                if (gap >= -2 * Wide{value_limit}) {
                    found.push_back(
                        {before.variable, after.variable, gap > 0 ? clamped(gap) : static_cast<Value>(gap)});
                }
            }
        }
    }
    return found;
}

std::vector<Precedence> impossible_cycle(std::vector<Precedence> precedences, std::vector<Value> least) {
    return raise_least_values(least, precedences);
}

bool narrow_by_precedences(Store& store, std::vector<Precedence> precedences) {
    std::vector<Value> least;
    std::vector<Value> negated_greatest;
    for (Index x = 0; x < store.size(); ++x) {
        least.push_back(store[x].min);
        negated_greatest.push_back(-store[x].max);
    }
    bool holds = raise_least_values(least, precedences).empty();
    for (Precedence& each : precedences) {
        std::swap(each.before, each.after);
    }
    holds = holds && raise_least_values(negated_greatest, precedences).empty();
    for (Index x = 0; x < store.size() && holds; ++x) {
        holds = store.keep_range(x, least[x], -negated_greatest[x]);
    }
    return holds;
}

}  // namespace backtrack::cp::detail
