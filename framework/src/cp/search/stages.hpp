#pragma once

// The variables that a model's tree branches on, in the form in which a node scans them.

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cp/compile/compile.hpp"

namespace backtrack::cp::detail {

/// What the user asked for.
struct Recipe {
    std::shared_ptr<const ModelData> model;
    std::vector<Phase> phases;
    std::uint64_t seed;
    bool is_free;
};

/// A variable to branch on.
struct Candidate {
    Index variable;
    IntVar name;  ///< the same in the model
    ValueChoice value_choice;
    float lightness;  ///< 1 over its weight
    std::uint32_t constraints;
};

/// A phase, ready to be scanned.
struct Stage {
    std::vector<Candidate> candidates;
    VariableChoice variable_choice;
    Brancher brancher{};
    bool is_completion = false;  ///< it only has to find some values for the hidden variables
};

struct StageOptions {
    bool projects = true;                      ///< solutions that differ only in hidden variables are one
    bool is_free = false;                      ///< the phases only say which variables come first, and which values
    std::span<const std::uint64_t> weights{};  ///< by variable of the store, added to its number of constraints
};

using Stages = std::shared_ptr<const std::vector<Stage>>;

Stages make_stages(const Recipe& recipe, const Network& network, const StageOptions& options);

}  // namespace backtrack::cp::detail
