#include <algorithm>
#include <numeric>
#include <optional>

#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

/// A small variable, among others whose values all fit in one word.
struct Member {
    Index variable;
    std::uint32_t shift;  ///< from its own bits to the common ones

    Word values(const Store& store) const { return store[variable].bits << shift; }
    bool keep(Store& store, Word values) const { return store.keep_bits(variable, values >> shift); }
};

/// Gives each of some members a value of its own.
struct Matching {
    std::array<Word, 64> values;
    std::array<std::uint8_t, 64> owners;
    Word used = 0;

    /// If it fails, the owners of the values in `seen`, and `at`, have no other values than those.
    bool place(std::size_t at, Word& seen) {
        const Word free = values[at] & ~used;
        for (const std::size_t value : EachBit(free != 0 ? free : values[at])) {
            const bool is_new = (seen & bit(value)) == 0;
            seen |= bit(value);
            if (is_new && (free != 0 || place(owners[value], seen))) {
                owners[value] = static_cast<std::uint8_t>(at);
                used |= bit(value);
                return true;
            }
        }
        return false;
    }
};

/// Cites some members that have fewer values than they are. The fixed ones are placed first, to find few.
bool explain_too_few_values(Past& past, const std::vector<Member>& members) {
    Matching matching;
    for (std::size_t at = 0; at < members.size(); ++at) {
        matching.values[at] = past.bits(members[at].variable) << members[at].shift;
    }
    for (const bool of_fixed : {true, false}) {
        for (std::size_t at = 0; at < members.size(); ++at) {
            if (Word seen = 0; is_single(matching.values[at]) == of_fixed && !matching.place(at, seen)) {
                const auto cite = [&](const Member& member) { past.cite({member.variable, seen >> member.shift}); };
                cite(members[at]);
                for (const std::size_t value : EachBit(seen)) {
                    cite(members[matching.owners[value]]);
                }
                return true;
            }
        }
    }
    return false;
}

/// Cites a variable whose every value is another's fixed value.
bool explain_taken_values(Past& past, const Views& views) {
    struct Taken {
        Value value;
        std::size_t by;
    };
    std::span<Taken> taken = past.scratch().array<Taken>(0, views.size());
    std::size_t count = 0;
    for (std::size_t at = 0; at < views.size(); ++at) {
        const Range bounds = past.bounds(views[at]);
        taken[count] = {bounds.min, at};
        count += bounds.min == bounds.max ? 1 : 0;
    }
    taken = taken.first(count);
    const auto show_all_taken = [&](std::size_t at) {
        const std::size_t start = past.mark();
        const Range bounds = past.bounds(views[at]);
        for (Value value = bounds.min; value <= bounds.max; ++value) {
            if (!past.contains(views[at], value)) {
                continue;
            }
            const auto other =
                std::ranges::find_if(taken, [&](Taken each) { return each.value == value && each.by != at; });
            if (other == taken.end()) {
                return past.give_up(start);
            }
            past.cite_bounds(views[other->by]);
        }
        past.cite_domain(views[at]);
        return true;
    };
    for (std::size_t at = 0; at < views.size(); ++at) {
        if (past.is_supposed(views[at]) && show_all_taken(at)) {
            return true;
        }
    }
    std::ranges::sort(taken, {}, [](Taken each) { return std::pair(each.value, each.by); });
    const auto twin = std::ranges::adjacent_find(taken, {}, &Taken::value);
    return twin != taken.end() && show_all_taken(twin->by);
}

/// Cites the narrowest range that holds more variables than values.
bool explain_crowded_range(Past& past, const Views& views) {
    const std::span<Range> ranges = past.scratch().array<Range>(0, views.size());
    std::ranges::transform(views, ranges.begin(), [&](View each) { return past.bounds(each); });
    std::ranges::sort(ranges, {}, [](Range each) { return std::pair(each.max, each.min); });
    std::optional<Range> crowded;
    for (const Range& first : ranges) {
        Value count = 0;
        for (const Range each : ranges) {
            count += each.min >= first.min ? 1 : 0;
            if (each.max >= first.min && count > each.max - first.min + 1) {
                crowded = !crowded || each.max - first.min < crowded->max - crowded->min ? Range{first.min, each.max}
                                                                                         : *crowded;
                break;
            }
        }
    }
    for (const View each : views) {
        if (crowded && past.min(each) >= crowded->min && past.max(each) <= crowded->max) {
            past.cite_min(each, crowded->min);
            past.cite_max(each, crowded->max);
        }
    }
    return crowded.has_value();
}

