#include "dependencies.hpp"

#include <algorithm>

namespace backtrack::cp::detail {

Dependencies find_dependencies(const ModelData& model, const Aliases& aliases, const Store& root) {
    constexpr std::size_t longest_equation = 16;
    Dependencies found;
    for (Index x = 0; x < aliases.domains.size(); ++x) {
        if (aliases.domains[x].size() > 1 && !root[x].can_have_holes()) {
            found.sparse_domains.emplace(x, aliases.domains[x]);
        }
    }
    const auto variable_of = [&](Operand operand) {
        return operand.is_constant() ? 0 : aliases.views[operand.variable].variable;
    };
    const auto size_if_undefined = [&](Operand operand) {
        return found.inputs.contains(variable_of(operand)) ? 0 : root[variable_of(operand)].size();
    };
    const auto define = [&](const Primitive& primitive, Operand result) {
        if (size_if_undefined(result) <= Dependencies::few_values) {
            return;
        }
        std::vector<Index> inputs;
        std::ranges::transform(primitive.operands, std::back_inserter(inputs), variable_of);
        // An equation of two variables that have been merged says nothing.
        if (std::erase(inputs, variable_of(result)) == 1) {
            found.inputs.emplace(variable_of(result), std::move(inputs));
        }
    };
    for (const Primitive& primitive : model.primitives) {
        if (primitive.operation <= Operation::absolute) {
            define(primitive, primitive.operands.back());
        }
    }
    for (const Primitive& primitive : model.primitives) {
        if (primitive.operation == Operation::is_zero && primitive.condition.is_always() &&
            !primitive.operands.empty() && primitive.operands.size() <= longest_equation) {
            define(primitive, std::ranges::max(primitive.operands, {}, size_if_undefined));
        }
    }
    return found;
}

}  // namespace backtrack::cp::detail
