// Minima and maxima, on the bounds.

#include <algorithm>

#include "cp/model/functions.hpp"
#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

/// The maximum if `Sign` is 1, and the minimum if it is -1. The names speak of the maximum.
template <Value Sign>
class Extreme final : public Propagator {
public:
    Extreme(Views operands, View result) : operands_(std::move(operands)), result_(result) {}

    Result run(Store& store) const override {
        const Domain result(store, result_);
        for (;;) {
            Range bounds{-value_limit - 1, -value_limit - 1};
            Value second = bounds.max;  // of the upper bounds
            const View* top = operands_.data();
            for (const View& view : operands_) {
                const Range each = oriented(Domain(store, view).bounds());
                second = std::max(second, std::min(each.max, bounds.max));
                top = each.max > bounds.max ? &view : top;
                bounds = {std::max(bounds.min, each.min), std::max(bounds.max, each.max)};
            }
            if (!result.keep(oriented(bounds))) {
                return Result::failed;
            }
            const Range wanted = oriented(result.bounds());
            const std::uint32_t changes = store.changes();
            if (second < wanted.min && !Domain(store, *top).keep(result.bounds())) {
                return Result::failed;
            }
            for (std::size_t at = 0; at < operands_.size() && wanted.max < bounds.max; ++at) {
                if (!Domain(store, operands_[at]).keep(oriented({-value_limit, wanted.max}))) {
                    return Result::failed;
                }
            }
            if (store.changes() == changes) {
                return bounds.min == wanted.max ? Result::entailed : Result::settled;
            }
            if (!result.can_have_holes()) {
                return Result::partial;
            }
        }
    }

    bool explain(Past& past) const override {
        const auto show_beyond = [&](View one, View other) {
            const View lower{(Sign > 0 ? one : other).variable, (Sign > 0 ? one : other).offset - 1};
            return past.show_at_least(lower, Sign > 0 ? other : one);
        };
        if (std::ranges::any_of(operands_, [&](View each) { return show_beyond(each, result_); })) {
            return true;
        }
        Value reach = -value_limit - 1;
        for (const View each : operands_) {
            reach = std::max(reach, oriented(past.bounds(each)).max);
        }
        const Value least = oriented(past.bounds(result_)).min;
        if (reach >= least) {
            return false;
        }
        reach = past.is_supposed(result_) ? least - 1 : reach;
        Sign > 0 ? past.cite_min(result_, reach + 1) : past.cite_max(result_, -reach - 1);
        for (const View each : operands_) {
            Sign > 0 ? past.cite_max(each, reach) : past.cite_min(each, -reach);
        }
        return true;
    }

private:
    static Range oriented(Range range) { return Sign > 0 ? range : Range{-range.max, -range.min}; }

    Views operands_;
    View result_;
};

}  // namespace

void post_extreme(Builder& builder, Operation operation, Views views) {
    constexpr std::size_t longest = 64;
    if (views.size() > 2 * longest && !builder.is_deferred) {
        Views shorter;
        for (std::size_t first = 0; first + 1 < views.size(); first += longest) {
            const auto piece = std::span(views).subspan(first, std::min(longest, views.size() - 1 - first));
            std::vector<Range> bounds;
            for (const View view : piece) {
                bounds.push_back(builder[view].bounds());
            }
            Views part(piece.begin(), piece.end());
            part.push_back(shorter.emplace_back(builder.new_variable(function_bounds(operation, bounds))));
            post_extreme(builder, operation, std::move(part));
        }
        shorter.push_back(views.back());
        return post_extreme(builder, operation, std::move(shorter));
    }
    Watches watches = watching(views, Event::bounds);
    const View result = views.back();
    views.pop_back();
    const Cost cost = views.size() <= 3 ? Cost::low : Cost::medium;
    if (operation == Operation::maximum) {
        builder.add(Extreme<1>(std::move(views), result), cost, std::move(watches));
    } else {
        builder.add(Extreme<-1>(std::move(views), result), cost, std::move(watches));
    }
}

}  // namespace backtrack::cp::detail
