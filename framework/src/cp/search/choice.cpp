#include "choice.hpp"

#include <algorithm>
#include <stdexcept>

#include "backtrack/detail/random.hpp"

namespace backtrack::cp::detail {

namespace {

/// The first open one whose key is least. None can be less than `ideal`.
template <class KeyOf, class Key>
const Candidate& least_by(const Store& store, std::span<const Candidate> candidates, Key ideal, const KeyOf& key_of) {
    const Candidate* best = candidates.data();
    Key least = key_of(*best, store[best->variable]);
    for (const Candidate* each = best + 1; each != candidates.data() + candidates.size() && least != ideal; ++each) {
        const Variable& v = store[each->variable];
        const Key key = v.is_fixed() ? least : key_of(*each, v);
        best = key < least ? each : best;
        least = std::min(key, least);
    }
    return *best;
}

/// The value that has `rank` lesser ones.
Value value_at(const Domain& x, std::uint64_t rank) {
    if (x.size() == static_cast<std::uint64_t>(x.span()) + 1) {
        return x.min() + static_cast<Value>(rank);
    }
    for (Value base = x.min();; base += 64) {
        for (const std::size_t place : EachBit(x.window(base))) {
            if (rank-- == 0) {
                return base + static_cast<Value>(place);
            }
        }
    }
}

/// Of two that are as near, the lesser.
Value nearest_to_mean(const Domain& x) {
    const Value middle = x.min() + x.span() / 2;
    const Value above = x.next(middle + 1);
    Value below = middle;
    while (!x.contains(below)) {
        --below;
    }
    return below + above >= x.min() + x.max() ? below : above;
}

/// A wide domain is split once a value has failed, so that its values are not tried one by one.
Decision near_zero(IntVar name, const Domain& x, bool is_second) {
    constexpr Value narrow = 1024;
    if (x.span() < narrow) {
        return {name, Relation::equal, x.min()};
    }
    if (!is_second && (x.min() >= 0 || x.max() < 0)) {
        return {name, Relation::equal, x.min() >= 0 ? x.min() : x.max()};
    }
    if (x.min() >= 0) {
        return {name, Relation::at_most, x.min() + std::min(std::max(x.min(), narrow - 1), x.span() / 2)};
    }
    if (x.max() < 0) {
        return {name, Relation::at_least, x.max() - std::min(std::max(-x.max(), narrow - 1), x.span() / 2)};
    }
    return {name, Relation::at_least, 0};
}

}  // namespace

const Candidate& choose_variable(const Store& store, const Views& views, const Stage& stage,
                                 std::span<const Candidate> candidates) {
    constexpr Value any = -2 * value_limit;
    const auto by = [&](auto ideal, const auto& key_of) -> const Candidate& {
        return least_by(store, candidates, ideal, key_of);
    };
    using C = const Candidate&;
    using V = const Variable&;
    switch (stage.variable_choice) {
        case in_order:
            break;
        case smallest_domain:
            return by(std::uint64_t{2}, [](C, V v) { return v.size(); });
        case largest_domain:
            return by(any, [](C, V v) { return -static_cast<Value>(v.size()); });
        case smallest_min:
            return by(any, [&](C each, V v) { return v.min + views[each.name.index].offset; });
        case largest_max:
            return by(any, [&](C each, V v) { return -v.max - views[each.name.index].offset; });
        case most_constraints:
            return by(any, [](C each, V) { return -Value{each.constraints}; });
        case smallest_domain_then_most_constraints:
            return by(Wide{0}, [](C each, V v) { return (Wide{v.size()} << 32) - each.constraints; });
        case largest_regret:
            return by(any, [&](C each, V v) { return v.min - store.next(each.variable, v.min + 1); });
        case domain_over_weight:
            if (stage.candidates.size() > longest_weighed_stage) {
                candidates = candidates.first(std::min<std::size_t>(candidates.size(), 256));
            }
            return by(0.0F,
                      [](C each, V v) { return static_cast<float>(static_cast<Value>(v.size())) * each.lightness; });
    }
    return candidates.front();
}

std::optional<Decision> ask(const Brancher& brancher, Store& store, const Views& views) {
    const std::optional<Decision> decision = brancher(Domains(store, views));
    if (!decision) {
        return std::nullopt;
    }
    const Domain x(store, views.at(decision->variable.index));
    const Value value = clamped(decision->value);
    const bool is_open = decision->relation == Relation::at_most    ? value >= x.min() && value < x.max()
                         : decision->relation == Relation::at_least ? value > x.min() && value <= x.max()
                                                                    : x.contains(value) && !x.is_fixed();
    if (!is_open) {
        throw std::logic_error("a brancher made a decision that is true or false already");
    }
    return enforceable(*decision, x);
}

Decision choose_value(IntVar name, const Domain& x, ValueChoice choice, std::uint64_t random, bool is_second) {
    const Value middle = x.min() + x.span() / 2;
    const auto below = [&](std::uint64_t bound) { return backtrack::detail::Random(random).below(bound); };
    const Relation relation = choice >= not_min_value ? Relation::not_equal : Relation::equal;
    switch (choice) {
        case automatic:
            return near_zero(name, x, is_second);
        case min_value:
        case not_min_value:
            return {name, relation, x.min()};
        case max_value:
        case not_max_value:
            return {name, relation, x.max()};
        case middle_value:
            return {name, relation, nearest_to_mean(x)};
        case median_value:
        case not_median_value:
            return {name, relation, value_at(x, (x.size() - 1) / 2)};
        case random_value:
        case not_random_value:
            return {name, relation, value_at(x, below(x.size()))};
        case first_range:
            if (x.size() <= static_cast<std::uint64_t>(x.span())) {
                Value last = x.min();
                while (x.contains(last + 1)) {
                    ++last;
                }
                return {name, Relation::at_most, last};
            }
            break;
        case lower_half:
        case upper_half:
        case random_half:
            break;
    }
    if (choice == upper_half || (choice == random_half && below(2) == 1)) {
        return {name, Relation::at_least, middle + 1};
    }
    return {name, Relation::at_most, middle};
}

}  // namespace backtrack::cp::detail
