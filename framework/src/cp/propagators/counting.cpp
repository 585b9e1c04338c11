// `count` and `global_cardinality`.

#include <algorithm>
#include <set>

#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

/// Shows that too many of `array` have `value`, or that too many lack it.
bool explain_count(Past& past, const Views& array, Value value, View result) {
    enum class Occurs : std::uint8_t { never, maybe, always };
    const std::span<Occurs> occurs = past.scratch().array<Occurs>(0, array.size());
    std::ranges::transform(array, occurs.begin(), [&](View x) {
        return !past.contains(x, value) ? Occurs::never : past.is_fixed(x) ? Occurs::always : Occurs::maybe;
    });
    const Range allowed = past.bounds(result);
    const bool has_too_many = std::ranges::count(occurs, Occurs::always) > allowed.max;
    if (!has_too_many && std::ssize(array) - std::ranges::count(occurs, Occurs::never) >= allowed.min) {
        return false;
    }
    has_too_many ? past.cite_max(result, allowed.max) : past.cite_min(result, allowed.min);
    Value needed = has_too_many ? allowed.max + 1 : std::ssize(array) - allowed.min + 1;
    for (const bool is_free : {true, false}) {
        for (std::size_t at = 0; at < array.size(); ++at) {
            if (occurs[at] != (has_too_many ? Occurs::always : Occurs::never)) {
                continue;
            }
            const View x = array[at];
            const bool is_at_root =
                has_too_many ? past.root_bounds(x) == past.bounds(x) : (past.root_window(x, value) & 1) == 0;
            if (is_free == (past.is_supposed(x) || is_at_root) && needed-- > 0) {
                has_too_many ? past.cite_bounds(x) : past.cite_without(x, value);
            }
        }
    }
    return true;
}

/// Of at most 64 variables.
class Occurrences final : public Propagator {
public:
    Occurrences(Store& store, Views array, Value value, View result)
        : array_(std::move(array)), value_(value), result_(result), open_(store.add_cells(2)) {
        store.set_hint(open_, bits_between(0, std::ssize(array_) - 1));
    }

    Result run(Store& store) const override {
        Word open = store.cell(open_);
        auto certain = static_cast<Value>(store.cell(open_ + 1));
        Value possible = 0;
        for (const std::size_t at : EachBit(open)) {
            const Domain x(store, array_[at]);
            const Value has_value = x.contains(value_) ? 1 : 0;
            const Value is_certain = x.is_fixed() ? has_value : 0;
            certain += is_certain;
            possible += has_value - is_certain;
            open ^= static_cast<Word>(1 - has_value + is_certain) << at;
        }
        store.set_cell(open_, open);
        store.set_cell(open_ + 1, static_cast<Word>(certain));
        const Domain result(store, result_);
        if (!result.keep({certain, certain + possible})) {
            return Result::failed;
        }
        const bool takes_all = result.min() == certain + possible;
        if (!takes_all && result.max() != certain) {
            return Result::settled;
        }
        bool is_done = true;
        for (const std::size_t at : EachBit(open)) {
            const Domain x(store, array_[at]);
            if (takes_all ? !x.fix(value_) : !x.remove(value_)) {
                return Result::failed;
            }
            is_done = is_done && (takes_all || !x.contains(value_));
        }
        return is_done ? Result::entailed : Result::settled;
    }

    bool explain(Past& past) const override { return explain_count(past, array_, value_, result_); }

private:
    Views array_;
    Value value_;
    View result_;
    Index open_;  ///< the cell with a bit for each variable that may or may not count; the next has how many do
};

/// The counts of many values in a long array, with a bit of state for each value. It looks at only as many variables as
/// a count's least value needs, so it lowers a greatest value late.
class ManyOccurrences final : public Propagator {
public:
    struct Counted {
        Value value;
        View count;
    };

    /// No value is repeated.
    ManyOccurrences(Store& store, Views array, std::vector<Counted> counted)
        : array_(std::move(array)),
          counted_(std::move(counted)),
          removed_(store.add_cells(words_for(counted_.size()))) {
        std::ranges::sort(counted_, {}, &Counted::value);
    }

    Result run(Store& store) const override {
        const std::span<Value> certain = store.scratch.array<Value>(0, counted_.size());
        const std::span<View> open = sort_out(certain, store.scratch.array<View>(1, array_.size()),
                                              [&](View x) { return Domain(store, x).bounds(); });
        const std::uint32_t changes = store.changes();
        for (std::size_t at = 0; at < counted_.size(); ++at) {
            if (!narrow(store, at, certain[at], open)) {
                return Result::failed;
            }
        }
        return store.changes() == changes ? Result::settled : Result::partial;
    }