/// Removes each fixed value from the others. Where there are as many variables as values, a value that only one can
/// take is given to it.
template <bool IsPermutation>
class DifferentInWord final : public Propagator {
public:
    DifferentInWord(Store& store, std::vector<Member> members)
        : members_(std::move(members)), open_(store.add_cells(1, bits_between(0, std::ssize(members_) - 1))) {}

    Result run(Store& store) const override {
        std::array<Word, 64> values;
        const Word were_open = store.cell(open_);
        Word open = were_open;
        Word taken = 0;
        Word forced = 0;
        for (const std::size_t at : EachBit(open)) {
            values[at] = members_[at].values(store);
        }
        for (Word before = 0; open != before || forced != 0;) {
            before = open;
            Word once = 0;
            Word twice = 0;
            bool is_empty = false;
            for (const std::size_t at : EachBit(before)) {
                Word left = values[at] & ~taken;
                if constexpr (IsPermutation) {
                    const Word own = left & forced;
                    is_empty |= !is_single(own);
                    left = own != 0 ? own : left;
                }
                const Word if_single = is_single(left) ? all_bits : 0;
                is_empty |= left == 0;
                values[at] = left;
                taken |= left & if_single;
                open ^= bit(at) & if_single;
                twice |= once & left;
                once |= left;
            }
            if (is_empty || (IsPermutation && bit_count(once | taken) < bit_count(were_open))) {
                return Result::failed;
            }
            forced = IsPermutation ? once & ~twice & ~taken : 0;
        }
        for (const std::size_t at : EachBit(were_open)) {
            if (!members_[at].keep(store, values[at])) {
                return Result::failed;
            }
        }
        store.set_cell(open_, open);
        return is_single(open) ? Result::entailed : Result::settled;
    }

    bool explain(Past& past) const override { return explain_too_few_values(past, members_); }

private:
    std::vector<Member> members_;
    Index open_;  ///< the cell with a bit for each member whose value has not been removed from the others
};

/// The same for any variables that can have holes.
class DifferentValues final : public Propagator {
public:
    DifferentValues(Store& store, Views views)
        : views_(std::move(views)),
          words_(static_cast<Index>(words_for(views_.size()))),
          open_(store.add_cells(words_)) {
        for (Index word = 0; word < words_; ++word) {
            store.set_hint(open_ + word, bits_between(0, std::ssize(views_) - 1 - Value{64} * word));
        }
    }

    Result run(Store& store) const override {
        const std::span<Value> taken = store.scratch.array<Value>(0, views_.size());
        for (;;) {
            std::size_t count = 0;
            for (Index word = 0; word < words_; ++word) {
                Word open = store.cell(open_ + word);
                for (const std::size_t place : EachBit(open)) {
                    if (const Domain x(store, views_[std::size_t{64} * word + place]); x.is_fixed()) {
                        taken[count++] = x.min();
                        open ^= bit(place);
                    }
                }
                store.set_cell(open_ + word, open);
            }
            if (count == 0) {
                return Result::settled;
            }
            if (!remove_all(store, taken.first(count))) {
                return Result::failed;
            }
        }
    }

