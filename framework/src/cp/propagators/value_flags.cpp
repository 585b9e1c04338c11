// Comparisons such as `b == (x == 7)` on a wide variable. A model often has one for each value, and a change to the
// variable should not wake them all. So one propagator follows the variable, and each condition has its own.

#include <algorithm>
#include <tuple>

#include "cp/store/sorting.hpp"
#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

/// From a condition to the variable.
class FlagToValue final : public Propagator {
public:
    explicit FlagToValue(const ValueFlag& flag) : flag_(flag) {}

    Result run(Store& store) const override {
        if (store.is_true(flag_.when.holds)) {
            return settled_if(store.fix(flag_.variable, flag_.value));
        }
        return settled_if(!store.is_true(flag_.when.fails) || store.remove(flag_.variable, flag_.value));
    }

private:
    ValueFlag flag_;
};

/// From the variable to all its conditions.
class ValuesToFlags final : public Propagator {
public:
    /// `flags` are on one variable, by rising value.
    ValuesToFlags(Store& store, std::span<const ValueFlag> flags) : flags_(flags.begin(), flags.end()) {
        for (std::uint32_t at = 0; at < flags.size(); ++at) {
            if (windows_.empty() || flags[at].value - windows_.back().base >= 64) {
                windows_.push_back({flags[at].value, store.add_cells(1), at});
            }
            const Window& window = windows_.back();
            store.set_hint(window.seen, store.cell(window.seen) | bit(flags[at].value - window.base));
        }
    }

    Result run(Store& store) const override {
        const Index x = flags_[0].variable;
        for (const Window& window : windows_) {
            const Word seen = store.cell(window.seen);
            const Word lost = seen != 0 ? seen & ~store.window(x, window.base) : 0;
            if (lost == 0) {
                continue;
            }
            store.set_cell(window.seen, seen ^ lost);
            auto flag = flags_.begin() + window.first;
            for (const std::size_t place : EachBit(lost)) {
                for (const Value value = window.base + static_cast<Value>(place);
                     flag != flags_.end() && flag->value <= value; ++flag) {
                    if (flag->value == value && !store.make_true(!flag->when.holds)) {
                        return Result::failed;
                    }
                }
            }
        }
        return settled_if(
            !store[x].is_fixed() ||
            std::ranges::all_of(std::ranges::equal_range(flags_, store[x].min, {}, &ValueFlag::value),
                                [&](const ValueFlag& flag) { return store.make_true(!flag.when.fails); }));
    }

private:
    /// Up to 64 values from `base` on.
    struct Window {
        Value base;
        Index seen;           ///< the cell with those that have a flag, and were there at the last run
        std::uint32_t first;  ///< of their flags
    };

    std::vector<ValueFlag> flags_;
    std::vector<Window> windows_;
};

}  // namespace

void post_value_flags(Builder& builder) {
    std::vector<ValueFlag> flags = std::exchange(builder.value_flags, {});
    sort_by(flags, [](const ValueFlag& flag) { return std::tuple(flag.variable, flag.group, flag.value); });
    for (auto first = flags.begin(), end = first; first != flags.end(); first = end) {
        builder.group = first->group;
        for (; end != flags.end() && end->variable == first->variable && end->group == first->group; ++end) {
            builder.add(FlagToValue(*end), Cost::low,
                        {{std::max(end->when.holds.variable, end->when.fails.variable), Event::fixed}});
        }
        builder.add(ValuesToFlags(builder.store(), {first, end}), Cost::low, {{first->variable, Event::any}});
    }
}

}  // namespace backtrack::cp::detail
