// `count` and `global_cardinality`.

#include <algorithm>
#include <set>

#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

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

    /// Too many have the value, or too many lack it.
    bool explain(Past& past) const override {
        Word having = 0;
        Word lacking = 0;
        for (std::size_t at = 0; at < array_.size(); ++at) {
            having |= past.is_fixed_at(array_[at], value_) ? bit(at) : 0;
            lacking |= past.contains(array_[at], value_) ? 0 : bit(at);
        }
        const Range allowed = past.bounds(result_);
        const bool has_too_many = bit_count(having) > allowed.max;
        if (!has_too_many && std::ssize(array_) - bit_count(lacking) >= allowed.min) {
            return false;
        }
        has_too_many ? past.cite_max(result_, allowed.max) : past.cite_min(result_, allowed.min);
        Value needed = has_too_many ? allowed.max + 1 : std::ssize(array_) - allowed.min + 1;
        for (const bool is_free : {true, false}) {
            for (const std::size_t at : EachBit(has_too_many ? having : lacking)) {
                const View x = array_[at];
                const bool is_at_root =
                    has_too_many ? past.root_bounds(x) == past.bounds(x) : (past.root_window(x, value_) & 1) == 0;
                if (is_free == (past.is_supposed(x) || is_at_root) && needed-- > 0) {
                    has_too_many ? past.cite_bounds(x) : past.cite_without(x, value_);
                }
            }
        }
        return true;
    }

private:
    Views array_;
    Value value_;
    View result_;
    Index open_;  ///< the cell with a bit for each variable that may or may not count; the next has how many do
};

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
    for (std::size_t at = 0; at < values.size(); ++at) {
        post_count(builder, array, values[at], counts[at]);
        if (seen.insert(values[at]).second) {
            total.add(1, counts[at]);
        }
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
