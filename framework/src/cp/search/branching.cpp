#include "branching.hpp"

#include <algorithm>
#include <utility>

#include "cp/presolve/opposites.hpp"
#include "cp/unbounded/unbounded.hpp"
#include "probes.hpp"

namespace backtrack::cp::detail {
namespace {

bool keeps_to_ends(ValueChoice choice) {
    return choice == automatic || choice == min_value || choice == max_value || choice == lower_half ||
           choice == upper_half;
}

bool learns_weights(const Recipe& recipe) {
    const auto is_weighed = [](const Phase& phase) { return phase.variable_choice == domain_over_weight; };
    const auto is_users = [](const Phase& phase) { return static_cast<bool>(phase.brancher); };
    return recipe.phases.empty()
               ? recipe.is_free
               : std::ranges::any_of(recipe.phases, is_weighed) && std::ranges::none_of(recipe.phases, is_users);
}

}  // namespace

Branching::Branching(Recipe own_recipe, Strengths strengths, Engine engine)
    : recipe(std::move(own_recipe)), strengths_(std::move(strengths)), engine_(engine) {
    for (const Phase& phase : recipe.phases) {
        std::ranges::for_each(phase.variables, [this](IntVar each) { recipe.model->require_own(each); });
    }
}

const Network& Branching::network(const GivesUp& gives_up) const {
    const std::lock_guard lock(mutex_);
    if (!network_) {
        std::vector<IntVar> branched;
        std::vector<IntVar> in_phases;
        for (const Phase& phase : recipe.phases) {
            in_phases.insert(in_phases.end(), phase.variables.begin(), phase.variables.end());
            if (!keeps_to_ends(phase.value_choice)) {
                branched.insert(branched.end(), phase.variables.begin(), phase.variables.end());
            }
        }
        const std::optional<ModelData> simpler =
            engine_ == Engine::learning ? with_opposites(*recipe.model, in_phases) : std::nullopt;
        network_ = compile(simpler ? *simpler : *recipe.model, strengths_, branched, engine_, gives_up);
        if (engine_ == Engine::learning && (recipe.is_free || recipe.phases.empty())) {
            restrictions_ = find_restrictions(simpler ? *simpler : *recipe.model, strengths_);
        }
    }
    return *network_;
}

const std::vector<Stage>& Branching::stages() const {
    const std::lock_guard lock(mutex_);
    if (!stages_) {
        stages_ = learns_weights(recipe) ? stages_by_probes({shared_from_this()}) : make_stages(recipe, network(), {});
    }
    return *stages_;
}

std::optional<std::int32_t> Branching::truncated_variable() const {
    const std::lock_guard lock(mutex_);
    if (!truncated_variable_) {
        truncated_variable_.emplace(variable_that_hides_solutions(*recipe.model));
    }
    return *truncated_variable_;
}

}  // namespace backtrack::cp::detail
