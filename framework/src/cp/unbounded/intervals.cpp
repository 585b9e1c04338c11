#include "intervals.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace backtrack::cp::detail {
namespace {

constexpr Range all_integers{-infinity, infinity};

/// Bounds can go round a cycle for ever, so a finite one is moved only so often.
constexpr std::uint8_t most_changes = 24;

/// A range that holds all from `min` to `max`.
Range loosened(Wide min, Wide max) {
    return {static_cast<Value>(std::clamp<Wide>(min, -infinity, infinity - 1)),
            static_cast<Value>(std::clamp<Wide>(max, 1 - infinity, infinity))};
}

Range moved(Range range, Value offset) {
    return loosened(range.min == -infinity ? range.min : Wide{range.min} + offset,
                    range.max == infinity ? range.max : Wide{range.max} + offset);
}

Range up_to(Wide most) { return loosened(-most, most); }
Range hull(Range one, Range other) { return {std::min(one.min, other.min), std::max(one.max, other.max)}; }
bool has_zero(Range range) { return range.min <= 0 && range.max >= 0; }

LinearRow row_of(const Primitive& primitive) {
    const std::vector<Value>& numbers = *primitive.numbers;
    LinearRow row{{}, numbers.back(), primitive.operation != Operation::is_not_positive};
    for (std::size_t at = 0; at < primitive.operands.size(); ++at) {
        row.terms.emplace_back(primitive.operands[at].variable, numbers[at]);
    }
    return row;
}

/// The sum is at least `least`, in place of at most 0.
LinearRow at_least(LinearRow row, Value least) {
    for (auto& term : row.terms) {
        term.second = -term.second;
    }
    return {std::move(row.terms), least - row.constant, false};
}

/// The least that a term can be, or nothing if it has no such bound, or none that can be added up safely.
std::optional<Wide> least_of(Wide coefficient, Range range) {
    constexpr Wide largest = Wide{1} << 96;
    const Value end = coefficient > 0 ? range.min : range.max;
    const bool is_bounded = magnitude(end) != infinity && coefficient * end > -largest;
    return is_bounded ? std::optional(std::min(coefficient * end, largest)) : std::nullopt;
}

}  // namespace

Intervals::Intervals(const ModelData& model)
    : model_(model), watchers_(model.variables.size()), changes_(model.variables.size()), effort_left_(1 << 22) {
    for (const Declaration& variable : model.variables) {
        has_failed_ = has_failed_ || variable.domain.empty();
        const bool is_given = variable.bounds == Declaration::Bounds::given && !variable.domain.empty();
        ranges_.push_back(is_given ? Range{variable.domain.front().min, variable.domain.back().max} : all_integers);
    }
    for (std::size_t at = 0; at < model.primitives.size(); ++at) {
        const Primitive& primitive = model.primitives[at];
        for (const Operand operand : primitive.operands) {
            if (!operand.is_constant()) {
                watchers_[operand.variable].push_back(at);
            }
        }
        if (!primitive.condition.is_constant()) {
            watchers_[primitive.condition.variable].push_back(at);
        }
        effort_left_ += most_changes * (1 + std::ssize(primitive.operands));
        wake(at);
    }
}

Range Intervals::of(Operand operand) const {
    return moved(operand.is_constant() ? Range{0, 0} : ranges_[operand.variable], operand.offset);
}

void Intervals::keep(Operand operand, Range range) {
    const Range wanted = moved(range, -operand.offset);
    const Range before = operand.is_constant() ? Range{0, 0} : ranges_[operand.variable];
    const Range after{std::max(before.min, wanted.min), std::min(before.max, wanted.max)};
    has_failed_ = has_failed_ || after.min > after.max;
    if (has_failed_ || after == before) {
        return;
    }
    const std::int32_t variable = operand.variable;
    const bool gains_bound = (before.min < -searched_limit && after.min >= -searched_limit) ||
                             (before.max > searched_limit && after.max <= searched_limit);
    if (gains_bound || changes_[variable] < most_changes) {
        ++changes_[variable];
        trail_.emplace_back(variable, std::exchange(ranges_[variable], after));
        for (const std::size_t constraint : watchers_[variable]) {
            wake(constraint);
        }
    }
}

void Intervals::wake(std::size_t constraint) {
    is_waiting_.resize(std::max(is_waiting_.size(), constraint + 1));
    if (!is_waiting_[constraint]) {
        is_waiting_[constraint] = true;
        waiting_.push_back(constraint);
    }
}

void Intervals::propagate() {
    for (; !waiting_.empty(); waiting_.pop_front()) {
        const std::size_t at = waiting_.front();
        is_waiting_[at] = false;
        if (has_failed_ || effort_left_ < 0) {
            continue;
        }
        if (const std::size_t count = model_.primitives.size(); at < count) {
            effort_left_ -= 1 + std::ssize(model_.primitives[at].operands);
            narrow(model_.primitives[at]);
        } else {
            effort_left_ -= 1 + std::ssize(derived_[at - count].terms);
            narrow(derived_[at - count]);
        }
    }
}

