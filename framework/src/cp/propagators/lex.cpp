#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

class Lex final : public Propagator {
public:
    Lex(Store& store, Views left, Views right, bool is_strict)
        : left_(std::move(left)), right_(std::move(right)), first_(store.add_cells(1)), is_strict_(is_strict) {}

    Result run(Store& store) const override {
        for (std::size_t at = store.cell(first_); at < left_.size(); ++at) {
            const Domain x(store, left_[at]);
            const Domain y(store, right_[at]);
            if (x.is_fixed() && y.is_fixed() && x.min() == y.min()) {
                continue;
            }
            const Value gap = x.max() >= y.min() && cannot_hold_from(store, at + 1) ? 1 : 0;
            if (!x.set_max(y.max() - gap) || !y.set_min(x.min() + gap)) {
                return Result::failed;
            }
            if (x.max() < y.min()) {
                return Result::entailed;
            }
            if (!x.is_fixed() || !y.is_fixed()) {
                store.set_cell(first_, at);
                return Result::settled;
            }
        }
        return entailed_if(!is_strict_);
    }

    bool explain(Past& past) const override {
        const std::size_t start = past.mark();
        for (std::size_t at = 0; at < left_.size(); ++at) {
            if (past.show_at_least({left_[at].variable, left_[at].offset - 1}, right_[at])) {
                return true;
            }
            if (!past.show_at_least(left_[at], right_[at])) {
                return past.give_up(start);
            }
        }
        return is_strict_ || past.give_up(start);
    }

private:
    bool cannot_hold_from(Store& store, std::size_t at) const {
        for (; at < left_.size(); ++at) {
            if (const Value excess = Domain(store, left_[at]).min() - Domain(store, right_[at]).max(); excess != 0) {
                return excess > 0;
            }
        }
        return is_strict_;
    }

    Views left_;
    Views right_;
    Index first_;  ///< the cell with the first place at which they may differ
    bool is_strict_;
};

}  // namespace

void post_lex(Builder& builder, Views left, Views right, bool is_strict) {
    // A place that has the same variable on both sides, as a symmetry's fixed point does, decides nothing.
    std::size_t kept = 0;
    for (std::size_t at = 0; at < left.size(); ++at) {
        if (left[at].variable != right[at].variable || left[at].offset != right[at].offset) {
            left[kept] = left[at];
            right[kept++] = right[at];
        }
    }
    left.resize(kept);
    right.resize(kept);
    Watches watches = watching(left, Event::min, watching(right, Event::max));
    builder.add(Lex(builder.store(), std::move(left), std::move(right), is_strict), Cost::medium, std::move(watches));
}

}  // namespace backtrack::cp::detail
