// A variable compared with constants, or with one other variable.

#include <algorithm>

#include "equality.hpp"
#include "propagators.hpp"
#include "reified.hpp"

namespace backtrack::cp::detail {

namespace {

class Within final : public Propagator {
public:
    Within(View x, Ranges ranges) : x_(x), ranges_(std::move(ranges)) {}

    Result run(Store& store) const override {
        const Domain x(store, x_);
        if (!x.keep_ranges(ranges_)) {
            return Result::failed;
        }
        return x.can_have_holes() || first_reaching(x.min())->max >= x.max() ? Result::entailed : Result::settled;
    }

    Truth truth(Store& store) const {
        const Domain x(store, x_);
        bool has_inside = false;
        bool has_outside = false;
        for (Value value = x.min(); value <= x.max() && !(has_inside && has_outside);) {
            const auto range = first_reaching(value);
            const bool is_inside = range != ranges_.end() && range->min <= value;
            (is_inside ? has_inside : has_outside) = true;
            if (range == ranges_.end()) {
                break;
            }
            value = x.next(is_inside ? range->max + 1 : range->min);
        }
        return truth_by(!has_outside, !has_inside);
    }

    bool explain(Past& past) const override {
        const Range bounds = past.bounds(x_);
        const auto above = first_reaching(bounds.min);
        if (above != ranges_.end() && above->min <= bounds.max) {
            return false;
        }
        if (above != ranges_.end()) {
            past.cite_max(x_, above->min - 1);
        }
        if (above != ranges_.begin()) {
            past.cite_min(x_, (above - 1)->max + 1);
        }
        return true;
    }

private:
    Ranges::const_iterator first_reaching(Value value) const {
        return std::ranges::lower_bound(ranges_, value, {}, &Range::max);
    }

    View x_;
    Ranges ranges_;
};

class Equal final : public Propagator {
public:
    Equal(View x, View y) : x_(x), y_(y) {}

    Result run(Store& store) const override { return make_equal({store, x_}, {store, y_}); }

    Truth truth(Store& store) const {
        const Domain x(store, x_);
        const Domain y(store, y_);
        return truth_by(x.is_fixed() && y.is_fixed(), !may_be_equal(x, y));
    }

    bool explain(Past& past) const override { return past.show_disjoint(x_, y_); }

private:
    View x_;
    View y_;
};

class NotEqual final : public Propagator {
public:
    NotEqual(View x, View y) : x_(x), y_(y) {}

    Result run(Store& store) const override {
        const Domain x(store, x_);
        const Domain y(store, y_);
        if (x.is_fixed()) {
            return exclude(y, x.min());
        }
        return y.is_fixed() ? exclude(x, y.min()) : Result::settled;
    }

    bool explain(Past& past) const override {
        if (!past.is_fixed(x_) || past.bounds(x_) != past.bounds(y_)) {
            return false;
        }
        past.cite_bounds(x_);
        past.cite_bounds(y_);
        return true;
    }

private:
    static Result exclude(const Domain& from, Value value) {
        if (!from.remove(value)) {
            return Result::failed;
        }
        return from.can_have_holes() || !from.contains(value) ? Result::entailed : Result::settled;
    }

    View x_;
    View y_;
};

/// `x + gap <= y`
class AtMost final : public Propagator {
public:
    AtMost(Index x, Value gap, Index y) : x_(x), y_(y), gap_(gap) {}

    Result run(Store& store) const override {
        if (!store.set_max(x_, store[y_].max - gap_) || !store.set_min(y_, store[x_].min + gap_)) {
            return Result::failed;
        }
        return store[x_].max + gap_ <= store[y_].min ? Result::entailed : Result::settled;
    }

    Truth truth(const Store& store) const {
        return truth_by(store[x_].max + gap_ <= store[y_].min, store[x_].min + gap_ > store[y_].max);
    }

