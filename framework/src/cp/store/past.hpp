#pragma once

// What a propagator is given when it is asked for a reason: the domains as they were at some moment.
//
// The reason for a failure and the reason for a change are found alike. For a change, one variable is *supposed* to
// have only values that the change removed. Either way the propagator must show that its constraint cannot hold, by
// citing facts that are true of these domains. The weaker they are, the more the search learns.

#include <span>
#include <vector>

#include "domain.hpp"
#include "journal.hpp"

namespace backtrack::cp::detail {

class Past {
public:
    /// What is cited goes to the end of `cited`.
    Past(const Store& store, const Journal& journal, Moment moment, std::vector<Atom>& cited)
        : store_(store), journal_(journal), moment_(moment), cited_(cited) {}

    /// `bits` count only for a small variable. The holes of a wide one stay as they were, unless it is fixed.
    void suppose(Index x, Range bounds, Word bits) {
        supposed_variable_ = x;
        supposed_.min = bounds.min;
        supposed_.max = bounds.max;
        supposed_.bits = bits;
    }

    /// Facts about this variable cost nothing, if they follow from what is supposed.
    bool is_supposed(View x) const { return x.variable == supposed_variable_; }

    Range bounds(View x) const {
        const Journal::Entry& was = entry(x.variable);
        return {was.min + x.offset, was.max + x.offset};
    }
    Value min(View x) const { return entry(x.variable).min + x.offset; }
    Value max(View x) const { return entry(x.variable).max + x.offset; }
    bool is_fixed(View x) const { return entry(x.variable).min == entry(x.variable).max; }
    bool is_fixed_at(View x, Value value) const { return bounds(x) == Range{value, value}; }
    bool is_small(View x) const { return store_[x.variable].is_small(); }
    Word bits(Index small) const { return entry(small).bits; }
    bool is_true(Literal literal) const { return (bits(literal.variable) & ~literal.mask) == 0; }
    bool contains(View x, Value value) const;

    /// The values from `base` to `base + 63`.
    Word window(View x, Value base) const;

    /// Facts that hold at the root cost nothing either.
    Range root_bounds(View x) const {
        return {journal_[x.variable].min + x.offset, journal_[x.variable].max + x.offset};
    }

    /// It may have holes of the root in it.
    Word root_window(View x, Value base) const {
        const Range root = root_bounds(x);
        return is_small(x) ? moved_up(journal_[x.variable].bits, store_[x.variable].base + x.offset - base)
                           : bits_between(root.min - base, root.max - base);
    }

    void cite(Literal literal) { cited_.emplace_back(literal); }
    void cite_min(View x, Value least) { cite(x, Atom::Kind::at_least, least); }
    void cite_max(View x, Value greatest) { cite(x, Atom::Kind::at_most, greatest); }
    void cite_without(View x, Value value) { cite(x, Atom::Kind::not_equal, value); }

    /// That it has none of the values in `mask`, counted from `base`.
    void cite_without(View x, Value base, Word mask);

    /// That it has no other values than those.
    void cite_within(View x, Value base, Word mask);

    void cite_bounds(View x) {
        const Range range = bounds(x);
        cite_min(x, range.min);
        cite_max(x, range.max);
    }
    void cite_domain(View x);

    // Each of these cites why, if it returns true, and otherwise cites nothing.

    /// Whether `x` is at least `y`, whatever values they take.
    bool show_at_least(View x, View y);

    /// Whether `x` and `y`, or `x` and `-y`, have no value in common.
    bool show_disjoint(View x, View y, bool negates_y = false);

    /// For taking back what was cited since.
    std::size_t mark() const { return cited_.size(); }
    bool give_up(std::size_t mark) {
        cited_.resize(mark);
        return false;
    }

    /// Memory for one explanation.
    Scratch& scratch() const {
        return const_cast<Store&>(store_).scratch;
    }  // NOLINT(*-const-cast): it is no part of the state

private:
    const Journal::Entry& entry(Index x) const {
        return x == supposed_variable_ ? supposed_ : journal_.before(x, moment_);
    }

    void cite(View x, Atom::Kind kind, Value value) {
        cited_.push_back(Atom::of(store_, x.variable, kind, value - x.offset));
    }

    const Store& store_;
    const Journal& journal_;
    Moment moment_;
    std::vector<Atom>& cited_;
    Index supposed_variable_ = ~Index{0};
    Journal::Entry supposed_{};
};

}  // namespace backtrack::cp::detail