std::vector<LinearRow> Intervals::rows() const {
    std::vector<LinearRow> found;
    for (const Primitive& primitive : model_.primitives) {
        if ((primitive.operation == Operation::is_zero || primitive.operation == Operation::is_not_positive) &&
            truth_of(primitive.condition) == Truth::holds) {
            found.push_back(row_of(primitive));
        }
    }
    return found;
}

void Intervals::add(std::vector<LinearRow> rows) {
    for (LinearRow& row : rows) {
        const std::size_t number = model_.primitives.size() + derived_.size();
        for (const auto& [variable, coefficient] : derived_.emplace_back(std::move(row)).terms) {
            watchers_[variable].push_back(number);
        }
        wake(number);
    }
    propagate();
}

void Intervals::rule_out(std::int32_t variable, Range tried, Range rest) {
    if (has_failed_ || effort_left_ < 0) {
        return;
    }
    for (const auto& [changed, before] : std::exchange(trail_, {})) {
        changes_[changed] = 0;
    }
    keep({variable}, tried);
    propagate();
    for (; !trail_.empty(); trail_.pop_back()) {
        ranges_[trail_.back().first] = trail_.back().second;
        changes_[trail_.back().first] = 0;
    }
    if (std::exchange(has_failed_, false)) {
        keep({variable}, rest);
        propagate();
    }
}

Intervals::Truth Intervals::truth_of(Condition condition) const {
    const Range range = condition.is_constant() ? Range{1, 1} : ranges_[condition.variable];
    return range.min != range.max ? Truth::open : (range.min == 1) == condition.value ? Truth::holds : Truth::fails;
}

void Intervals::require(Condition condition) {
    const Value value = condition.value ? 1 : 0;
    keep({condition.variable, condition.is_constant() ? 1 : 0}, {value, value});
}

bool Intervals::may_hold(const LinearRow& row) const {
    if (row.is_equation && !may_hold(at_least(row, 0))) {
        return false;
    }
    Wide total = row.constant;
    for (const auto& [variable, coefficient] : row.terms) {
        const std::optional<Wide> least = least_of(coefficient, ranges_[variable]);
        if (!least) {
            return true;
        }
        total += *least;
    }
    return total <= 0;
}

void Intervals::narrow(const LinearRow& row) {
    if (row.is_equation) {
        narrow(at_least(row, 0));
    }
    has_failed_ = has_failed_ || !may_hold(row);
    std::vector<std::optional<Wide>> leasts;
    Wide total = row.constant;
    for (const auto& [variable, coefficient] : row.terms) {
        total += leasts.emplace_back(least_of(coefficient, ranges_[variable])).value_or(0);
    }
    const auto unbounded = std::ranges::count(leasts, std::optional<Wide>());
    for (std::size_t at = 0; at < row.terms.size(); ++at) {
        if (const auto& [variable, coefficient] = row.terms[at]; unbounded == (leasts[at] ? 0 : 1)) {
            const Wide room = leasts[at].value_or(0) - total;
            keep({variable}, coefficient > 0 ? loosened(-infinity, divide_down(room, coefficient))
                                             : loosened(divide_up(room, coefficient), infinity));
        }
    }
}

void Intervals::narrow_comparison(const Primitive& primitive) {
    const LinearRow row = row_of(primitive);
    Condition if_holds = primitive.condition;
    Condition if_fails = primitive.is_equivalent ? !if_holds : Condition{-1, false};
    if (primitive.operation == Operation::is_not_zero) {
        std::swap(if_holds, if_fails);
    }
    if (truth_of(if_holds) == Truth::holds) {
        narrow(row);
    } else if (!may_hold(row)) {
        require(!if_holds);
    }
    if (!row.is_equation && truth_of(if_fails) == Truth::holds) {
        narrow(at_least(row, 1));
    } else if (!row.is_equation && !may_hold(at_least(row, 1))) {
        require(!if_fails);
    }
}

void Intervals::narrow_member(const Primitive& primitive) {
    const std::vector<Value>& ends = *primitive.numbers;
    // The library's own ranges end at its limit where they mean to have no end.
    const Range allowed = ends.empty() ? Range{1, 0}
                                       : Range{ends.front() == -value_limit ? -infinity : ends.front(),
                                               ends.back() == value_limit ? infinity : ends.back()};
    const Range range = of(primitive.operands[0]);
    if (truth_of(primitive.condition) == Truth::holds) {
        keep(primitive.operands[0], allowed);
    } else if (std::max(range.min, allowed.min) > std::min(range.max, allowed.max)) {
        require(!primitive.condition);
    }
}

