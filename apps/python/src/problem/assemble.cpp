#include <algorithm>
#include <stdexcept>

#include "options.hpp"
#include "rules.hpp"

namespace backtrack::python {

namespace {

using detail::Role;
using UserModel = std::remove_cvref_t<decltype(detail::Access::model(std::declval<UserSearch>()))>;
using SymmetryDepths = std::array<std::uint64_t, Rules::most_symmetries>;

/// Puts the functions of one of the package's `Rule`s into `rules`, and returns the part that asks them.
std::size_t add_rule(nb::handle rule, Role role, Rules& rules, SymmetryDepths& depths) {
    const nb::object function = rule.attr("function");
    const Rules::Pruner pruner{function, nb::cast<bool>(rule.attr("takes_bounds"))};
    switch (role) {
        case Role::move_constraint:
            rules.move_constraints.push_back(function);
            break;
        case Role::state_constraint:
            rules.state_constraints.push_back(function);
            break;
        case Role::move_pruner:
            rules.move_pruners.push_back(pruner);
            break;
        case Role::rest_pruner:
            rules.rest_pruners.push_back(pruner);
            break;
        case Role::state_pruner:
            if (nb::cast<bool>(rule.attr("is_bound"))) {
                rules.bound = function;
                return detail::bound_part<UserModel>;
            }
            rules.state_pruners.push_back(pruner);
            break;
        case Role::symmetry:
            if (rules.symmetries.size() == Rules::most_symmetries) {
                throw std::invalid_argument("a search has at most four symmetries; multiply the weights of two");
            }
            depths[rules.symmetries.size()] = nb::cast<std::uint64_t>(rule.attr("depth"));
            rules.symmetries.push_back(function);
            return UserModel::find(role) + rules.symmetries.size() - 1;
        case Role::ordering:
            rules.orderings.push_back(function);
            break;
        case Role::memo:
            rules.memo_key = function;
            break;
        case Role::transpositions:
            rules.transposition_key = function;
            break;
        case Role::dominance:
            rules.dominance_key = function;
            rules.dominates = rule.attr("dominates");
            break;
    }
    return UserModel::find(role);
}

UserModel::PartTuple parts_of(const Rules* rules, const SymmetryDepths& depths) {
    const auto symmetry = [&](std::size_t index) { return Symmetry{{rules, index}, depths[index]}; };
    return {{{{rules}}},
            {{{rules}}},
            {{{rules, &rules->move_pruners}}},
            {{{rules, &rules->rest_pruners}}},
            {symmetry(0)},
            {symmetry(1)},
            {symmetry(2)},
            {symmetry(3)},
            {{{rules, &rules->state_pruners}}},
            {{{{rules}}}},
            {{{rules}}},
            {{{{rules, &rules->memo_key}}}},
            {{{{rules, &rules->transposition_key}}}},
            {{{{rules, &rules->dominance_key}, {rules}}}},
            {}};
}

/// The engine wants the labels in the order of the parts. This puts `added` into `model` so, and renumbers `settings`.
void sort_labels(const std::vector<detail::Label>& added, UserModel& model, detail::Settings& settings) {
    const detail::Settings given = settings;
    settings.switched_off = settings.outdated = {};
    detail::any_rule(model.parts, [&]<class T>(const T& /*rule*/, auto part) {
        const std::size_t before = model.labels.size();
        for (std::size_t rule = 0; rule < added.size(); ++rule) {
            if (added[rule].part != part) {
                continue;
            }
            if (!given.is_on(rule)) {
                settings.switched_off.insert(model.labels.size());
            }
            if (given.outdated.contains(rule)) {
                settings.outdated.insert(model.labels.size());
            }
            if (given.ordering == rule) {
                settings.ordering = model.labels.size();
            }
            model.labels.push_back(added[rule]);
        }
        // A part with no function still needs a label to be switched off by. That of a constraint is shown nowhere.
        if (!T::is_group && model.labels.size() == before) {
            settings.switched_off.insert(before);
            settings.outdated.insert(before);
            model.labels.push_back({Role::state_constraint, {}, part});
        }
        return false;
    });
}

AnyProblem* new_problem(nb::handle plan, const std::shared_ptr<Rules>& rules, detail::Settings& settings) {
    UserProblem problem(nb::object(plan.attr("shape")));
    rules->changes_its_state = problem.changes_its_state();
    if (const nb::object costs = plan.attr("wanted_costs"); !costs.is_none()) {
        const detail::Sense sense = nb::cast<bool>(costs[2]) ? detail::Sense::maximize : detail::Sense::minimize;
        settings.wanted_costs.emplace(sense, cost_of(nb::object(costs[1])), true);
        problem.keep_costs(costs[0], *settings.wanted_costs);
    }
    OneOfEachClass classes{{{rules}, {}}};
    if (const nb::object group = plan.attr("up_to"); !group.is_none()) {
        rules->form = group[0];
        for (const nb::handle generator : nb::object(group[1])) {
            classes.generators.emplace_back(
                [own = nb::borrow(generator)](const Ordered& form) { return Ordered{call(own, form.object)}; });
        }
    }
    return new AnyProblem{problem, detail::Shared<const UserProblem>(new UserProblem(problem)), std::move(classes)};
}

}  // namespace

UserSearch assemble(nb::handle plan, const detail::Settings& given) {
    const auto rules = std::make_shared<Rules>();
    SymmetryDepths depths{};
    std::vector<detail::Label> added = detail::Access::model(nb::cast<const Options&>(plan.attr("options"))).labels;
    const nb::object functions = plan.attr("rules");
    for (std::size_t rule = 0; rule < added.size(); ++rule) {
        added[rule].part = add_rule(nb::object(functions[rule]), added[rule].role, *rules, depths);
    }
    detail::Settings settings = given;
    UserModel model{
        detail::Shared<const AnyProblem>(new_problem(plan, rules, settings)), parts_of(rules.get(), depths), {}};
    sort_labels(added, model, settings);
    return detail::Access::make(model, settings);
}

}  // namespace backtrack::python
