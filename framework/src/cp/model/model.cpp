#include "backtrack/cp/model.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <utility>

#include "cp/search/plan.hpp"
#include "flattener.hpp"

namespace backtrack::cp {

using detail::Flattener;
using detail::ModelData;

namespace {

/// Calls `flatten` with a flattener for the constraints called `name`, and takes back what it added if it throws.
template <class Flatten>
detail::Post add_constraints(ModelData& model, std::string_view name, Strength strength, const Flatten& flatten) {
    if (name.empty() || name.find_first_of(",:") != std::string_view::npos) {
        throw std::invalid_argument("a constraint needs a name without a comma or a colon, not '" + std::string(name) +
                                    "'");
    }
    const auto known = model.groups_by_name.find(name);
    const bool is_new = known == model.groups_by_name.end();
    const std::uint32_t group = is_new ? static_cast<std::uint32_t>(model.group_names.size()) : known->second;
    const auto variables = std::ssize(model.variables);
    const auto primitives = std::ssize(model.primitives);
    try {
        Flattener flattener(model, group, strength);
        flatten(flattener);
    } catch (const std::invalid_argument&) {
        model.variables.erase(model.variables.begin() + variables, model.variables.end());
        model.primitives.erase(model.primitives.begin() + primitives, model.primitives.end());
        throw;
    }
    if (is_new) {
        model.groups_by_name.emplace(model.group_names.emplace_back(name), group);
    }
    return {group, static_cast<std::uint32_t>(primitives), static_cast<std::uint32_t>(model.primitives.size())};
}

Tree tree_for(detail::Recipe recipe) {
    return detail::TreeAccess::make({std::make_shared<const detail::Branching>(std::move(recipe))});
}

std::string name_in_array(const std::string& name, std::size_t index) {
    return name + "[" + std::to_string(index) + "]";
}

}  // namespace

Model::Model() : data_(std::make_shared<ModelData>()) {
    static std::atomic<std::uint32_t> models = 0;
    data_->tag = ++models;
}

ModelData& Model::own_data() {
    if (data_.use_count() > 1) {
        data_ = std::make_shared<ModelData>(*data_);
    }
    return *data_;
}

IntVar Model::integer(std::string name, Value min, Value max) {
    return integer(std::move(name), std::vector{Range{min, max}});
}

IntVar Model::integer(std::string name, const std::vector<Range>& ranges) {
    for (const Range range : ranges) {
        detail::checked(range.min);
        detail::checked(range.max);
    }
    own_data().variables.push_back({std::move(name), detail::normalized(ranges)});
    return {static_cast<std::int32_t>(data_->variables.size() - 1), data_->tag};
}

IntVar Model::integer(std::string name) {
    const IntVar made = integer(std::move(name), -searched_limit, searched_limit);
    data_->variables.back().bounds = detail::Declaration::Bounds::artificial;
    return made;
}

BoolVar Model::boolean(std::string name) { return {integer(std::move(name), 0, 1)}; }

std::vector<IntVar> Model::integers(const std::string& name, std::size_t count, Value min, Value max) {
    std::vector<IntVar> made(count);
    for (std::size_t index = 0; index < count; ++index) {
        made[index] = integer(name_in_array(name, index), min, max);
    }
    return made;
}

std::vector<BoolVar> Model::booleans(const std::string& name, std::size_t count) {
    std::vector<BoolVar> made(count);
    for (std::size_t index = 0; index < count; ++index) {
        made[index] = boolean(name_in_array(name, index));
    }
    return made;
}

IntVar Model::define(std::string name, const Expression& expression) {
    IntVar made{-1, data_->tag};
    add_constraints(own_data(), "definition", Strength::usual,
                    [&](Flattener& flattener) { made.index = flattener.variable_for(expression); });
    data_->variables[made.index].name = std::move(name);
    data_->variables[made.index].is_hidden = false;
    return made;
}

void Model::rename(IntVar variable, std::string name) {
    data_->require_own(variable);
    own_data().variables[variable.index].name = std::move(name);
}

void Model::hide(IntVar variable) {
    data_->require_own(variable);
    own_data().variables[variable.index].is_hidden = true;
}

void Model::hide(const Variables& variables) {
    std::ranges::for_each(variables, [&](IntVar each) { data_->require_own(each); });
    std::ranges::for_each(variables, [&](IntVar each) { hide(each); });
}

void Model::post(std::string_view name, const Constraint& constraint, Strength strength) {
    ModelData& model = own_data();
    model.posts.push_back(add_constraints(model, name, strength,
                                          [&](Flattener& flattener) { flattener.require(*constraint.formula()); }));
}

void Model::post(const Constraint& constraint, Strength strength) {
    post(default_name(constraint.formula()->operation), constraint, strength);
}

void Model::set_objective(const Expression& objective, bool maximizes) {
    if (data_->objective) {
        throw std::invalid_argument("the model has an objective already");
    }
    IntVar variable;
    if (const auto& summands = objective.summands();
        summands.size() == 1 && !summands[0].formula && summands[0].coefficient == 1 && objective.constant() == 0) {
        variable = summands[0].variable;
        data_->require_own(variable);
    } else {
        variable = define("objective", objective);
        hide(variable);
    }
    own_data().objective = {variable.index, maximizes};
}

void Model::minimize(const Expression& objective) { set_objective(objective, false); }
void Model::maximize(const Expression& objective) { set_objective(objective, true); }

void Model::hint(IntVar variable, Value value) { hint(Variables{variable}, Values{value}); }

void Model::hint(const Variables& variables, const Values& values) {
    if (variables.size() != values.size()) {
        throw std::invalid_argument("a hint needs a value for each variable");
    }
    std::ranges::for_each(variables, [&](IntVar each) { data_->require_own(each); });
    for (std::size_t at = 0; at < variables.size(); ++at) {
        own_data().hints[variables[at].index] = detail::clamped(values[at]);
    }
}

void Model::set_tree_version(int version) {
    if (version < 1 || version > detail::latest_tree_version) {
        throw std::invalid_argument("the version of a tree is 1 or 2, not " + std::to_string(version));
    }
    if (version != data_->tree_version) {
        own_data().tree_version = version;
    }
}

Tree Model::branch(std::vector<Phase> phases, std::uint64_t seed) const {
    return tree_for({data_, std::move(phases), seed, false});
}

Tree Model::branch(Variables variables, VariableChoice variable, ValueChoice value) const {
    return branch(std::vector{Phase(std::move(variables), variable, value)});
}

Tree Model::free_search(std::vector<Phase> phases, std::uint64_t seed) const {
    return tree_for({data_, std::move(phases), seed, true});
}

}  // namespace backtrack::cp
