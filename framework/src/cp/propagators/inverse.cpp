#include <algorithm>

#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

/// What the variable at `place` of one array says about the array that is its inverse.
class InverseRow final : public Propagator {
public:
    /// Unless it `follows_values`, it waits until its variable is fixed.
    InverseRow(Store& store, View x, Value place, std::shared_ptr<const Views> others, bool follows_values)
        : x_(x),
          place_(place),
          others_(std::move(others)),
          words_(follows_values ? static_cast<Index>(words_for(others_->size())) : 0),
          seen_(store.add_cells(words_ + 1)) {
        for (Index word = 0; word < words_; ++word) {
            store.set_hint(seen_ + word, bits_between(0, std::ssize(*others_) - 1 - Value{64} * word));
        }
        store.set_hint(seen_ + words_, others_->size());
    }

    Result run(Store& store) const override {
        const Domain x(store, x_);
        const View* others = others_->data();
        if (!x.keep({0, std::ssize(*others_) - 1})) {
            return Result::failed;
        }
        const std::uint64_t size = x.size();
        Word seen_count = store.cell(seen_ + words_);
        for (Index word = 0; word < words_ && seen_count != x.size(); ++word) {
            const Word seen = store.cell(seen_ + word);
            const Word lost = seen != 0 ? seen & ~x.window(Value{64} * word) : 0;
            if (lost == 0) {
                continue;
            }
            for (const std::size_t value : EachBit(lost)) {
                if (!Domain(store, others[std::size_t{64} * word + value]).remove(place_)) {
                    return Result::failed;
                }
                --seen_count;
            }
            store.set_cell(seen_ + word, seen ^ lost);
        }
        store.set_cell(seen_ + words_, seen_count);
        if (x.is_fixed() && !Domain(store, others[x.min()]).fix(place_)) {
            return Result::failed;
        }
        return x.size() == size ? Result::settled : Result::partial;  // it may be among the others
    }

    bool explain(Past& past) const override {
        const Range bounds = past.bounds(x_);
        if (bounds.min >= 0 && bounds.max < std::ssize(*others_) && bounds.min == bounds.max &&
            !past.contains((*others_)[bounds.min], place_)) {
            past.cite_bounds(x_);
            past.cite_without((*others_)[bounds.min], place_);
            return true;
        }
        for (Value value = 0; value < std::ssize(*others_); ++value) {
            if (const View other = (*others_)[value]; past.is_fixed_at(other, place_) && !past.contains(x_, value)) {
                past.cite_bounds(other);
                past.cite_without(x_, value);
                return true;
            }
        }
        return false;
    }

    void cite_unwatched(Past& past) const override {
        std::ranges::for_each(*others_, [&](View other) { past.cite_domain(other); });
    }

private:
    View x_;
    Value place_;
    std::shared_ptr<const Views> others_;
    Index words_;
    Index seen_;  ///< the cells with its values at the last run, and then one with how many those are
};

}  // namespace

void post_inverse(Builder& builder, const Views& forward, const Views& backward) {
    // In longer arrays most variables can have no holes.
    const std::size_t longest_followed = builder.tree_version > 1 ? 16384 : 4096;
    for (const auto& [from, to] : {std::pair(&forward, &backward), std::pair(&backward, &forward)}) {
        const auto others = std::make_shared<const Views>(*to);
        for (std::size_t place = 0; place < from->size(); ++place) {
            const View x = (*from)[place];
            builder.add(
                InverseRow(builder.store(), x, static_cast<Value>(place), others, forward.size() <= longest_followed),
                Cost::low, {{x.variable, Event::any}});
        }
    }
    if (builder.strength == Strength::domains) {
        post_all_different(builder, forward);
    }
}

}  // namespace backtrack::cp::detail
