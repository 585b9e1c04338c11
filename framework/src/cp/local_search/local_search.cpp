#include "local_search.hpp"

#include <algorithm>
#include <cmath>

#include "cp/portfolio/tuning.hpp"

namespace backtrack::cp::detail {

namespace {

constexpr std::uint32_t most_tried_variables = 16;  // of a rule, in one step
constexpr Value most_tried_values = 64;

}  // namespace

/// Without its weight. It grows with the excess, so that a step which only gets nearer counts too.
float LocalSearch::cost_of(const Rule& rule, Value total, Value condition) {
    const Value excess = rule.operation == Operation::is_zero       ? magnitude(total)
                         : rule.operation == Operation::is_not_zero ? (total == 0 ? 1 : 0)
                                                                    : total;
    if (excess <= 0 || condition != rule.when) {
        return 0;
    }
    const auto size = static_cast<float>(excess);
    return rule.operation == Operation::all_different ? size : (1 + std::sqrt(size * rule.unit)) / 2;
}

/// Keeps `broken_` right.
void LocalSearch::update(std::uint32_t rule) {
    Rule& own = rules_[rule];
    const bool is_broken = cost_of(own, own.total, values_[own.condition]) > 0;
    if (is_broken && own.place == absent) {
        own.place = static_cast<std::uint32_t>(broken_.size());
        broken_.push_back(rule);
    } else if (!is_broken && own.place != absent) {
        rules_[broken_[own.place] = broken_.back()].place = own.place;
        broken_.pop_back();
        own.place = absent;
    }
}

void LocalSearch::consider(Index x, Value value, Step& best) {
    const Value old = values_[x];
    if (value == old || !root_.contains(x, value)) {
        return;
    }
    double gain = 0;
    const auto add = [&](const Rule& rule, Value change, bool is_condition) {
        const Value condition = values_[rule.condition];
        gain += rule.weight * (cost_of(rule, rule.total, condition) -
                               cost_of(rule, rule.total + change, is_condition ? value : condition));
    };
    for (const Use& use : uses_[x]) {
        if (use.is_by_value) {
            add(rules_[use.rule + old], -1, false);
            add(rules_[use.rule + value], 1, false);
        } else {
            add(rules_[use.rule], use.coefficient * (value - old), use.coefficient == 0);
        }
    }
    ticks += 2 + uses_[x].size();
    if (gain > best.gain) {
        best = {x, value, gain};
    }
}

void LocalSearch::consider_any_value(Index x, Step& best) {
    const Value count = root_[x].max - root_[x].min + 1;
    const auto first = static_cast<Value>(random_.below(count));
    for (Value at = 0; at < std::min(count, most_tried_values); ++at) {
        consider(x, root_[x].min + (first + at) % count, best);
    }
}

/// Its variable is 0 if no step that it has tried gains anything.
LocalSearch::Step LocalSearch::best_step_for(std::uint32_t rule) {
    const Rule& own = rules_[rule];
    Step best;
    if (const Variable& v = root_[own.condition]; !v.is_fixed()) {
        consider(own.condition, own.when == v.min ? v.max : v.min, best);
    }
    const auto first = static_cast<std::uint32_t>(random_.below(own.summand_count + 1));
    for (std::uint32_t at = 0, tried = 0; at < own.summand_count && tried < most_tried_variables; ++at) {
        const auto [x, coefficient] = summands_[own.first_summand + (first + at) % own.summand_count];
        const Variable& v = root_[x];
        if (own.operation == Operation::is_not_zero ||
            (own.operation == Operation::all_different && coefficient + values_[x] == rule)) {
            consider_any_value(x, best);
            ++tried;
        } else if (own.operation != Operation::all_different) {
            // The nearest value that mends it, or else the one that comes nearest.
            const Value direction = (own.total > 0) == (coefficient > 0) ? -1 : 1;
            const Value steps = divide_up(magnitude(own.total), magnitude(coefficient));
            const Value value = std::clamp(values_[x] + direction * steps, v.min, v.max);
            consider(x, direction > 0 ? root_.next(x, value) : root_.previous(x, value), best);
            tried += value != values_[x] ? 1 : 0;
        }
        ++ticks;
    }
    return best;
}

void LocalSearch::take(const Step& step) {
    const Value old = std::exchange(values_[step.variable], step.value);
    const auto change = [&](Value rule, Value by) {
        rules_[rule].total += by;
        update(static_cast<std::uint32_t>(rule));
    };
    for (const Use& use : uses_[step.variable]) {
        if (use.is_by_value) {
            change(use.rule + old, -1);
            change(use.rule + step.value, 1);
        } else {
            change(use.rule, use.coefficient * (step.value - old));
        }
    }
    ticks += 2 * uses_[step.variable].size();
    if (changed_since_best_.size() <= values_.size()) {
        changed_since_best_.push_back(step.variable);
    }
}

bool LocalSearch::run(std::uint64_t until) {
    bool has_improved = false;
    for (;; ticks += 4) {
        if (broken_.size() < fewest_broken_) {
            fewest_broken_ = broken_.size();
            ticks_at_best_ = ticks;
            has_improved = true;
            if (changed_since_best_.size() > values_.size()) {
                best_ = values_;
            }
            std::ranges::for_each(changed_since_best_, [&](Index x) { best_[x] = values_[x]; });
            changed_since_best_.clear();
        }
        if (broken_.empty() || ticks >= until) {
            return has_improved;
        }
        const std::uint32_t rule = broken_[random_.below(broken_.size())];
        if (const Step step = best_step_for(rule); step.variable != 0) {
            take(step);
        } else {
            rules_[rule].weight += 1;
            // Weights fade, or those of long ago would hold the search where it is.
            if (++raises_ * tuning::rules_for_each_raise > rules_.size()) {
                std::ranges::for_each(rules_, [](Rule& each) {
                    each.weight = 1 + (each.weight - 1) * static_cast<float>(tuning::memory_of_weights);
                });
                raises_ = 0;
                ticks += rules_.size() / 4;
            }
        }
    }
}

}  // namespace backtrack::cp::detail
