#include "past.hpp"

#include <algorithm>

namespace backtrack::cp::detail {

bool Past::contains(View x, Value value) const {
    value -= x.offset;
    const Journal::Entry& was = entry(x.variable);
    if (value < was.min || value > was.max) {
        return false;
    }
    const Variable& v = store_[x.variable];
    return v.is_small() ? (was.bits >> (value - v.base) & 1) != 0
                        : !journal_.had_hole(store_, x.variable, value, moment_);
}

Word Past::window(View x, Value base) const {
    base -= x.offset;
    const Journal::Entry& was = entry(x.variable);
    const Variable& v = store_[x.variable];
    if (v.is_small()) {
        return moved_up(was.bits, v.base - base);
    }
    Word values = bits_between(was.min - base, was.max - base);
    for (const std::size_t place : EachBit(v.can_have_holes() ? values & ~store_.window(x.variable, base) : 0)) {
        values ^= journal_.had_hole(store_, x.variable, base + static_cast<Value>(place), moment_) ? bit(place) : 0;
    }
    return values;
}

void Past::cite_without(View x, Value base, Word mask) {
    if (const Variable& v = store_[x.variable]; v.is_small()) {
        return cite({x.variable, ~moved_up(mask, base - x.offset - v.base)});
    }
    const Range range = bounds(x);
    if (const Word below = mask & bits_between(0, range.min - 1 - base); below != 0) {
        cite_min(x, base + highest(below) + 1);
    }
    if (const Word above = mask & bits_between(range.max + 1 - base, 63); above != 0) {
        cite_max(x, base + lowest(above) - 1);
    }
    for (const std::size_t place : EachBit(mask & bits_between(range.min - base, range.max - base))) {
        cite_without(x, base + static_cast<Value>(place));
    }
}

void Past::cite_within(View x, Value base, Word mask) {
    if (const Variable& v = store_[x.variable]; v.is_small()) {
        return cite({x.variable, moved_up(mask, base - x.offset - v.base)});
    }
    cite_min(x, base + lowest(mask));
    cite_max(x, base + highest(mask));
    cite_without(x, base, ~mask & bits_between(lowest(mask), highest(mask)));
}

void Past::cite_domain(View x) {
    const Variable& v = store_[x.variable];
    if (v.is_small()) {
        return cite({x.variable, entry(x.variable).bits});
    }
    cite_bounds(x);
    const Range range = bounds(x);
    for (Value base = range.min; v.can_have_holes() && base < range.max; base += 64) {
        cite_without(x, base, ~window(x, base) & bits_between(0, range.max - base));
    }
}

bool Past::show_at_least(View x, View y) {
    const Value least = min(x);
    const Value greatest = max(y);
    if (least < greatest) {
        return false;
    }
    // Any number between the two will do. The best is one that makes a fact free, and else the middle.
    const Value between = is_supposed(x)                   ? least
                          : is_supposed(y)                 ? greatest
                          : root_bounds(y).max <= least    ? std::max(greatest, root_bounds(y).max)
                          : root_bounds(x).min >= greatest ? std::min(least, root_bounds(x).min)
                                                           : greatest + (least - greatest) / 2;
    cite_min(x, between);
    cite_max(y, between);
    return true;
}

bool Past::show_disjoint(View x, View y, bool negates_y) {
    constexpr Value widest_compared = 8192;
    const Range ours = bounds(x);
    const Range theirs = negates_y ? Range{-max(y), -min(y)} : bounds(y);
    const bool prefers_values =
        (is_small(x) && is_small(y)) || (is_supposed(x) && is_fixed(x)) || (is_supposed(y) && is_fixed(y));
    if (!negates_y && !prefers_values &&
        (show_at_least({x.variable, x.offset - 1}, y) || show_at_least({y.variable, y.offset - 1}, x))) {
        return true;
    }
    if (negates_y && (ours.min > theirs.max || ours.max < theirs.min)) {
        ours.min > theirs.max ? cite_min(x, ours.min) : cite_max(x, ours.max);
        ours.min > theirs.max ? cite_min(y, 1 - ours.min) : cite_max(y, -1 - ours.max);
        return true;
    }
    // One cites its domain, and the other that it lacks those values.
    const bool goes_by_y = is_supposed(y)   ? theirs.max - theirs.min <= widest_compared
                           : is_supposed(x) ? ours.max - ours.min > widest_compared
                                            : theirs.max - theirs.min < ours.max - ours.min;
    const View own = goes_by_y ? y : x;
    const View other = goes_by_y ? x : y;
    const Range range = bounds(own);
    if (range.max - range.min > widest_compared) {
        return false;
    }
    const std::size_t start = mark();
    for (Value base = range.min; base <= range.max; base += 64) {
        const Word values = negates_y ? reversed(window(own, base)) : window(own, base);
        const Value other_base = negates_y ? -base - 63 : base;
        if ((window(other, other_base) & values) != 0) {
            return give_up(start);
        }
        cite_without(other, other_base, values);
    }
    cite_domain(own);
    return true;
}

}  // namespace backtrack::cp::detail
