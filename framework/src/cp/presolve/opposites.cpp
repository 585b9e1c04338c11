#include "opposites.hpp"

#include <algorithm>
#include <array>

namespace backtrack::cp::detail {

namespace {

constexpr std::uint8_t many = 2;

/// By variable and value: how many constraints may need a Boolean to have that value, up to `many`.
using Needs = std::vector<std::array<std::uint8_t, 2>>;

Needs count_needs(const ModelData& model, const std::vector<IntVar>& branched) {
    Needs needs(model.variables.size());
    const auto add = [&](std::int32_t variable, bool value) {
        std::uint8_t& count = needs[variable][value ? 1 : 0];
        count = std::min<std::uint8_t>(count + 1, many);
    };
    const auto keep = [&](std::int32_t variable) { needs[variable] = {many, many}; };
    for (const Primitive& primitive : model.primitives) {
        for (std::size_t at = 0; at < primitive.operands.size(); ++at) {
            if (const Operand operand = primitive.operands[at]; !operand.is_constant()) {
                primitive.operation == Operation::any_of&& operand.offset == 0
                    ? add(operand.variable, (*primitive.numbers)[at] != 0)
                    : keep(operand.variable);
            }
        }
        if (const Condition condition = primitive.condition; !condition.is_constant()) {
            primitive.is_equivalent ? keep(condition.variable) : add(condition.variable, !condition.value);
        }
    }
    for (std::int32_t variable = 0; variable < std::ssize(needs); ++variable) {
        if (!model.variables[variable].is_hidden || model.variables[variable].domain != Ranges{{0, 1}}) {
            keep(variable);
        }
    }
    std::ranges::for_each(branched, [&](IntVar each) { keep(each.index); });
    if (model.objective) {
        keep(model.objective->variable);
    }
    return needs;
}

/// If only the clause `a or b` needs `b`, then `b` may as well be `not a`. That is how MiniZinc writes that one of two
/// tasks comes first. Gives, by variable, the condition that it is then equal to, or a constant for none.
std::vector<Condition> find_opposites(const ModelData& model, Needs needs, std::vector<Primitive>& added) {
    std::vector<Condition> equals(model.variables.size());
    for (const Primitive& clause : model.primitives) {
        if (clause.operation != Operation::any_of || clause.operands.size() != 2 || !clause.condition.is_always() ||
            std::ranges::any_of(clause.operands, [&](Operand each) {
                return each.is_constant() || each.offset != 0 || !equals[each.variable].is_constant();
            })) {
            continue;
        }
        const auto part = [&](std::size_t at) {
            return Condition{clause.operands[at].variable, (*clause.numbers)[at] != 0};
        };
        const auto is_only_need = [&](Condition each) { return needs[each.variable][each.value ? 1 : 0] == 1; };
        const Condition b = part(is_only_need(part(1)) ? 1 : 0);
        const Condition a = part(is_only_need(part(1)) ? 0 : 1);
        if (is_only_need(b) && a.variable != b.variable) {
            equals[b.variable] = b.value ? !a : a;
            needs[a.variable] = {many, many};
            added.push_back({.operation = Operation::any_of,
                             .operands = {{a.variable}, {b.variable}},
                             .numbers = share({a.value ? 0 : 1, b.value ? 0 : 1}),
                             .group = clause.group});
        }
    }
    return equals;
}

}  // namespace

std::optional<ModelData> with_opposites(const ModelData& model, const std::vector<IntVar>& branched) {
    // A user's propagator may read any variable.
    if (std::ranges::count(model.primitives, Operation::propagator, &Primitive::operation) != 0) {
        return std::nullopt;
    }
    std::vector<Primitive> added;
    const std::vector<Condition> equals = find_opposites(model, count_needs(model, branched), added);
    if (added.empty()) {
        return std::nullopt;
    }
    ModelData made = model;
    for (Primitive& primitive : made.primitives) {
        if (Condition& condition = primitive.condition;
            !condition.is_constant() && !equals[condition.variable].is_constant()) {
            condition = condition.value ? equals[condition.variable] : !equals[condition.variable];
        }
    }
    made.primitives.insert(made.primitives.end(), added.begin(), added.end());
    return made;
}

}  // namespace backtrack::cp::detail