    bool explain(Past& past) const override { return explain_taken_values(past, views_); }

private:
    bool remove_all(Store& store, std::span<Value> taken) const {
        std::ranges::sort(taken);
        for (auto value = taken.begin(); value != taken.end();) {
            const Value base = *value;
            Word mask = 0;
            for (; value != taken.end() && *value - base < 64; ++value) {
                if ((mask & bit(*value - base)) != 0) {
                    return false;
                }
                mask |= bit(*value - base);
            }
            for (Index word = 0; word < words_; ++word) {
                for (const std::size_t place : EachBit(store.cell(open_ + word))) {
                    const Domain x(store, views_[std::size_t{64} * word + place]);
                    if (mask == 1 ? !x.remove(base) : !x.remove_window(base, mask)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    Views views_;
    Index words_;
    Index open_;
};

/// The same where a variable may keep a value that was removed from it, so all fixed values are looked at in each run.
class DifferentEnds final : public Propagator {
public:
    explicit DifferentEnds(Views views) : views_(std::move(views)) {}

    Result run(Store& store) const override {
        std::span<Value> taken = store.scratch.array<Value>(0, views_.size());
        std::size_t count = 0;
        for (const View view : views_) {
            taken[count] = Domain(store, view).min();
            count += Domain(store, view).is_fixed() ? 1 : 0;
        }
        taken = taken.first(count);
        std::ranges::sort(taken);
        if (std::ranges::adjacent_find(taken) != taken.end()) {
            return Result::failed;
        }
        for (const View view : views_) {
            if (const Domain x(store, view); !x.is_fixed()) {
                Range left = x.bounds();
                for (auto at = std::ranges::lower_bound(taken, left.min); at != taken.end() && *at == left.min; ++at) {
                    ++left.min;
                }
                for (auto at = std::ranges::upper_bound(taken, left.max); at != taken.begin() && *(at - 1) == left.max;
                     --at) {
                    --left.max;
                }
                if (!x.keep(left)) {
                    return Result::failed;
                }
            }
        }
        return Result::partial;
    }

    bool explain(Past& past) const override { return explain_taken_values(past, views_); }

private:
    Views views_;
};

/// A range that holds as many variables as values is closed to the others' bounds.
class DifferentBounds final : public Propagator {
public:
    explicit DifferentBounds(Views views) : views_(std::move(views)) {}

    Result run(Store& store) const override { return partial_if(raise_ends<1>(store) && raise_ends<-1>(store)); }

    bool explain(Past& past) const override { return explain_crowded_range(past, views_); }

private:
    struct Item {
        Range range;
        View view;
    };

    /// Each variable, by rising maximum, takes the least free value that it can. A stretch of taken values that ends
    /// at the maximum of the variable just placed is closed to all later ones.
    template <Value Sign>
    bool raise_ends(Store& store) const {
        const std::span<Item> items = store.scratch.array<Item>(0, views_.size());
        for (std::size_t at = 0; at < views_.size(); ++at) {
            const Domain x(store, views_[at]);
            items[at] = {Sign > 0 ? x.bounds() : Range{-x.max(), -x.min()}, views_[at]};
        }
        std::ranges::sort(items, {}, [](const Item& item) { return std::pair(item.range.max, item.view.variable); });
        const std::span<Range> taken = store.scratch.array<Range>(1, views_.size());
        const std::span<Range> closed = store.scratch.array<Range>(2, views_.size());
        auto taken_end = taken.begin();
        auto closed_end = closed.begin();
        for (const auto& [range, view] : items) {
            auto stretch = std::ranges::lower_bound(taken.begin(), taken_end, range.min - 1, {}, &Range::max);
            if (stretch == taken_end || stretch->min > range.min) {
                std::move_backward(stretch, taken_end, taken_end + 1);
                ++taken_end;
                *stretch = {range.min, range.min - 1};
            }
            if (++stretch->max > range.max) {
                return false;
            }
            if (const auto next = stretch + 1; next != taken_end && next->min == stretch->max + 1) {
                stretch->max = next->max;
                taken_end = std::move(next + 1, taken_end, next);
            }
            const Domain x(store, view);
            const auto around = std::ranges::lower_bound(closed.begin(), closed_end, range.min, {}, &Range::max);
            if (around != closed_end && around->min <= range.min &&
                !(Sign > 0 ? x.set_min(around->max + 1) : x.set_max(-around->max - 1))) {
                return false;
            }
            if (stretch->max == range.max) {
                closed_end = std::ranges::lower_bound(closed.begin(), closed_end, stretch->min, {}, &Range::min);
                *closed_end++ = *stretch;
            }
        }
        return true;
    }

    Views views_;
};

/// Removes every value that is in no matching of the open variables to values (Régin, 1994). It leaves the fixed ones
/// to `DifferentInWord`.
class DifferentByMatching final : public Propagator {
public:
    explicit DifferentByMatching(std::vector<Member> members) : members_(std::move(members)) {}

    Result run(Store& store) const override {
        Matching matching;
        for (std::size_t at = 0; at < members_.size(); ++at) {
            matching.values[at] = members_[at].values(store);
            if (Word seen = 0; !is_single(matching.values[at]) && !matching.place(at, seen)) {
                return Result::failed;
            }
        }
        if (bit_count(matching.used) <= 2) {
            return Result::entailed;
        }
        // For each value in use, the values that its owner can move on to, directly or by moving others.
        std::array<Word, 64> reach;
        for (const std::size_t value : EachBit(matching.used)) {
            reach[value] = matching.values[matching.owners[value]];
        }
        for (const std::size_t through : EachBit(matching.used)) {
            for (const std::size_t value : EachBit(matching.used)) {
                reach[value] |= reach[through] & -(reach[value] >> through & 1);
            }
        }
        for (const std::size_t own : EachBit(matching.used)) {
            const std::size_t at = matching.owners[own];
            Word kept = ~matching.used;
            for (const std::size_t value : EachBit(matching.values[at] & matching.used)) {
                kept |= (reach[value] & (bit(own) | ~matching.used)) != 0 ? bit(value) : 0;
            }
            if (!members_[at].keep(store, kept)) {
                return Result::failed;
            }
        }
        return Result::settled;
    }

    bool explain(Past& past) const override { return explain_too_few_values(past, members_); }

private:
    std::vector<Member> members_;
};

/// Empty unless all values fit in one word.
std::vector<Member> members_of(const Builder& builder, const Views& views) {
    Range all{value_limit, -value_limit};
    for (const View view : views) {
        if (!builder[view].is_small()) {
            return {};
        }
        all = {std::min(all.min, builder[view].base()), std::max(all.max, builder[view].max())};
    }
    std::vector<Member> members;
    for (std::size_t at = 0; at < views.size() && all.max - all.min < 64; ++at) {
        members.push_back({views[at].variable, static_cast<std::uint32_t>(builder[views[at]].base() - all.min)});
    }
    return members;
}

}  // namespace

void post_all_different(Builder& builder, const Views& views) {
    if (views.size() <= 2) {
        LinearComparison difference{Operation::is_not_zero};
        for (std::size_t at = 0; at < views.size(); ++at) {
            difference.add(at == 0 ? 1 : -1, views[at]);
        }
        return views.size() == 2 ? post_linear(builder, std::move(difference)) : void();
    }
    Store& store = builder.store();
    const Strength strength = builder.strength;
    const std::vector<Member> members = members_of(builder, views);
    if (!members.empty()) {
        Word all = 0;
        for (const Member member : members) {
            all |= member.values(store);
        }
        if (bit_count(all) < std::ssize(members)) {
            return builder.fail();
        }
        if (bit_count(all) == std::ssize(members) && strength != Strength::values) {
            builder.add(DifferentInWord<true>(store, members), Cost::medium, watching(views, Event::any));
        } else {
            builder.add(DifferentInWord<false>(store, members), Cost::low, watching(views, Event::fixed));
        }
    } else if (std::ranges::all_of(views, [&](View view) { return builder[view].can_have_holes(); })) {
        builder.add(DifferentValues(store, views), Cost::medium, watching(views, Event::fixed));
    } else {
        builder.add(DifferentEnds(views), Cost::medium, watching(views, Event::bounds));
    }
    // Wide domains mostly come from sums, which lose values at their ends, and so bounds pay.
    constexpr std::size_t most_with_bounds = 64;
    const bool is_wide = std::ranges::any_of(views, [&](View view) { return !builder[view].is_small(); });
    if (strength == Strength::domains && !members.empty()) {
        builder.add(DifferentByMatching(members), Cost::high, watching(views, Event::any));
    } else if (strength == Strength::domains || strength == Strength::bounds ||
               (strength == Strength::usual && is_wide && views.size() <= most_with_bounds)) {
        builder.add(DifferentBounds(views), Cost::high, watching(views, Event::bounds));
    }
}

}  // namespace backtrack::cp::detail
