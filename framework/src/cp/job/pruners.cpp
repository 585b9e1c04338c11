#include "pruners.hpp"

namespace backtrack::cp::detail {

Pruners::Pruners(const Tree& tree)
    : base_(TreeAccess::plan(tree)), names_(group_names()), has_user_code_(names_.size()) {
    const std::size_t groups = names_.size();
    std::vector<bool> has_strengths(groups);
    for (const Primitive& primitive : base_.model().primitives) {
        const Operation operation = primitive.operation;
        if (operation == Operation::propagator) {
            has_user_code_[primitive.group] = true;
        }
        if (operation < Operation::element || operation == Operation::all_different ||
            operation == Operation::circuit || (operation == Operation::is_zero && primitive.condition.is_always())) {
            has_strengths[primitive.group] = true;
        }
    }
    for (std::size_t group = 0; group < groups; ++group) {
        for (const auto& [suffix, strength] :
             {std::pair(":values", Strength::values), {":bounds", Strength::bounds}, {":domains", Strength::domains}}) {
            if (has_strengths[group] || strength == Strength::values) {
                names_.push_back(group_names()[group] + suffix);
                strengths_.emplace_back(group, strength);
            }
        }
    }
    plans_.emplace(Strengths(groups), base_);
}

Plan Pruners::compiled(const Strengths& strengths) const {
    const std::scoped_lock lock(mutex_);
    auto known = plans_.find(strengths);
    if (known == plans_.end()) {
        known = plans_.emplace(strengths, Plan{std::make_shared<const Branching>(base_.recipe(), strengths)}).first;
    }
    return known->second;
}

Tree Pruners::tree(const IsOn& is_on, bool is_for_check) const {
    const std::size_t groups = group_names().size();
    Strengths strengths(groups, Strength::check);
    std::vector<std::size_t> pruners(groups, Attribution::no_pruner);
    for (std::size_t pruner = 0; pruner < names_.size(); ++pruner) {
        if (is_on(pruner)) {
            const std::size_t group = pruner < groups ? pruner : strengths_[pruner - groups].first;
            strengths[group] = pruner < groups ? std::nullopt : std::optional(strengths_[pruner - groups].second);
            pruners[group] = std::min(pruners[group], pruner);
        }
    }
    const Strengths asked = strengths;
    const auto has_shadow = [&](std::size_t group) {
        return is_for_check && has_user_code_[group] && pruners[group] != Attribution::no_pruner;
    };
    for (std::size_t group = 0; group < groups; ++group) {
        strengths[group] = has_shadow(group) ? Strength::check : asked[group];
    }
    Plan plan = compiled(strengths);
    for (std::size_t group = 0; group < groups; ++group) {
        if (has_shadow(group)) {
            Strengths own = strengths;
            own[group] = asked[group];
            Plan shadow = compiled(own);
            shadow.variation.stages = std::make_shared<const std::vector<Stage>>();
            plan.attribution.shadows.emplace_back(pruners[group], std::make_shared<const Plan>(std::move(shadow)));
        }
    }
    if (!plan.attribution.shadows.empty()) {
        // The shadows must see the decisions on hidden variables too.
        plan.variation.stages = make_stages(plan.recipe(), plan.branching->network(), {.projects = false});
    }
    plan.portfolio = base_.portfolio;
    plan.attribution.enters_failures = true;
    plan.attribution.pruners = std::move(pruners);
    return TreeAccess::make(std::move(plan));
}

}  // namespace backtrack::cp::detail
