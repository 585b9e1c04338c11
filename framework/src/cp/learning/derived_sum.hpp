#pragma once

// A constraint that a search works out as it goes: that the costs of some variables add up to at most a limit.

#include <cstdint>
#include <span>
#include <vector>

#include "cp/store/network.hpp"
#include "cp/store/past.hpp"

namespace backtrack::cp::detail {

/// Each variable has at most one term. The sizes of the limit and of all terms must add up to less than 2^125.
class DerivedSum final : public Propagator {
public:
    struct Price {
        Value value;
        Wide cost;
    };

    /// The cost of `x` is `slope` times its value.
    void add(Index x, Wide slope) { terms_.push_back({slope, x, 0, 0}); }

    /// The cost of `x` is that of its value among `prices`, which has all the values that it may take.
    void add(Index x, std::span<const Price> prices);

    bool is_broken(Store& store) const { return slack_in(store) < 0; }

    Result run(Store& store) const override;
    bool explain(Past& past) const override;
    void cite_unwatched(Past& past) const override;

    /// A guess at the work of a run or a reason.
    std::uint64_t ticks() const { return 2 * terms_.size() + prices_.size() / 2; }

    void for_each_variable(const auto& visit) const {
        for (const Term& term : terms_) {
            visit(term.variable);
        }
    }

    Wide limit = 0;

private:
    struct Term {
        Wide slope;
        Index variable;
        std::uint32_t first_price;
        std::uint32_t price_count;
    };

    std::span<const Price> prices_of(const Term& term) const {
        return std::span(prices_).subspan(term.first_price, term.price_count);
    }

    Wide least_cost(const Term& term, Range bounds, const auto& contains) const;
    Wide slack_in(Store& store) const;
    bool narrow(Store& store, const Term& term, Wide least, Wide slack) const;
    void cite(Past& past, const Term& term, Wide least, Wide& spare) const;

    std::vector<Term> terms_;
    std::vector<Price> prices_;
};

}  // namespace backtrack::cp::detail
