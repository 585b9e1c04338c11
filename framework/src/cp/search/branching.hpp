#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "cp/presolve/restrictions.hpp"
#include "stages.hpp"

namespace backtrack::cp::detail {

/// A model with its phases, at some strengths. Each part is made when it is first asked for, by whichever thread.
class Branching : public std::enable_shared_from_this<Branching> {
public:
    /// Throws std::invalid_argument for a phase with a variable that the model lacks.
    explicit Branching(Recipe own_recipe, Strengths strengths = {}, Engine engine = Engine::walk);

    /// The same model and phases, with a network for learning.
    std::shared_ptr<const Branching> for_learning() const {
        return std::make_shared<const Branching>(recipe, strengths_, Engine::learning);
    }

    /// Throws GaveUp, and may then be asked again.
    const Network& network(const GivesUp& gives_up = {}) const;

    /// Once there is a network for learning: what a free search may require of it.
    const Restrictions& restrictions() const { return restrictions_; }

    /// Those of a count, a listing and `first`.
    const std::vector<Stage>& stages() const;

    /// One whose artificial bounds may hide solutions; see unbounded.hpp.
    std::optional<std::int32_t> truncated_variable() const;

    const Strengths& strengths() const { return strengths_; }

    const Recipe recipe;

private:
    Strengths strengths_;
    Engine engine_;
    mutable std::recursive_mutex mutex_;  ///< guards what follows
    mutable std::shared_ptr<const Network> network_;
    mutable Restrictions restrictions_;
    mutable Stages stages_;
    mutable std::optional<std::optional<std::int32_t>> truncated_variable_;
};

}  // namespace backtrack::cp::detail
