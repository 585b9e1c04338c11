#pragma once

// A place in a tree, with its types erased, that can be moved at will. Checking and estimating go where no search
// does: below cuts, and down random paths. They compile once, against this.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "backtrack/bounds.hpp"
#include "backtrack/count.hpp"

namespace backtrack::analysis::detail {

using backtrack::detail::CostWindow;
using backtrack::detail::BoundState;

/// Holds every `Cost` exactly.
using AnyCost = long double;

/// What the rules say of a move or a state. The first constraint that refuses ends the asking.
struct RuleResults {
    bool allowed = true;
    std::uint64_t cuts = 0;  ///< a bit for each pruner that cuts, symmetries aside
    Count weight = 1;
};

class Navigator {
public:
    /// A node's moves may have no end, so no more than this are listed.
    static constexpr std::size_t max_moves = std::size_t{1} << 20;

    virtual ~Navigator() = default;

    /// A navigator at the child of this rank, which cannot go above it.
    virtual std::unique_ptr<Navigator> fork(std::size_t rank) = 0;

    /// Lists the node's moves in their natural order, and returns how many there are. Ranks refer to this list.
    virtual std::size_t list() = 0;
    virtual void enter(std::size_t rank) = 0;
    virtual void leave() = 0;

    /// Both ask the constraints, and those of the other parts whose bits are set.
    virtual RuleResults rule_on_move(std::size_t rank, std::uint64_t parts, BoundState bound_state) const = 0;
    virtual RuleResults rule_on_state(std::uint64_t parts, BoundState bound_state) const = 0;

    virtual bool is_solution() const = 0;
    virtual Count multiplicity() const = 0;  ///< of a solution
    virtual std::string caption(std::size_t rank) const = 0;

    /// Of a solution. It is the depth unless the question has a cost, and is negated for a maximum.
    virtual AnyCost cost() const = 0;
    virtual CostWindow window(AnyCost cost, bool admits_ties) const = 0;

    /// Whether the node still has the moves that were listed.
    virtual bool moves_unchanged() const = 0;

    /// Whether `other`, which has also listed its moves, is at a node that cannot be told from this one.
    virtual bool same_node(const Navigator& other) const = 0;
};

}  // namespace backtrack::analysis::detail
