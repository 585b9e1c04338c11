#pragma once

// Checks the reasons of a search that learns, without any of the code that gives them. Some facts are refuted by a
// propagator if a search on a fresh store, with only the propagators of its constraint, finds no solution in which they
// hold.

#include <cstdint>

#include "backtrack/cp/cp.hpp"
#include "cp/learning/learner.hpp"

namespace cp_test {

/// Requires of each reason that its facts were true, and are refuted. It counts them in `checked`.
backtrack::cp::detail::ReasonChecker reason_checker(std::uint64_t& checked);

/// Makes random decisions, and requires that the reason for each change implies that change.
void check_reasons_of_changes(const backtrack::cp::Tree& tree, std::uint64_t seed);

/// The values of `variables` in the solution that `learner` has. It goes to the root, and may not find those again.
std::vector<backtrack::cp::Value> forbid_solution(backtrack::cp::detail::Learner& learner,
                                                  const backtrack::cp::detail::Network& network,
                                                  const backtrack::cp::Variables& variables);

/// The values of `variables` in each solution, sorted, from a search that decides at random and learns from each
/// failure.
std::vector<std::vector<backtrack::cp::Value>> solutions_by_learning(const backtrack::cp::Tree& tree,
                                                                     const backtrack::cp::Variables& variables,
                                                                     std::uint64_t seed);

}  // namespace cp_test
