#pragma once

// The propagators of sums with any coefficients. `Number` is 64 or 128 bits, whichever the sum needs.

#include <algorithm>
#include <array>
#include <vector>

#include "cp/store/sorting.hpp"
#include "reified.hpp"

namespace backtrack::cp::detail {

template <class Number>
struct WeightedVariable {
    Number coefficient;
    Index variable;
};

/// How far a sum may rise from its least value, and fall from its greatest.
template <class Number>
struct Slack {
    Number up;
    Number down;

    Number least() const { return std::min(up, down); }

    /// Narrows a term that is wider than `least()`, and takes from the slack what that has used.
    [[gnu::always_inline]] bool narrow(Store& store, WeightedVariable<Number> term) {
        const Variable& v = store[term.variable];
        const Value min = v.min;
        const Value max = v.max;
        const Number weight = magnitude(term.coefficient);
        Number& rise = term.coefficient > 0 ? up : down;
        Number& fall = term.coefficient > 0 ? down : up;
        const auto steps = [&](Number slack) {
            return static_cast<Value>(std::min<Number>(weight == 1 ? slack : slack / weight, max - min));
        };
        if (!store.keep_range(term.variable, max - steps(fall), min + steps(rise))) {
            return false;
        }
        rise -= weight * (v.min - min);
        fall -= weight * (max - v.max);
        return least() >= 0;
    }
};

/// The least and the greatest value of a sum, and the greatest range of one term.
template <class Number>
struct SumBounds {
    Number min = 0;
    Number max = 0;
    Number widest = 0;

    [[gnu::always_inline]] void add(const Store& store, WeightedVariable<Number> term) {
        const Number one = term.coefficient * store[term.variable].min;
        const Number other = term.coefficient * store[term.variable].max;
        const Number lesser = std::min(one, other);
        const Number greater = std::max(one, other);
        min += lesser;
        max += greater;
        widest = std::max(widest, greater - lesser);
    }
};

/// Shows that the sum of `terms`, or its negation if `sign` is -1, is above `limit`. Where it is more than just above,
/// the difference goes to dropping or weakening facts.
template <class Number, class Terms>
bool explain_excess(Past& past, const Terms& terms, int sign, Number limit) {
    const std::span<Value> ends = past.scratch().array<Value>(0, terms.size());
    Number spare = -limit - 1;
    for (std::size_t at = 0; at < terms.size(); ++at) {
        const Number weight = sign * terms[at].coefficient;
        ends[at] = weight > 0 ? past.min({terms[at].variable}) : past.max({terms[at].variable});
        spare += weight * ends[at];
    }
    if (spare < 0) {
        return false;
    }
    const auto cite = [&](std::size_t at, Number steps) {
        const View x{terms[at].variable};
        const Range root = past.root_bounds(x);
        const auto by = static_cast<Value>(std::min<Number>(steps, root.max - root.min));
        sign* terms[at].coefficient > 0 ? past.cite_min(x, ends[at] - by) : past.cite_max(x, ends[at] + by);
    };
    std::size_t last = terms.size();  // of those that stay, the one that gets what is left to spare
    for (std::size_t at = 0; at < terms.size(); ++at) {
        const View x{terms[at].variable};
        const Number weight = sign * terms[at].coefficient;
        const Number gain = weight * (ends[at] - (weight > 0 ? past.root_bounds(x).min : past.root_bounds(x).max));
        if (past.is_supposed(x) && !past.is_small(x)) {
            cite(at, 0);
        } else if (gain <= spare && !past.is_supposed(x)) {
            spare -= gain;
        } else if (last == terms.size()) {
            last = at;
        } else {
            cite(magnitude(weight) < magnitude(terms[last].coefficient) ? std::exchange(last, at) : at, 0);
        }
    }
    if (last != terms.size()) {
        cite(last, spare / magnitude(terms[last].coefficient));
    }
    return true;
}

template <class Number, class Terms>
bool explain_outside(Past& past, const Terms& terms, Number least, Number greatest) {
    return explain_excess(past, terms, 1, greatest) || explain_excess(past, terms, -1, -least);
}

/// All terms are read in each run. `Terms` is an array or a vector.
template <class Terms>
class PlainTerms {
public:
    using Number = decltype(Terms::value_type::coefficient);

    PlainTerms(Store& /*store*/, const std::vector<WeightedVariable<Number>>& terms) {
        if constexpr (requires { terms_.resize(0); }) {
            terms_.resize(terms.size());
        }
        std::ranges::copy(terms, terms_.begin());
    }

