#pragma once

// A portfolio's state in a checkpoint. The findings last for ever. The experience has a version of its own, and is
// dropped where that is not today's.

#include <string>
#include <string_view>

#include "searcher.hpp"

namespace backtrack::cp::detail {

struct SavedState {
    Findings findings;
    std::uint64_t improvements = 0;
    Experience experience;
};

std::string pack(const SavedState& state);

/// Throws std::invalid_argument for bytes that are no state of this model.
SavedState unpack(std::string_view bytes, const Brief& brief);

/// A hash of all the variables and constraints, and of the objective.
std::uint64_t digest_of(const ModelData& model);

}  // namespace backtrack::cp::detail
