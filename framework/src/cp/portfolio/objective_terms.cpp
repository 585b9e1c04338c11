#include "objective_terms.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace backtrack::cp::detail {

namespace {

/// By variable: the longest equation in which it has the coefficient 1 or -1, and no term has a wider range.
using Definitions = std::map<Index, const Primitive*>;

Definitions find_definitions(const ModelData& model, const Network& network, Index objective) {
    Definitions found;
    for (const Primitive& primitive : model.primitives) {
        if (primitive.operation != Operation::is_zero || !primitive.condition.is_always()) {
            continue;
        }
        const auto variable = [&](std::size_t at) { return network.views[primitive.operands[at].variable].variable; };
        const auto range = [&](std::size_t at) {
            const Variable& v = network.root[variable(at)];
            return magnitude(Wide{(*primitive.numbers)[at]}) * (v.max - v.min);
        };
        std::size_t widest = 0;
        for (std::size_t at = 0; at < primitive.operands.size(); ++at) {
            const bool is_wider = variable(widest) != objective && range(at) > range(widest);
            widest = variable(at) == objective || is_wider ? at : widest;
        }
        if (primitive.operands.size() >= 2 && magnitude((*primitive.numbers)[widest]) == 1 &&
            (primitive.operands.size() > 2 || variable(0) != variable(1)) &&
            (range(widest) > 1 || variable(widest) == objective)) {
            const Primitive*& known = found[variable(widest)];
            known = known == nullptr || known->operands.size() < primitive.operands.size() ? &primitive : known;
        }
    }
    return found;
}

}  // namespace

ObjectiveTerms objective_terms(const Brief& brief, const Network& network) {
    constexpr double largest_size = 0x1p100;
    ObjectiveTerms found;
    if (!brief.model().objective) {
        return found;
    }
    const View objective = network.views[brief.model().objective->variable];
    Definitions definitions = find_definitions(brief.model(), network, objective.variable);
    std::map<Index, Wide> coefficients{{objective.variable, brief.sign()}};
    found.constant = Wide{brief.sign()} * objective.offset;
    double size = 0;
    for (std::vector open{objective.variable}; !open.empty();) {
        const Index x = open.back();
        open.pop_back();
        const auto definition = definitions.extract(x);
        if (!definition) {
            continue;
        }
        const Primitive& equation = *definition.mapped();
        const std::vector<Value>& numbers = *equation.numbers;
        Wide own = 0;
        double own_size = std::abs(static_cast<double>(numbers.back()));
        for (std::size_t at = 0; at < equation.operands.size(); ++at) {
            const View view = network.views[equation.operands[at].variable];
            const Variable& v = network.root[view.variable];
            own += view.variable == x ? numbers[at] : 0;
            own_size += std::abs(static_cast<double>(numbers[at])) *
                        static_cast<double>(std::max(-v.min, v.max) + magnitude(view.offset) + 1);
        }
        size += own_size * std::abs(static_cast<double>(coefficients[x]));
        if (size >= largest_size || magnitude(own) != 1) {
            continue;
        }
        // The equation is 0, so any multiple of it may be added.
        const Wide factor = -coefficients[x] * own;
        found.constant += factor * numbers.back();
        for (std::size_t at = 0; at < equation.operands.size(); ++at) {
            const View view = network.views[equation.operands[at].variable];
            coefficients[view.variable] += factor * numbers[at];
            found.constant += factor * numbers[at] * view.offset;
            open.push_back(view.variable);
        }
    }
    for (const auto& [x, coefficient] : coefficients) {
        if (network.root[x].is_fixed()) {
            found.constant += coefficient * network.root[x].min;
        } else if (coefficient != 0) {
            found.terms.push_back({x, coefficient > 0 ? 1 : -1, magnitude(coefficient)});
        }
    }
    return found;
}

}  // namespace backtrack::cp::detail
