#pragma once

// The decisions of a search that learns: by the model's phases, or by activity.

#include <optional>
#include <vector>

#include "backtrack/detail/random.hpp"
#include "objective_terms.hpp"

namespace backtrack::cp::detail {

/// Where the model's own search has come to. All earlier variables are fixed.
struct StagePosition {
    std::uint32_t stage = 0;
    std::uint32_t position = 0;
};

/// Its members give an atom that is open, or nothing if they have no more to decide.
class Decider {
public:
    /// Both must outlive it. Unless `seed` is 0, the first values are random.
    Decider(const Brief& brief, const Network& network, std::uint64_t seed);

    /// For the start of a `Learner`: the variables of the phases come first, and then those that are not hidden.
    std::vector<double> first_activities();

    /// Each term of `cost` starts at its better end, unless a phase or a hint says otherwise.
    void set_first_values(Learner& learner, const ObjectiveTerms& cost);

    /// If it is `only_phases`, it leaves the variables that no phase has.
    std::optional<Atom> by_model(Learner& learner, StagePosition& at, bool only_phases);

    /// The most active variable, towards its last value.
    std::optional<Atom> by_activity(Learner& learner);

    /// A step towards `x == value`. Nothing once that is true, or false.
    static std::optional<Atom> towards(const Store& store, Index x, Value value);

    /// Those that the phases have, or else those that are not hidden, without the objective.
    std::vector<Index> main_variables() const;

private:
    const Brief& brief_;
    const Network& network_;
    bool is_seeded_;
    backtrack::detail::Random random_;
    Stages stages_;
    std::size_t phase_stages_;  ///< how many of them are the phases'
    Index objective_ = 0;
};

}  // namespace backtrack::cp::detail
