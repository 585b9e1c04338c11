// An equation, a maximum or an equivalence stops its variables in both directions, unless one of them is in no other
// such constraint and can follow the rest. It is then taken as that one's definition, which may in turn leave others
// in just one. So definitions never form a cycle.

#include "freedoms.hpp"

#include <algorithm>

#include "cp/model/functions.hpp"

namespace backtrack::cp::detail {

namespace {

bool is_extreme(const Primitive& primitive) {
    return primitive.operation == Operation::maximum || primitive.operation == Operation::minimum;
}

class FreedomFinder {
public:
    explicit FreedomFinder(const MergedModel& merged)
        : merged_(merged), freedoms_(merged.size()), candidates_(merged.size()) {}

    std::vector<Freedom> run() && {
        const std::vector<Primitive>& primitives = merged_.model.primitives;
        if (const auto& objective = merged_.model.objective) {
            limit(merged_.view_of({objective->variable}).variable, objective->maximizes ? -1 : 1, {.can_rise = false});
        }
        std::vector<std::uint32_t> open;
        for (std::uint32_t at = 0; at < primitives.size(); ++at) {
            if (can_define(primitives[at])) {
                open.push_back(at);
                count(at, 1);
            } else {
                apply(primitives[at]);
            }
        }
        std::vector<bool> is_done(primitives.size());
        for (std::vector<std::uint32_t> next = open; !next.empty();) {
            const std::uint32_t at = next.back();
            next.pop_back();
            if (!is_done[at] && define(primitives[at])) {
                is_done[at] = true;
                count(at, -1);
                for_each_variable(primitives[at], [&](Index x) {
                    candidates_[x].count == 1 ? next.push_back(candidates_[x].places) : void();
                });
            }
        }
        std::ranges::for_each(open, [&](std::uint32_t at) { is_done[at] ? void() : stop(primitives[at]); });
        return std::move(freedoms_);
    }

private:
    /// The primitives with one variable that could still become definitions.
    struct Candidates {
        std::int64_t count = 0;
        std::uint32_t places = 0;  ///< their exclusive or
    };

    void for_each_variable(const Primitive& primitive, const auto& visit) const {
        std::ranges::for_each(primitive.operands, [&](Operand each) { visit(merged_.view_of(each).variable); });
        visit(merged_.variable_of(primitive.condition));
    }

    void count(std::uint32_t at, int change) {
        for_each_variable(merged_.model.primitives[at], [&](Index x) {
            candidates_[x].count += change;
            candidates_[x].places ^= at;
        });
    }

    bool can_define(const Primitive& primitive) const {
        if (primitive.is_equivalent) {
            return primitive.operation == Operation::is_not_positive;
        }
        return primitive.condition.is_always() &&
               (is_extreme(primitive) ||
                (primitive.operation == Operation::is_zero && !merged_.sum_of(primitive).terms.empty()));
    }

    /// `x`, times `sign`, may move only as `allowed` says.
    void limit(Index x, Wide sign, Freedom allowed) {
        freedoms_[x].can_fall &= sign > 0 ? allowed.can_fall : allowed.can_rise;
        freedoms_[x].can_rise &= sign > 0 ? allowed.can_rise : allowed.can_fall;
    }

    void stop(const Primitive& primitive) {
        for_each_variable(primitive, [&](Index x) { limit(x, 1, {false, false}); });
    }

    /// For one that defines nothing. A condition may always become false.
    void apply(const Primitive& primitive) {
        if (primitive.is_equivalent) {
            return stop(primitive);
        }
        limit(merged_.variable_of(primitive.condition), primitive.condition.value ? 1 : -1, {.can_rise = false});
        if (!is_sum(primitive)) {
            for (const Operand operand : primitive.operands) {
                limit(merged_.view_of(operand).variable, 1, {false, false});
            }
            return;
        }
        const LinearComparison sum = merged_.sum_of(primitive);
        for (const auto [coefficient, x] : sum.terms) {
            limit(x, coefficient, {sum.operation == Operation::is_not_positive, false});
        }
    }

    bool can_be_defined(Index x) const {
        return candidates_[x].count == 1 && !merged_.is_fixed(x) && merged_.domain(x).size() == 1 &&
               (freedoms_[x].can_fall || freedoms_[x].can_rise);
    }

    /// `x` is a function whose values are from `least` to `greatest`. Gives how it can follow.
    Freedom follower(Index x, const Primitive& definition, Wide least, Wide greatest) {
        limit(x, 1, {merged_.bounds(x).min <= least, merged_.bounds(x).max >= greatest});
        freedoms_[x].definition = &definition;
        return freedoms_[x];
    }

    bool define_extreme(const Primitive& primitive) {
        const View result = merged_.view_of(primitive.operands.back());
        if (!can_be_defined(result.variable)) {
            return false;
        }
        const auto arguments = std::span(primitive.operands).first(primitive.operands.size() - 1);
        std::vector<Range> bounds;
        for (const Operand operand : arguments) {
            const View view = merged_.view_of(operand);
            const Range own = merged_.bounds(view.variable);
            bounds.push_back({own.min + view.offset, own.max + view.offset});
        }
        const Range range = function_bounds(primitive.operation, bounds);
        const Freedom allowed =
            follower(result.variable, primitive, range.min - result.offset, range.max - result.offset);
        std::ranges::for_each(arguments, [&](Operand each) { limit(merged_.view_of(each).variable, 1, allowed); });
        return true;
    }

    bool define(const Primitive& primitive) {
        if (is_extreme(primitive)) {
            return define_extreme(primitive);
        }
        const LinearComparison sum = merged_.sum_of(primitive);
        if (primitive.is_equivalent) {
            const Index truth = merged_.variable_of(primitive.condition);
            if (!can_be_defined(truth)) {
                return false;
            }
            const Freedom allowed = follower(truth, primitive, merged_.bounds(truth).min, merged_.bounds(truth).max);
            for (const auto [coefficient, x] : sum.terms) {
                limit(x, primitive.condition.value ? -coefficient : coefficient, allowed);
            }
            return true;
        }
        // Of several that could follow, the widest is the likeliest to be able to.
        const auto span_if_possible = [&](Term term) {
            const Range bounds = merged_.bounds(term.variable);
            return magnitude(term.coefficient) == 1 && can_be_defined(term.variable) ? bounds.max - bounds.min : 0;
        };
        const Term own = std::ranges::max(sum.terms, {}, span_if_possible);
        if (span_if_possible(own) == 0) {
            return false;
        }
        Wide least = -own.coefficient * sum.constant;
        Wide greatest = least;
        for (const auto [coefficient, x] : sum.terms) {
            const Wide factor = x == own.variable ? 0 : -own.coefficient * coefficient;
            least += factor * (factor > 0 ? merged_.bounds(x).min : merged_.bounds(x).max);
            greatest += factor * (factor > 0 ? merged_.bounds(x).max : merged_.bounds(x).min);
        }
        const Freedom allowed = follower(own.variable, primitive, least, greatest);
        for (const auto [coefficient, x] : sum.terms) {
            x != own.variable ? limit(x, -own.coefficient * coefficient, allowed) : void();
        }
        return true;
    }

    const MergedModel& merged_;
    std::vector<Freedom> freedoms_;
    std::vector<Candidates> candidates_;
};

}  // namespace

std::vector<Freedom> find_freedoms(const MergedModel& merged) { return FreedomFinder(merged).run(); }

}  // namespace backtrack::cp::detail
