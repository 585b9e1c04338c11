#pragma once

// Around a cycle of precedences, such as `x + 1 <= y` and `y + d <= x`, propagation moves the bounds a little each
// time, and fails only once it has been through the whole domains. This finds the cycle, and what brought it into
// force.

#include <optional>
#include <vector>

#include "cp/compile/operands.hpp"
#include "cp/store/journal.hpp"

namespace backtrack::cp::detail {

class CycleFinder {
public:
    /// Both must outlive it.
    CycleFinder(const ModelData& model, const Views& views) : model_(model), views_(views) {}

    /// Facts that are true and cannot all hold, if the latest changes in `journal` go around such a cycle.
    std::optional<std::vector<Atom>> refute(const Store& store, const Journal& journal, std::uint64_t& ticks);

    /// After `refute` has found no cycle: an open condition of a precedence between variables whose bounds creep. Where
    /// each choice closes some cycle, only a decision gets the search any further.
    std::optional<Atom> open_condition;

private:
    /// `sum` is at most 0 while `condition` is true.
    struct Inequality {
        LinearComparison sum;
        Atom condition;
    };

    void collect(const Store& store);
    void add(const Store& store, LinearComparison sum, Atom condition);

    const ModelData& model_;
    const Views& views_;
    std::vector<Inequality> inequalities_;
    std::vector<std::vector<std::uint32_t>> by_variable_;  ///< those in which a wide one has a positive coefficient
};

}  // namespace backtrack::cp::detail
