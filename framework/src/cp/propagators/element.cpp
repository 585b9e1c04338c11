// `array[index] == result`

#include <algorithm>

#include "equality.hpp"
#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

/// Keeps the values of `index` that are places in an array of `size`, and for which `is_supported` is true.
template <class IsSupported>
[[gnu::always_inline]] inline bool filter_index(const Domain& index, std::size_t size,
                                                const IsSupported& is_supported) {
    if (!index.keep({0, static_cast<Value>(size) - 1})) {
        return false;
    }
    for (Value base = index.min(), last = index.max(); base <= last; base += 64) {
        Word lost = 0;
        for (const std::size_t place : EachBit(index.window(base))) {
            lost |= Word{is_supported(static_cast<std::size_t>(base) + place) ? 0U : 1U} << place;
        }
        if (lost != 0 && !index.remove_window(base, lost)) {
            return false;
        }
    }
    return true;
}

/// The places that a reason must be about. A wide index that is supposed has few left, and cites its bounds for the
/// rest.
Range places_to_explain(Past& past, View index, std::size_t size) {
    const bool is_narrowed = past.is_supposed(index) && !past.is_small(index);
    const Range range = is_narrowed ? past.bounds(index) : past.root_bounds(index);
    if (is_narrowed) {
        past.cite_bounds(index);
    }
    return {std::max<Value>(range.min, 0), std::min(range.max, static_cast<Value>(size) - 1)};
}

class ConstantElement final : public Propagator {
public:
    ConstantElement(std::vector<Value> array, View index, View result)
        : array_(std::move(array)), index_(index), result_(result) {}

    Result run(Store& store) const override {
        const Domain index(store, index_);
        const Domain result(store, result_);
        const Value base = result.min();
        const bool has_holes = result.can_have_holes() && result.span() < widest_copied_holes;
        std::array<Word, widest_copied_holes / 64> supported;
        const std::size_t words = has_holes ? words_for(result.span() + 1) : 0;
        std::fill_n(supported.begin(), words, 0);
        Range bounds{value_limit, -value_limit};
        const auto is_supported = [&](std::size_t place) {
            const Value value = array_[place];
            if (!result.contains(value)) {
                return false;
            }
            bounds = {std::min(bounds.min, value), std::max(bounds.max, value)};
            if (has_holes) {
                supported[(value - base) >> 6] |= bit((value - base) & 63);
            }
            return true;
        };
        if (!filter_index(index, array_.size(), is_supported) || !result.keep(bounds)) {
            return Result::failed;
        }
        for (std::size_t word = 0; word < words && !result.is_fixed(); ++word) {
            result.remove_window(base + 64 * static_cast<Value>(word), ~supported[word]);
        }
        return result.is_fixed() && index.can_have_holes() ? Result::entailed : Result::settled;
    }

    /// Each place is lost to the index, or its value to the result.
    bool explain(Past& past) const override {
        const std::size_t start = past.mark();
        const Range places = places_to_explain(past, index_, array_.size());
        const Range bounds = past.bounds(result_);
        const bool is_one_value = past.is_supposed(result_) && bounds.min == bounds.max;
        Range needed = is_one_value ? bounds : past.root_bounds(result_);  // of the result
        for (Value base = places.min; base <= places.max; base += 64) {
            Word wanted = 0;
            for (Value place = 0; place <= std::min<Value>(63, places.max - base); ++place) {
                wanted |= Word{array_[base + place] >= needed.min && array_[base + place] <= needed.max ? 1U : 0U}
                          << place;
            }
            const Word present = wanted != 0 ? past.window(index_, base) : 0;
            Word lost = 0;
            for (const std::size_t place : EachBit(wanted)) {
                const Value value = array_[base + place];
                const bool is_present = (present >> place & 1) != 0;
                if (!is_present && (!past.is_supposed(result_) || past.contains(result_, value))) {
                    const bool is_free = value < needed.min || value > needed.max;
                    lost |= is_free ? 0 : bit(place);
                } else if (!past.is_small(result_) && (value < bounds.min || value > bounds.max)) {
                    (value < bounds.min ? needed.min : needed.max) =
                        value < bounds.min ? std::max(needed.min, value + 1) : std::min(needed.max, value - 1);
                } else if (!past.contains(result_, value)) {
                    past.cite_without(result_, value);
                } else {
                    return past.give_up(start);
                }
            }
            lost != 0 ? past.cite_without(index_, base, lost) : void();
        }
        past.cite_min(result_, needed.min);
        past.cite_max(result_, needed.max);
        return true;
    }

private:
    std::vector<Value> array_;
    View index_;
    View result_;
};

