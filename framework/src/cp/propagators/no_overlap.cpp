#include <algorithm>
#include <array>

#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

struct Side {
    View start;
    View length;
};

using Rectangle = std::array<Side, 2>;

struct Extent {
    Range start;
    Range end;
};

Extent extent_of(Store& store, const Side& side) {
    const Range start = Domain(store, side.start).bounds();
    const Range length = Domain(store, side.length).bounds();
    return {start, {start.min + length.min, start.max + length.max}};
}

/// Keeps one rectangle apart from each other: where they have only one way left to be so, it is enforced.
class Apart final : public Propagator {
public:
    Apart(std::shared_ptr<const std::vector<Rectangle>> all, std::size_t own) : all_(std::move(all)), own_(own) {}

    Result run(Store& store) const override {
        const Rectangle& own = (*all_)[own_];
        const std::array ours{extent_of(store, own[0]), extent_of(store, own[1])};
        bool is_apart_from_all = true;
        for (const Rectangle& other : *all_) {
            if (&other == &own) {
                continue;
            }
            Word possible = 0;
            bool is_apart = false;
            for (std::size_t axis = 0; axis < 2 && !is_apart; ++axis) {
                const Extent theirs = extent_of(store, other[axis]);
                possible |= (ours[axis].end.min <= theirs.start.max ? 1U : 0U) << 2 * axis;
                possible |= (theirs.end.min <= ours[axis].start.max ? 2U : 0U) << 2 * axis;
                is_apart = ours[axis].end.max <= theirs.start.min || theirs.end.max <= ours[axis].start.min;
            }
            is_apart_from_all = is_apart_from_all && is_apart;
            if (is_apart || !is_single(possible)) {
                continue;
            }
            const std::size_t axis = possible >= 4 ? 1 : 0;
            if (possible == 0 || !((possible & 0b101) != 0 ? put_before(store, own[axis], other[axis])
                                                           : put_before(store, other[axis], own[axis]))) {
                return Result::failed;
            }
        }
        return is_apart_from_all ? Result::entailed : Result::partial;
    }

    bool explain(Past& past) const override {
        const Rectangle& own = (*all_)[own_];
        const auto show_not_before = [&](const Side& first, const Side& second) {
            const Value length = past.min(first.length);
            past.cite_min(first.length, length);
            return past.show_at_least({first.start.variable, first.start.offset + length - 1}, second.start);
        };
        const std::size_t start = past.mark();
        return std::ranges::any_of(*all_, [&](const Rectangle& other) {
            return (&other != &own && show_not_before(own[0], other[0]) && show_not_before(other[0], own[0]) &&
                    show_not_before(own[1], other[1]) && show_not_before(other[1], own[1])) ||
                   past.give_up(start);
        });
    }

    void cite_unwatched(Past& past) const override {
        for (const Rectangle& each : *all_) {
            for (const Side& side : each) {
                past.cite_domain(side.start);
                past.cite_domain(side.length);
            }
        }
    }

private:
    static bool put_before(Store& store, const Side& first, const Side& second) {
        const Domain start(store, first.start);
        const Domain length(store, first.length);
        const Domain after(store, second.start);
        return start.set_max(after.max() - length.min()) && length.set_max(after.max() - start.min()) &&
               after.set_min(start.min() + length.min());
    }

    std::shared_ptr<const std::vector<Rectangle>> all_;
    std::size_t own_;
};

/// The rectangles that one line crosses fit side by side, which is a `cumulative` along the other direction. It follows
/// from the rest, but compares areas.
void post_crossings(Builder& builder, const Views& starts, const Views& lengths, const Views& sides,
                    const Views& breadths) {
    Range extent{value_limit, -value_limit};
    Wide total = 0;
    for (std::size_t at = 0; at < starts.size(); ++at) {
        if (builder[lengths[at]].min() < 0 || builder[breadths[at]].min() < 0) {
            return;
        }
        extent = {std::min(extent.min, builder[sides[at]].min()),
                  std::max(extent.max, builder[sides[at]].max() + builder[breadths[at]].max())};
        total += builder[breadths[at]].max();
    }
    if (const Value room = extent.max - extent.min; starts.size() > 2 && room < total && room <= value_limit) {
        post_cumulative(builder, starts, lengths, breadths, constant_view(room));
    }
}

}  // namespace

void post_no_overlap(Builder& builder, const Views& x, const Views& y, const Views& widths, const Views& heights) {
    constexpr std::size_t most_with_choices = 120;  // rectangles, which give 28,560 variables
    if (builder.takes_clauses() && x.size() <= most_with_choices) {
        for (std::size_t one = 0; one < x.size(); ++one) {
            for (std::size_t other = 0; other < one; ++other) {
                post_clause(builder, {ends_before(builder, x[one], widths[one], x[other]),
                                      ends_before(builder, x[other], widths[other], x[one]),
                                      ends_before(builder, y[one], heights[one], y[other]),
                                      ends_before(builder, y[other], heights[other], y[one])});
            }
        }
        post_crossings(builder, x, widths, y, heights);
        return post_crossings(builder, y, heights, x, widths);
    }
    const auto all = std::make_shared<std::vector<Rectangle>>();
    for (std::size_t at = 0; at < x.size(); ++at) {
        all->push_back({Side{x[at], widths[at]}, Side{y[at], heights[at]}});
    }
    for (std::size_t at = 0; at < x.size(); ++at) {
        builder.add(Apart(all, at), Cost::medium,
                    watching(Views{x[at], y[at], widths[at], heights[at]}, Event::bounds));
    }
}

}  // namespace backtrack::cp::detail