    bool explain(Past& past) const override { return past.show_at_least({x_, gap_ - 1}, {y_}); }

private:
    Index x_;
    Index y_;
    Value gap_;
};

/// That a wide variable is within `ranges` if `condition` holds. False if that needs a propagator.
bool post_member_as_clauses(Builder& builder, View x, const Ranges& ranges, Literal condition) {
    constexpr std::size_t most_ranges = 64;
    const Domain domain = builder[x];
    const Ranges inside = intersection(ranges, {domain.bounds()});
    if (builder.store().is_false(condition)) {
        return true;
    }
    if (inside.size() > most_ranges ||
        (inside.size() > 1 && (!domain.can_have_holes() || builder.store().is_true(condition)))) {
        return false;
    }
    const auto atom = [&](Atom::Kind kind, Value value) { return Atom(x.variable, kind, value - x.offset); };
    const auto add = [&](std::initializer_list<Atom> atoms) { builder.add_clause({atoms.begin(), atoms.end()}); };
    if (inside.empty()) {
        add({!condition});
    } else if (inside.front().min == inside.back().max && domain.can_have_holes()) {
        add({!condition, atom(Atom::Kind::equal, inside.front().min)});
    } else if (const Ranges outside = intersection(complement(inside), {domain.bounds()});
               outside.size() == 1 && outside[0].min == outside[0].max && domain.can_have_holes()) {
        add({!condition, atom(Atom::Kind::not_equal, outside[0].min)});
    } else {
        for (const Range gap : outside) {
            gap.min == gap.max&& domain.can_have_holes()
                ? add({!condition, atom(Atom::Kind::not_equal, gap.min)})
                : add({!condition, atom(Atom::Kind::at_most, gap.min - 1), atom(Atom::Kind::at_least, gap.max + 1)});
        }
    }
    return true;
}

}  // namespace

void post_member(Builder& builder, View x, const Ranges& ranges, Reification when) {
    const Domain domain = builder[x];
    if (domain.is_small()) {
        Literal inside{x.variable, 0};
        for (const Range range : ranges) {
            inside.mask |= bits_between(range.min - domain.base(), range.max - domain.base());
        }
        post_clause(builder, {!when.holds, inside});
        post_clause(builder, {!when.fails, !inside});
        return;
    }
    const Store& store = builder.store();
    if (store.is_true(when.fails)) {
        return post_member(builder, x, complement(ranges));
    }
    if (builder.takes_clauses() && post_member_as_clauses(builder, x, ranges, when.holds) &&
        post_member_as_clauses(builder, x, complement(ranges), when.fails)) {
        return;
    }
    if (builder.tree_version > 1 && !builder.is_deferred && domain.can_have_holes() && !store.is_true(when.holds) &&
        ranges.size() == 1 && ranges[0].min == ranges[0].max) {
        return builder.value_flags.push_back({x.variable, ranges[0].min - x.offset, when, builder.group});
    }
    Within holds(x, intersection(ranges, {domain.bounds()}));
    if (store.is_true(when.holds) && !builder.is_deferred && holds.run(builder.store()) == Result::entailed) {
        return;
    }
    const bool is_one_end = ranges.size() == 1 && (ranges[0].min <= domain.min() || ranges[0].max >= domain.max());
    const Watches watches{{x.variable, Event::bounds}};
    add_reified(builder, std::move(holds), watches, Within(x, complement(ranges)), watches, when,
                is_one_end ? Event::bounds : Event::any);
}

void post_equal(Builder& builder, View x, View y, Reification when) {
    const Views both{x, y};
    const bool has_holes = builder[x].can_have_holes() && builder[y].can_have_holes();
    add_reified(builder, Equal(x, y), watching(both, Event::any), NotEqual(x, y),
                watching(both, has_holes ? Event::fixed : Event::bounds), when);
}

void post_at_most(Builder& builder, View x, View y, Reification when) {
    const Value gap = x.offset - y.offset;
    add_reified(builder, AtMost(x.variable, gap, y.variable), {{x.variable, Event::min}, {y.variable, Event::max}},
                AtMost(y.variable, 1 - gap, x.variable), {{x.variable, Event::max}, {y.variable, Event::min}}, when);
}

}  // namespace backtrack::cp::detail
