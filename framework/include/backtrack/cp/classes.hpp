#pragma once

// Solutions of a model up to permutations of its variables.

#include <concepts>
#include <cstddef>
#include <memory>
#include <vector>

#include "backtrack/cp/tree.hpp"
#include "backtrack/search.hpp"

namespace backtrack::cp {

namespace detail {

/// A group that acts on the values of some variables.
class VariableGroup {
public:
    /// Throws std::invalid_argument for a generator that is no permutation of `variables`.
    VariableGroup(Variables variables, const std::vector<Variables>& generators);

    std::vector<Value> form(const State& solution) const { return solution.values(variables_); }
    backtrack::detail::Generators<std::vector<Value>> generators() const;

    /// Whether some member of the group turns every solution below `state` into a lesser one.
    bool has_lesser_image(const State& state) const;

private:
    using Permutation = std::vector<std::size_t>;  ///< for each place, the place whose value it takes

    Variables variables_;
    std::size_t generator_count_;
    std::vector<Permutation> members_;  ///< the generators, and then some of their products
};

}  // namespace detail

/// `search` with one solution of each class, and with the pruner `least-of-class`. Each generator is `variables` in
/// another order, such as a board's mirror image. The variables must tell all solutions apart.
template <AnySearch S>
    requires std::same_as<typename S::ProblemType, Tree>
auto up_to(const S& search, const Variables& variables, const std::vector<Variables>& generators) {
    const auto group = std::make_shared<const detail::VariableGroup>(variables, generators);
    return search.up_to([group](const State& solution) { return group->form(solution); }, group->generators())
        .prune_state_if("least-of-class", [group](const State& state) { return group->has_lesser_image(state); });
}

}  // namespace backtrack::cp