    [[gnu::always_inline]] SumBounds<Number> bounds(Store& store) const {
        SumBounds<Number> found;
        for (const auto term : terms_) {
            found.add(store, term);
        }
        return found;
    }

    template <class Visit>
    [[gnu::always_inline]] bool all_open(const Store& /*store*/, const Visit& visit) const {
        return std::ranges::all_of(terms_, visit);
    }

    const Terms& all() const { return terms_; }

private:
    Terms terms_{};
};

/// Up to 64 terms. Two cells hold which of them are open, and the sum of the others.
class ShrinkingTerms {
public:
    using Number = Value;

    ShrinkingTerms(Store& store, const std::vector<WeightedVariable<Value>>& terms)
        : terms_(terms), open_(store.add_cells(2)) {
        store.set_hint(open_, bits_between(0, std::ssize(terms) - 1));
    }

    [[gnu::always_inline]] SumBounds<Value> bounds(Store& store) const {
        auto total = static_cast<Value>(store.cell(open_ + 1));
        SumBounds<Value> found{total, total};
        const Word open = store.cell(open_);
        Word fixed = 0;
        for (const std::size_t at : EachBit(open)) {
            const auto term = terms_[at];
            const Variable& v = store[term.variable];
            const Word is_fixed = v.is_fixed() ? 1 : 0;
            found.add(store, term);
            fixed |= is_fixed << at;
            total += (term.coefficient * v.min) & -static_cast<Value>(is_fixed);
        }
        store.set_cell(open_, open ^ fixed);
        store.set_cell(open_ + 1, static_cast<Word>(total));
        return found;
    }

    template <class Visit>
    [[gnu::always_inline]] bool all_open(const Store& store, const Visit& visit) const {
        for (const std::size_t at : EachBit(store.cell(open_))) {
            if (!visit(terms_[at])) {
                return false;
            }
        }
        return true;
    }

    const std::vector<WeightedVariable<Value>>& all() const { return terms_; }

private:
    std::vector<WeightedVariable<Value>> terms_;
    Index open_;
};

/// `least <= sum <= greatest`
template <class Terms>
class SumWithin final : public Propagator {
    using Number = typename Terms::Number;

public:
    SumWithin(Terms terms, Number least, Number greatest)
        : terms_(std::move(terms)), least_(least), greatest_(greatest) {}

    Result run(Store& store) const override {
        const SumBounds<Number> bounds = terms_.bounds(store);
        Slack<Number> slack{greatest_ - bounds.min, bounds.max - least_};
        if (slack.least() >= bounds.widest) {
            return bounds.min >= least_ && bounds.max <= greatest_ ? Result::entailed : Result::settled;
        }
        constexpr int most_passes = 8;
        for (int pass = 0; pass < most_passes; ++pass) {
            Number widest = 0;
            const auto narrow = [&](WeightedVariable<Number> term) {
                const Variable& v = store[term.variable];
                const Number weight = magnitude(term.coefficient);
                if (weight * (v.max - v.min) > slack.least() && !slack.narrow(store, term)) {
                    return false;
                }
                widest = std::max(widest, weight * (v.max - v.min));
                return true;
            };
            if (slack.least() < 0 || !terms_.all_open(store, narrow)) {
                return Result::failed;
            }
            if (slack.least() >= widest) {
                return Result::settled;
            }
        }
        return Result::partial;
    }

    Truth truth(Store& store) const {
        const SumBounds<Number> bounds = terms_.bounds(store);
        return truth_by(bounds.min >= least_ && bounds.max <= greatest_, bounds.min > greatest_ || bounds.max < least_);
    }

    bool explain(Past& past) const override { return explain_outside(past, terms_.all(), least_, greatest_); }

private:
    Terms terms_;
    Number least_;
    Number greatest_;
};

/// `least <= sum <= greatest`, where up to 64 terms have only two values each, and one more may have any.
class TwoValuedSum final : public Propagator {
public:
    /// `terms` are all the two-valued ones. `other` is on variable 0 if there is none.
    TwoValuedSum(Store& store, const std::vector<WeightedVariable<Value>>& terms, WeightedVariable<Value> other)
        : terms_(terms), other_(other), open_(store.add_cells(2)) {
        terms_.push_back(other);
        Value total = 0;
        for (const auto [coefficient, variable] : terms) {
            const Variable& v = store[variable];
            total += coefficient * (coefficient > 0 ? v.min : v.max);
            steps_.push_back({magnitude(coefficient) * (v.max - v.min),
                              bit(coefficient > 0 ? highest(v.bits) : lowest(v.bits)), variable});
        }
        sort_by(steps_, [](const Step& step) { return -step.height; });
        store.set_hint(open_, bits_between(0, std::ssize(terms) - 1));
        store.set_hint(open_ + 1, static_cast<Word>(total));
    }

