// A solution is changed in three steps, of which none undoes an earlier one: values are renamed, dominated variables
// are moved, and duplicates are sorted.

#include "restrictions.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "symmetric_values.hpp"

namespace backtrack::cp::detail {

namespace {

/// Variables with the same domain, and the same coefficient in each constraint. The sets are split by one constraint
/// after the other; 0 is the set of those that have no duplicate.
std::vector<std::pair<Index, Index>> find_duplicates(const MergedModel& merged, std::vector<std::uint32_t> sets) {
    std::uint32_t set_count = 2;
    std::vector<std::tuple<std::uint32_t, Wide, Index>> keys;
    if (const auto& objective = merged.model.objective) {
        sets[merged.view_of({objective->variable}).variable] = 0;
    }
    for (const Primitive& primitive : merged.model.primitives) {
        sets[merged.variable_of(primitive.condition)] = 0;
        if (!is_sum(primitive)) {
            std::ranges::for_each(primitive.operands, [&](Operand each) { sets[merged.view_of(each).variable] = 0; });
            continue;
        }
        if (std::ranges::all_of(primitive.operands,
                                [&](Operand each) { return sets[merged.view_of(each).variable] == 0; })) {
            continue;
        }
        keys.clear();
        for (const auto [coefficient, x] : merged.sum_of(primitive).terms) {
            sets[x] != 0 ? void(keys.emplace_back(sets[x], coefficient, x)) : void();
        }
        std::ranges::sort(keys);
        const auto is_like_next = [&](std::size_t at) {
            return at + 1 < keys.size() && get<0>(keys[at]) == get<0>(keys[at + 1]) &&
                   get<1>(keys[at]) == get<1>(keys[at + 1]);
        };
        for (std::size_t at = 0; at < keys.size(); ++at) {
            const bool is_first = at == 0 || !is_like_next(at - 1);
            sets[get<2>(keys[at])] = !is_first ? set_count - 1 : is_like_next(at) ? set_count++ : 0;
        }
    }
    std::vector<std::pair<Index, Index>> pairs;
    std::map<std::tuple<std::uint32_t, Value, Value>, Index> last_of_kind;
    for (Index x = 0; x < merged.size(); ++x) {
        if (sets[x] > 1 && merged.domain(x).size() == 1) {
            Index& last = last_of_kind[{sets[x], merged.bounds(x).min, merged.bounds(x).max}];
            last != 0 ? void(pairs.emplace_back(last, x)) : void();
            last = x;
        }
    }
    return pairs;
}

}  // namespace

Restrictions find_restrictions(const ModelData& model, const Strengths& strengths) {
    // A user's propagator may read any variable.
    if (std::ranges::count(model.primitives, Operation::propagator, &Primitive::operation) != 0) {
        return {};
    }
    const MergedModel merged(model, strengths);
    for (Index x = 0; x < merged.size(); ++x) {
        if (merged.domain(x).empty()) {
            return {};
        }
    }
    const std::vector<Freedom> freedoms = find_freedoms(merged);
    Restrictions found;
    std::vector<std::uint32_t> may_have_duplicate(merged.size());
    for (Index x = 0; x < merged.size(); ++x) {
        // An artificial bound, or one that follows from such, would make a strange solution.
        constexpr Value widest = 1'000'000'000;
        const Freedom& own = freedoms[x];
        const Range bounds = merged.bounds(x);
        if (merged.is_fixed(x) || bounds.max - bounds.min > widest) {
            continue;
        }
        if (own.definition == nullptr && (own.can_fall || own.can_rise)) {
            found.fixed.emplace_back(x, own.can_fall ? bounds.min : bounds.max);
        } else {
            may_have_duplicate[x] = 1;
        }
    }
    found.interchangeable = find_symmetric_values(merged, freedoms);
    for (const Restrictions::Interchangeable& each : found.interchangeable) {
        std::ranges::for_each(each.variables, [&](Index x) { may_have_duplicate[x] = 0; });
    }
    found.ordered = find_duplicates(merged, std::move(may_have_duplicate));
    return found;
}

}  // namespace backtrack::cp::detail
