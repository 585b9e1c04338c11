#pragma once

// From a flattened model to its network.

#include <memory>
#include <optional>
#include <vector>

#include "backtrack/give_up.hpp"
#include "cp/model/model_data.hpp"
#include "cp/store/network.hpp"

namespace backtrack::cp::detail {

/// By group: a strength that takes the place of its constraints' own. Groups beyond the end have none.
using Strengths = std::vector<std::optional<Strength>>;

inline Strength strength_of(const Primitive& primitive, const Strengths& strengths) {
    return primitive.group < strengths.size() ? strengths[primitive.group].value_or(primitive.strength)
                                              : primitive.strength;
}

/// A network for learning has clauses that no propagator enforces, and variables of its own that must be branched on.
enum class Engine { walk, learning };

/// Its root has been propagated. `branched` are the variables of the model whose inner values a branching may remove.
/// Throws GaveUp.
std::shared_ptr<const Network> compile(const ModelData& model, const Strengths& strengths,
                                       const std::vector<IntVar>& branched, Engine engine, const GivesUp& gives_up);

}  // namespace backtrack::cp::detail
