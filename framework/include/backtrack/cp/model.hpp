#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/cp/branching.hpp"
#include "backtrack/cp/expression.hpp"
#include "backtrack/cp/tree.hpp"

namespace backtrack::cp {

namespace detail {
struct ModelData;
}

/// How much a constraint propagates. It changes the time, and never the solutions.
enum class Strength {
    usual,    ///< what is fastest on most models
    check,    ///< nothing until its variables are fixed
    values,   ///< nothing until all but one are; `all_different` removes each fixed value from the others
    bounds,   ///< least and greatest values; the same as `usual` but for `all_different`, equations and arithmetic
    domains,  ///< every value without support, for those three kinds, where the domains are small enough
};

/// Variables and the constraints on them. Members throw std::invalid_argument with the cause for what makes no sense
/// or could pass `value_limit`, and then change nothing.
class Model {
public:
    Model();

    /// If `min` is above `max`, the model has no solution.
    IntVar integer(std::string name, Value min, Value max);

    /// A variable with no bounds. Unless the constraints show that nothing is lost beyond `searched_limit`, a search
    /// that would be complete ends as `Status::truncated`.
    IntVar integer(std::string name);

    /// A variable that is within one of `ranges`.
    IntVar integer(std::string name, const std::vector<Range>& ranges);
    BoolVar boolean(std::string name);

    /// They are called `name[0]`, `name[1]` and so on.
    std::vector<IntVar> integers(const std::string& name, std::size_t count, Value min, Value max);
    std::vector<BoolVar> booleans(const std::string& name, std::size_t count);

    /// A variable that equals `expression`.
    IntVar define(std::string name, const Expression& expression);

    /// Gives a variable another name, for output and messages.
    void rename(IntVar variable, std::string name);

    /// Solutions that differ only in hidden variables are counted and listed once.
    void hide(IntVar variable);
    void hide(const Variables& variables);

    /// Constraints with the same name are one pruner to `compare`, `check` and `tree`. A name has no comma or colon.
    void post(std::string_view name, const Constraint& constraint, Strength strength = Strength::usual);

    /// Named after its kind, such as "all_different".
    void post(const Constraint& constraint, Strength strength = Strength::usual);

    /// The objective of `cp::solve`. A model has at most one, and the goals of a search take no notice of it.
    void minimize(const Expression& objective);
    void maximize(const Expression& objective);

    /// A value that `cp::solve` tries first, as from an earlier solution. Hints may leave variables out, and may be
    /// wrong. A later one for the same variable takes the place of the earlier.
    void hint(IntVar variable, Value value);
    void hint(const Variables& variables, const Values& values);

    /// A checkpoint of a count, a listing or any other walk is a list of paths, so a tree never changes, and a better
    /// one has a new version. It is 1 unless you ask for 2, which propagates more and has the same solutions.
    void set_tree_version(int version);

    /// The tree that branches by each of `phases` in turn, and then on whatever is still open. `seed` is for the random
    /// choices. Later changes to the model do not reach it.
    Tree branch(std::vector<Phase> phases = {}, std::uint64_t seed = 0) const;
    Tree branch(Variables variables, VariableChoice variable = in_order, ValueChoice value = automatic) const;

    /// A tree on which `cp::solve` chooses the branching, with `phases` as one of the ways that it tries. The goals of
    /// a search see `phases`, and then `domain_over_weight`.
    Tree free_search(std::vector<Phase> phases = {}, std::uint64_t seed = 0) const;

private:
    detail::ModelData& own_data();
    void set_objective(const Expression& objective, bool maximizes);

    std::shared_ptr<detail::ModelData> data_;  ///< shared with copies and trees until it changes
};

}  // namespace backtrack::cp