class VariableElement final : public Propagator {
public:
    VariableElement(Views array, View index, View result) : array_(std::move(array)), index_(index), result_(result) {}

    Result run(Store& store) const override {
        const Domain index(store, index_);
        const Domain result(store, result_);
        if (!index.is_fixed() || static_cast<std::size_t>(index.min()) >= array_.size()) {
            const Result found = result.span() < 64 ? on_values(store, index, result) : on_bounds(store, index, result);
            if (found != Result::settled || !index.is_fixed()) {
                return found;
            }
        }
        return make_equal({store, array_[index.min()]}, result);
    }

    /// Each place is lost to the index, or its variable cannot equal the result.
    bool explain(Past& past) const override {
        const std::size_t start = past.mark();
        const Range places = places_to_explain(past, index_, array_.size());
        const Range wanted = past.is_supposed(result_) ? past.bounds(result_) : past.root_bounds(result_);
        for (Value base = places.min; base <= places.max; base += 64) {
            const Word present = past.window(index_, base);
            Word lost = 0;
            for (const std::size_t place : EachBit(bits_between(0, places.max - base))) {
                const View each = array_[base + place];
                const Range root = past.root_bounds(each);
                const bool is_present = (present >> place & 1) != 0;
                if (!is_present && root.min <= wanted.max && root.max >= wanted.min) {
                    lost |= bit(place);
                } else if ((is_present || past.is_supposed(result_)) && !past.show_disjoint(each, result_)) {
                    return past.give_up(start);
                }
            }
            past.cite_without(index_, base, lost);
        }
        return true;
    }

private:
    Result on_values(Store& store, const Domain& index, const Domain& result) const {
        const Value base = result.min();
        const Word wanted = result.window(base);
        Word supported = 0;
        const auto is_supported = [&](std::size_t place) {
            const Word common = Domain(store, array_[place]).window(base) & wanted;
            supported |= common;
            return common != 0;
        };
        return settled_if(filter_index(index, array_.size(), is_supported) && result.keep_window(base, supported));
    }

    Result on_bounds(Store& store, const Domain& index, const Domain& result) const {
        Range bounds{value_limit, -value_limit};
        const auto is_supported = [&](std::size_t place) {
            const Domain each(store, array_[place]);
            if (each.is_fixed() ? !result.contains(each.min())
                                : each.max() < result.min() || each.min() > result.max()) {
                return false;
            }
            bounds = {std::min(bounds.min, each.min()), std::max(bounds.max, each.max())};
            return true;
        };
        return settled_if(filter_index(index, array_.size(), is_supported) && result.keep(bounds));
    }

    Views array_;
    View index_;
    View result_;
};

}  // namespace

void post_element(Builder& builder, Views array, View index, View result) {
    const Domain places = builder[index];
    Views reachable;
    for (Value place = places.next(0); place <= std::min(places.max(), std::ssize(array) - 1);
         place = places.next(place + 1)) {
        reachable.push_back(array[place]);
    }
    Watches watches{{index.variable, Event::any}, {result.variable, Event::any}};
    if (!std::ranges::all_of(reachable, [&](View view) { return builder[view].is_fixed(); })) {
        watches = watching(reachable, Event::any, std::move(watches));
        return builder.add(VariableElement(std::move(array), index, result), Cost::medium, std::move(watches));
    }
    std::vector<Value> values;
    for (const View view : array) {
        values.push_back(builder[view].min());
    }
    if (places.is_small() && builder[result].is_small()) {
        post_as_table(builder, {index, result}, 64, [&](std::span<const Value> place) {
            return static_cast<std::size_t>(place[0]) < values.size() ? std::optional(values[place[0]]) : std::nullopt;
        });
    } else {
        builder.add(ConstantElement(std::move(values), index, result), Cost::low, std::move(watches));
    }
}

}  // namespace backtrack::cp::detail