    bool explain(Past& past) const override {
        const std::span<Value> certain = past.scratch().array<Value>(2, counted_.size());
        const std::span<View> open =
            sort_out(certain, past.scratch().array<View>(1, array_.size()), [&](View x) { return past.bounds(x); });
        for (std::size_t at = 0; at < counted_.size(); ++at) {
            const auto [value, count] = counted_[at];
            const Value missing = past.min(count) - certain[at];
            if (certain[at] > past.max(count) ||
                count_up_to(missing, open, [&](View x) { return past.contains(x, value); }) < missing) {
                return explain_count(past, array_, value, count);
            }
        }
        return false;
    }

private:
    /// Counts the fixed variables by their values, and gives the others.
    std::span<View> sort_out(std::span<Value> certain, std::span<View> open, const auto& bounds_of) const {
        std::ranges::fill(certain, 0);
        std::size_t count = 0;
        for (const View x : array_) {
            if (const Range bounds = bounds_of(x); bounds.min != bounds.max) {
                open[count++] = x;
            } else if (const auto own = std::ranges::lower_bound(counted_, bounds.min, {}, &Counted::value);
                       own != counted_.end() && own->value == bounds.min) {
                ++certain[own - counted_.begin()];
            }
        }
        return open.first(count);
    }

    static Value count_up_to(Value enough, std::span<const View> views, const auto& counts) {
        Value found = 0;
        for (auto x = views.begin(); x != views.end() && found < enough; ++x) {
            found += counts(*x) ? 1 : 0;
        }
        return found;
    }

    /// `certain` and `open` may be from earlier in the run.
    bool narrow(Store& store, std::size_t at, Value certain, std::span<const View> open) const {
        const Value value = counted_[at].value;
        const Domain count(store, counted_[at].count);
        const auto word = static_cast<Index>(removed_ + at / 64);
        if (!count.set_min(certain)) {
            return false;
        }
        if (count.max() == certain) {
            const bool is_done = (store.cell(word) & bit(at % 64)) != 0;
            store.set_cell(word, store.cell(word) | bit(at % 64));
            return is_done || std::ranges::all_of(open, [&](View x) { return Domain(store, x).remove(value); });
        }
        const auto may_have_it = [&](View x) { return Domain(store, x).contains(value); };
        const Value missing = count.min() - certain;
        const Value possible = count_up_to(missing + 1, open, may_have_it);
        return possible > missing || (count.set_max(certain + possible) && std::ranges::all_of(open, [&](View x) {
                                          return !may_have_it(x) || Domain(store, x).fix(value);
                                      }));
    }

    Views array_;
    std::vector<Counted> counted_;  ///< by rising value
    Index removed_;                 ///< the cells with a bit for each value that has been taken from the open variables
};

/// Whether a propagator for each value would take too much memory.
bool has_many_occurrences(const Builder& builder, const Views& array, std::size_t values) {
    constexpr std::uint64_t most = 250'000;  // pairs of a variable and a value
    std::uint64_t pairs = 0;
    for (const View view : array) {
        pairs += std::min<std::uint64_t>(builder[view].size(), values);
    }
    return pairs > most && builder.tree_version > 1;
}

}  // namespace

void post_count(Builder& builder, const Views& array, Value value, View result) {
    Views open;
    LinearComparison total{Operation::is_zero};
    for (const View view : array) {
        if (builder[view].contains(value) && builder[view].is_fixed()) {
            ++total.constant;
        } else if (builder[view].contains(value)) {
            open.push_back(view);
        }
    }
    const auto add = [&](std::span<const View> piece, View count) {
        builder.add(Occurrences(builder.store(), {piece.begin(), piece.end()}, value, count), Cost::medium,
                    watching(piece, Event::any, {{count.variable, Event::bounds}}));
    };
    if (open.size() <= 64) {
        return add(open, {result.variable, result.offset - static_cast<Value>(total.constant)});
    }
    for (std::span<const View> rest = open; !rest.empty();) {
        const std::span<const View> piece = rest.first(std::min<std::size_t>(rest.size(), 63));
        rest = rest.subspan(piece.size());
        const View count = builder.new_variable({0, std::ssize(piece)});
        add(piece, count);
        total.add(1, count);
    }
    total.add(-1, result);
    post_linear(builder, std::move(total));
}

void post_cardinality(Builder& builder, const Views& array, const std::vector<Value>& values, const Views& counts) {
    std::set<Value> seen;
    LinearComparison total{Operation::is_zero, {}, -std::ssize(array)};
    const bool are_many = has_many_occurrences(builder, array, values.size());
    std::vector<ManyOccurrences::Counted> counted;
    for (std::size_t at = 0; at < values.size(); ++at) {
        const bool is_new = seen.insert(values[at]).second;
        if (is_new) {
            total.add(1, counts[at]);
        }
        is_new&& are_many ? counted.push_back({values[at], counts[at]})
                          : post_count(builder, array, values[at], counts[at]);
    }
    if (are_many) {
        builder.add(ManyOccurrences(builder.store(), array, std::move(counted)), Cost::medium,
                    watching(array, Event::any, watching(counts, Event::bounds)));
    }
    const Ranges others = complement(ranges_of(values));
    for (const View view : array) {
        if (!intersection(shifted(builder.store().ranges(view.variable), view.offset), others).empty()) {
            total.operation = Operation::is_not_positive;
        }
    }
    post_linear(builder, std::move(total));
}

}  // namespace backtrack::cp::detail