    TwoValuedSum within(Value least, Value greatest) const {
        TwoValuedSum copy = *this;
        copy.least_ = least;
        copy.greatest_ = greatest;
        return copy;
    }

    Result run(Store& store) const override {
        auto [open, total, bounds] = scan(store);
        Slack<Value> slack{greatest_ - bounds.min, bounds.max - least_};
        const Variable& other = store[other_.variable];
        for (;;) {
            if (slack.least() < 0) {
                return Result::failed;
            }
            if (open != 0 && steps_[lowest(open)].height > slack.least()) {
                const Step& step = steps_[lowest(open)];
                const bool is_taken = step.height <= slack.up;
                (is_taken ? slack.up : slack.down) -= step.height;
                total += is_taken ? step.height : 0;
                open &= open - 1;
                store.keep_bits(step.variable, is_taken ? step.upper : ~step.upper);
            } else if (magnitude(other_.coefficient) * (other.max - other.min) <= slack.least()) {
                break;
            } else if (!slack.narrow(store, other_)) {
                return Result::failed;
            }
        }
        store.set_cell(open_, open);
        store.set_cell(open_ + 1, static_cast<Word>(total));
        return bounds.min >= least_ && bounds.max <= greatest_ ? Result::entailed : Result::settled;
    }

    Truth truth(Store& store) const {
        const SumBounds<Value> bounds = scan(store).bounds;
        return truth_by(bounds.min >= least_ && bounds.max <= greatest_, bounds.min > greatest_ || bounds.max < least_);
    }

    bool explain(Past& past) const override { return explain_outside(past, terms_, least_, greatest_); }

private:
    /// How much a term adds if its variable takes the value `upper`, over what it adds otherwise.
    struct Step {
        Value height;
        Word upper;
        Index variable;
    };

    struct Scan {
        Word open;
        Value total;  ///< the least that the two-valued terms can add up to
        SumBounds<Value> bounds;
    };

    [[gnu::always_inline]] Scan scan(const Store& store) const {
        Word open = 0;
        auto total = static_cast<Value>(store.cell(open_ + 1));
        Value undecided = 0;
        for (const std::size_t at : EachBit(store.cell(open_))) {
            const Step& step = steps_[at];
            const Word bits = store[step.variable].bits;
            const Word is_open = is_single(bits) ? 0 : 1;
            total += step.height & -static_cast<Value>(bits == step.upper);
            undecided += step.height & -static_cast<Value>(is_open);
            open |= is_open << at;
        }
        SumBounds<Value> bounds{total, total + undecided};
        bounds.add(store, other_);
        return {open, total, bounds};
    }

    std::vector<Step> steps_;                     ///< the highest first
    std::vector<WeightedVariable<Value>> terms_;  ///< all of them, for explaining
    WeightedVariable<Value> other_;
    Value least_ = 0;
    Value greatest_ = 0;
    Index open_;  ///< the cell with a bit for each step that may be open; the next has `total` without those
};

/// `sum != value`
template <class Terms>
class SumOtherThan final : public Propagator {
    using Number = typename Terms::Number;

public:
    SumOtherThan(Terms terms, Number value) : terms_(std::move(terms)), value_(value) {}

    Result run(Store& store) const override {
        const SumBounds<Number> bounds = terms_.bounds(store);
        if (value_ < bounds.min || value_ > bounds.max) {
            return Result::entailed;
        }
        if (bounds.widest != bounds.max - bounds.min) {
            return Result::settled;  // two terms are open
        }
        const auto exclude = [&](WeightedVariable<Number> term) {
            const Variable& v = store[term.variable];
            const Number above_min = value_ - (term.coefficient > 0 ? bounds.min : bounds.max);
            return v.is_fixed() || above_min % term.coefficient != 0 ||
                   store.remove(term.variable, v.min + static_cast<Value>(above_min / term.coefficient));
        };
        return settled_if(bounds.widest != 0 && terms_.all_open(store, exclude));
    }

private:
    Terms terms_;
    Number value_;
};

}  // namespace backtrack::cp::detail
