// From a model to the rules that a local search mends.

#include <algorithm>
#include <cmath>

#include "local_search.hpp"

namespace backtrack::cp::detail {

LocalSearch::LocalSearch(const ModelData& model, const Views& views, const Store& root, std::vector<Value> start,
                         std::uint64_t seed)
    : root_(root), random_(seed), values_(std::move(start)), uses_(values_.size()) {
    constexpr std::uint64_t ticks_of_operand = 20;
    for (Index x = 0; x < values_.size(); ++x) {
        values_[x] = root.next(x, std::min(values_[x], root[x].max));
    }
    best_ = values_;
    for (const Primitive& primitive : model.primitives) {
        ignored += add_primitive(primitive, views) ? 0 : 1;
        ticks += ticks_of_operand * primitive.operands.size();
    }
    for (std::uint32_t rule = 0; rule < rules_.size(); ++rule) {
        update(rule);
    }
}

bool LocalSearch::add_primitive(const Primitive& primitive, const Views& views) {
    const View condition = view_of(views, {primitive.condition.variable, primitive.condition.is_constant() ? 1 : 0});
    const auto value_for = [&](bool holds) { return (holds == primitive.condition.value ? 1 : 0) - condition.offset; };
    if (primitive.operation == Operation::all_different && primitive.condition.is_always()) {
        return add_all_different(views_of(views, primitive));
    }
    if (!is_sum(primitive)) {
        return false;
    }
    LinearComparison sum = sum_of(primitive, views, [&](Index x) { return Range{root_[x].min, root_[x].max}; });
    const bool is_added = add_sum(sum, condition.variable, value_for(true));
    if (!primitive.is_equivalent) {
        return is_added;
    }
    if (sum.operation == Operation::is_not_positive) {
        sum = negated(std::move(sum), 1);
    } else {
        sum.operation = sum.operation == Operation::is_zero ? Operation::is_not_zero : Operation::is_zero;
    }
    return add_sum(sum, condition.variable, value_for(false)) && is_added;
}

/// False if its totals might not fit in a `Value`.
bool LocalSearch::add_sum(const LinearComparison& sum, Index condition, Value when) {
    if (!root_.contains(condition, when) || (sum.terms.empty() && root_[condition].is_fixed())) {
        return true;
    }
    Wide size = magnitude(sum.constant);
    for (const auto [coefficient, x] : sum.terms) {
        size += magnitude(coefficient) * std::max<Value>({-root_[x].min, root_[x].max, 1});
        if (x == condition || size > value_limit) {
            return false;
        }
    }
    Rule rule{sum.operation,
              condition,
              when,
              static_cast<std::uint32_t>(summands_.size()),
              static_cast<std::uint32_t>(sum.terms.size()),
              clamped(sum.constant)};
    for (const auto [coefficient, x] : sum.terms) {
        const Summand& added = summands_.emplace_back(Summand{x, static_cast<Value>(coefficient)});
        uses_[x].push_back({std::ssize(rules_), added.coefficient});
        rule.total += added.coefficient * values_[x];
        rule.unit = std::min(rule.unit, 1 / std::abs(static_cast<float>(added.coefficient)));
    }
    if (!root_[condition].is_fixed()) {
        uses_[condition].push_back({std::ssize(rules_), 0});
    }
    rules_.push_back(rule);
    return true;
}

/// False if it has too many values.
bool LocalSearch::add_all_different(const Views& array) {
    constexpr Value most_values_for_each = 16;
    Range range{value_limit, -value_limit};
    for (const auto [x, offset] : array) {
        range = {std::min(range.min, root_[x].min + offset), std::max(range.max, root_[x].max + offset)};
    }
    if (array.empty() || range.max - range.min > most_values_for_each * std::ssize(array)) {
        return array.empty();
    }
    const Value first = std::ssize(rules_);
    rules_.resize(first + range.max - range.min + 1,
                  {Operation::all_different, 0, 0, static_cast<std::uint32_t>(summands_.size()),
                   static_cast<std::uint32_t>(array.size()), -1});
    for (const auto [x, offset] : array) {
        const Value rule_of_zero = first + offset - range.min;
        summands_.push_back({x, rule_of_zero});
        uses_[x].push_back({rule_of_zero, 1, true});
        ++rules_[rule_of_zero + values_[x]].total;
    }
    return true;
}

}  // namespace backtrack::cp::detail
