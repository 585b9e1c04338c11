#include "derived_sum.hpp"

#include <algorithm>
#include <optional>

namespace backtrack::cp::detail {

void DerivedSum::add(Index x, std::span<const Price> prices) {
    terms_.push_back({0, x, static_cast<std::uint32_t>(prices_.size()), static_cast<std::uint32_t>(prices.size())});
    prices_.insert(prices_.end(), prices.begin(), prices.end());
}

/// Among the values within `bounds` that `contains` accepts.
Wide DerivedSum::least_cost(const Term& term, Range bounds, const auto& contains) const {
    std::optional<Wide> least;
    for (const auto& [value, cost] : prices_of(term)) {
        if ((!least || cost < *least) && value >= bounds.min && value <= bounds.max && contains(value)) {
            least = cost;
        }
    }
    return least.value_or(term.slope * (term.slope > 0 ? bounds.min : bounds.max));
}

/// Removes the values that cost over `slack` more than `least`.
bool DerivedSum::narrow(Store& store, const Term& term, Wide least, Wide slack) const {
    const Index x = term.variable;
    const Variable& v = store[x];
    if (const Wide weight = magnitude(term.slope); weight * (v.max - v.min) > slack) {
        const auto steps = static_cast<Value>(slack / weight);
        return term.slope > 0 ? store.set_max(x, v.min + steps) : store.set_min(x, v.max - steps);
    }
    Word lost = 0;
    for (const auto& [value, cost] : prices_of(term)) {
        if (cost - least > slack && v.is_small()) {
            lost |= bit(value - v.base);
        } else if (cost - least > slack && !store.remove(x, value)) {
            return false;
        }
    }
    return lost == 0 || store.keep_bits(x, ~lost);
}

/// It leaves each term's least cost in the first array of the store's scratch.
Wide DerivedSum::slack_in(Store& store) const {
    const std::span<Wide> least = store.scratch.array<Wide>(0, terms_.size());
    Wide slack = limit;
    for (std::size_t at = 0; at < terms_.size(); ++at) {
        const Index x = terms_[at].variable;
        least[at] =
            least_cost(terms_[at], {store[x].min, store[x].max}, [&](Value value) { return store.contains(x, value); });
        slack -= least[at];
    }
    return slack;
}

Result DerivedSum::run(Store& store) const {
    const Wide slack = slack_in(store);
    const std::span<const Wide> least = store.scratch.array<Wide>(0, terms_.size());
    for (std::size_t at = 0; at < terms_.size() && slack >= 0; ++at) {
        if (!store[terms_[at].variable].is_fixed() && !narrow(store, terms_[at], least[at], slack)) {
            return Result::failed;
        }
    }
    return settled_if(slack >= 0);
}

/// Cites that a term costs at least `least`, less what it takes from `spare`.
void DerivedSum::cite(Past& past, const Term& term, Wide least, Wide& spare) const {
    const View x{term.variable};
    if (term.price_count == 0) {
        const Wide weight = magnitude(term.slope);
        const Range root = past.root_bounds(x);
        const auto steps = spare < weight ? 0 : static_cast<Value>(std::min<Wide>(spare / weight, root.max - root.min));
        spare -= weight * steps;
        return term.slope > 0 ? past.cite_min(x, past.min(x) - steps) : past.cite_max(x, past.max(x) + steps);
    }
    const Value base = past.root_bounds(x).min;
    Wide least_left = least;
    Word cheaper = 0;
    for (const auto& [value, cost] : prices_of(term)) {
        if (cost >= least - spare) {
            least_left = std::min(least_left, cost);
        } else if (past.is_small(x)) {
            cheaper |= moved_up(1, value - base);
        } else {
            past.cite_without(x, value);
        }
    }
    if (cheaper != 0) {
        past.cite_without(x, base, cheaper);
    }
    spare -= least - least_left;
}

/// What the sum is over its limit by goes to dropping facts, those that add the least to it first.
bool DerivedSum::explain(Past& past) const {
    struct Fact {
        Wide least;
        double gain;  ///< over the root
        std::uint32_t place;
    };
    const std::span<Fact> facts = past.scratch().array<Fact>(1, terms_.size());
    const auto least_at_root = [&](const Term& term) {
        const View x{term.variable};
        return least_cost(term, past.root_bounds(x),
                          [&](Value value) { return (past.root_window(x, value) & 1) != 0; });
    };
    std::size_t count = 0;
    Wide spare = -limit - 1;
    for (std::uint32_t at = 0; at < terms_.size(); ++at) {
        const View x{terms_[at].variable};
        const Range bounds = past.bounds(x);
        const Word bits = past.is_small(x) && terms_[at].price_count != 0 ? past.window(x, bounds.min) : 0;
        const Wide least = least_cost(terms_[at], bounds, [&](Value value) {
            return bits != 0 ? (bits >> (value - bounds.min) & 1) != 0 : past.contains(x, value);
        });
        spare += least;
        if (const Wide gain = least - least_at_root(terms_[at]); gain > 0 || past.is_supposed(x)) {
            facts[count++] = {least, static_cast<double>(gain), at};
        }
    }
    if (spare < 0) {
        return false;
    }
    std::ranges::sort(facts.first(count), {}, [](const Fact& fact) { return std::pair(fact.gain, fact.place); });
    for (const Fact& fact : facts.first(count)) {
        const Term& term = terms_[fact.place];
        const Wide gain = fact.least - least_at_root(term);
        if (Wide nothing = 0; past.is_supposed({term.variable})) {
            cite(past, term, fact.least, nothing);
        } else if (gain <= spare) {
            spare -= gain;
        } else {
            cite(past, term, fact.least, spare);
        }
    }
    return true;
}

void DerivedSum::cite_unwatched(Past& past) const {
    for_each_variable([&](Index x) { past.cite_domain({x}); });
}

}  // namespace backtrack::cp::detail