void Intervals::narrow_arithmetic(const Primitive& primitive) {
    const std::vector<Operand>& operands = primitive.operands;
    const Range x = of(operands[0]);
    const Range y = of(operands[1]);
    const Range z = of(operands.back());
    const Wide most_x = farthest_from_zero(x);
    const Wide most_y = farthest_from_zero(y);
    const Wide most_z = farthest_from_zero(z);
    const Operation operation = primitive.operation;
    if (operation == Operation::absolute || (x.min >= 0 && (y.min >= 0 || operation >= Operation::remainder))) {
        keep(operands.back(), {0, infinity});
    }
    if (operation == Operation::absolute) {
        keep(operands.back(), loosened(std::max(x.min, -x.max), most_x));
        keep(operands[0], up_to(most_z));
    } else if (operation == Operation::product) {
        const auto [least, greatest] =
            std::minmax({Wide{x.min} * y.min, Wide{x.min} * y.max, Wide{x.max} * y.min, Wide{x.max} * y.max});
        keep(operands[2], loosened(least, greatest));
        keep(operands[0], has_zero(y) && has_zero(z) ? all_integers : up_to(most_z));
        keep(operands[1], has_zero(x) && has_zero(z) ? all_integers : up_to(most_z));
    } else if (operation == Operation::quotient) {
        keep(operands[2], up_to(most_x));
        keep(operands[0], up_to((most_z + 1) * std::max<Wide>(most_y, 1)));
        keep(operands[1], has_zero(z) ? all_integers : up_to(most_x));
    } else if (operation == Operation::remainder) {
        keep(operands[2], up_to(std::min(most_x, most_y)));
    } else {
        const Value power = clamped_power(std::max<Value>(clamped(most_x), 1), std::max<Value>(y.max, 0));
        const bool is_square = y.min == y.max && y.min % 2 == 0;
        keep(operands[2], {is_square ? 0 : -infinity, infinity});
        keep(operands[2], up_to(power > value_limit ? infinity : power));
        if (most_z != infinity) {
            const auto root = static_cast<Value>(std::sqrt(static_cast<double>(most_z))) + 1;
            keep(operands[0], y.min > 1 ? up_to(root) : y.min == 1 ? up_to(most_z) : all_integers);
            keep(operands[1], {-infinity, x.min >= 2 || x.max <= -2 ? 64 : infinity});
        }
    }
}

/// For a function whose result is one of its operands.
void Intervals::narrow_choice(const Primitive& primitive) {
    const Operand result = primitive.operands.back();
    std::span<const Operand> choices = std::span(primitive.operands).first(primitive.operands.size() - 1);
    if (primitive.operation == Operation::element) {
        keep(choices.back(), {0, std::ssize(choices) - 2});
        const Range places = of(choices.back());
        choices = has_failed_ ? choices.first(0) : choices.first(choices.size() - 1);
        if (!has_failed_ && places.min >= 0 && places.max < std::ssize(choices)) {
            choices = choices.subspan(places.min, places.max - places.min + 1);
        }
    }
    Range all{infinity, -infinity};
    for (const Operand choice : choices) {
        all = hull(all, of(choice));
        if (primitive.operation == Operation::maximum) {
            keep(result, {of(choice).min, infinity});
            keep(choice, {-infinity, of(result).max});
        } else if (primitive.operation == Operation::minimum) {
            keep(result, {-infinity, of(choice).max});
            keep(choice, {of(result).min, infinity});
        }
        keep(choice, choices.size() == 1 ? of(result) : all_integers);
    }
    keep(result, all);
}

void Intervals::narrow_clause(const Primitive& primitive) {
    std::vector<Condition> open;
    for (std::size_t at = 0; at < primitive.operands.size(); ++at) {
        const Condition part{primitive.operands[at].variable, (*primitive.numbers)[at] != 0};
        if (truth_of(part) != Truth::fails) {
            open.push_back(part);
        }
    }
    if (open.size() <= 1) {
        require(open.empty() ? Condition{-1, false} : open[0]);
    }
}

void Intervals::narrow(const Primitive& primitive) {
    const Operation operation = primitive.operation;
    const std::span<const Operand> operands = primitive.operands;
    const auto keep_all = [&](std::span<const Operand> some, Range range) {
        std::ranges::for_each(some, [&](Operand each) { keep(each, range); });
    };
    if (is_comparison(operation)) {
        return operation == Operation::member ? narrow_member(primitive) : narrow_comparison(primitive);
    }
    if (truth_of(primitive.condition) != Truth::holds) {
        return;
    }
    if (operation <= Operation::absolute) {
        narrow_arithmetic(primitive);
    } else if (operation <= Operation::element) {
        narrow_choice(primitive);
    } else if (operation == Operation::any_of) {
        narrow_clause(primitive);
    } else if (operation == Operation::count || operation == Operation::cardinality) {
        keep_all(operands.last(primitive.numbers->size()), {0, std::ssize(operands)});
    } else if (operation == Operation::inverse || operation == Operation::circuit ||
               operation == Operation::subcircuit) {
        keep_all(operands, {0, std::ssize(operands)});
    } else if (operation == Operation::cumulative || operation == Operation::disjunctive) {
        keep_all(operands.subspan(operands.size() / (operation == Operation::cumulative ? 3 : 2)), {0, infinity});
    } else if (operation == Operation::table && !primitive.numbers->empty() &&
               !std::ranges::all_of(operands, [&](Operand each) { return is_searched(of(each)); })) {
        const auto [least, greatest] = std::ranges::minmax(*primitive.numbers);
        keep_all(operands, {least, greatest});
    }
}

}  // namespace backtrack::cp::detail
