#include <algorithm>

#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

/// What the variable at `place` of one array says about the array that is its inverse.
class InverseRow final : public Propagator {
public:
    InverseRow(Store& store, View x, Value place, std::shared_ptr<const Views> others)
        : x_(x), place_(place), others_(std::move(others)) {
        constexpr std::size_t longest_followed = 4096;
        words_ = others_->size() <= longest_followed ? static_cast<Index>(words_for(others_->size())) : 0;
        seen_ = store.add_cells(words_);
        for (Index word = 0; word < words_; ++word) {
            store.set_hint(seen_ + word, bits_between(0, std::ssize(*others_) - 1 - Value{64} * word));
        }
    }

    Result run(Store& store) const override {
        const Domain x(store, x_);
        const View* others = others_->data();
        if (!x.keep({0, std::ssize(*others_) - 1})) {
            return Result::failed;
        }
        const std::uint64_t size = x.size();
        for (Index word = 0; word < words_; ++word) {
            const Word values = x.window(Value{64} * word);
            for (const std::size_t lost : EachBit(store.cell(seen_ + word) & ~values)) {
                if (!Domain(store, others[std::size_t{64} * word + lost]).remove(place_)) {
                    return Result::failed;
                }
            }
            store.set_cell(seen_ + word, values);
        }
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
    Index seen_;  ///< the cells with its values at the last run
};

}  // namespace

void post_inverse(Builder& builder, const Views& forward, const Views& backward) {
    for (const auto& [from, to] : {std::pair(&forward, &backward), std::pair(&backward, &forward)}) {
        const auto others = std::make_shared<const Views>(*to);
        for (std::size_t place = 0; place < from->size(); ++place) {
            const View x = (*from)[place];
            builder.add(InverseRow(builder.store(), x, static_cast<Value>(place), others), Cost::low,
                        {{x.variable, Event::any}});
        }
    }
    if (builder.strength == Strength::domains) {
        post_all_different(builder, forward);
    }
}

}  // namespace backtrack::cp::detail
