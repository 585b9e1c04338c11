#pragma once

// Raises the bound of an objective that is a sum. It assumes that each term has its best value. A set of those that
// cannot all hold is a core, and its terms give some of their weight to a new variable for their sum, which is known to
// be above its least (OLL: Andres and others, 2012; for integers, Gange and others, 2020).

#include <span>
#include <vector>

#include "objective_terms.hpp"

namespace backtrack::cp::detail {

class Cores {
public:
    /// `objective` is the variable of the store that the terms add up to, and `sign` makes a cost of its view.
    Cores(ObjectiveTerms terms, View objective, Value sign);

    /// How many spare variables a learner should have for these terms.
    static std::size_t spare_variables_for(const ObjectiveTerms& terms);

    /// At the root: what to assume next, the heaviest terms first.
    std::vector<Atom> assumptions(const Store& store);

    /// One of them that the last level has made false.
    std::optional<Atom> refused(const Learner& learner) const;

    /// The last assumptions gave no core, so the next are more.
    void widen();

    /// Takes the core that makes the assumption `refused` false. The learner ends at the root.
    void take_core(Learner& learner, const Atom& refused);

    /// Whether it can make no more sums.
    bool is_used_up() const { return is_used_up_; }

private:
    using Term = ObjectiveTerms::Term;

    void add_sum(Learner& learner, std::span<const Atom> core);
    void post_objective(Learner& learner);

    ObjectiveTerms cost_;
    View objective_;
    Value sign_;
    std::size_t assumed_count_;  ///< the later terms wait until these have no more cores, so that cores stay small
    Wide least_weight_ = 0;      ///< of a term that is assumed
    std::optional<std::uint32_t> objective_sum_;
    std::vector<std::optional<Atom>> assumed_;  ///< by variable
    bool is_used_up_ = false;
};

}  // namespace backtrack::cp::detail
