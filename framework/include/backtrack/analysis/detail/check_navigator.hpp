// A place in a tree, with its types erased, for `check`. Unlike the engine's `Navigator` it goes below cuts, asks every
// rule and not just the first that cuts, and compares nodes with each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "backtrack/bounds.hpp"
#include "backtrack/count.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/rule_set.hpp"

namespace backtrack::analysis::detail {

using backtrack::detail::BoundState;
using backtrack::detail::CostValue;
using backtrack::detail::CostWindow;
using backtrack::detail::Role;
using backtrack::detail::RuleSet;

/// What the rules that are on say of a move or a state. The first constraint that refuses ends the asking.
struct RuleResults {
    bool allowed = true;
    RuleSet cuts{};  ///< the pruners that cut, symmetries and tables aside
    Count weight = 1;

    bool passes() const { return allowed && cuts.empty() && weight != 0; }
};

/// The forms of all solutions of a search with `up_to`, whether or not that keeps them.
class FormTable {
public:
    virtual ~FormTable() = default;

    /// False, adding nothing, unless the state is a solution. Forms count from 0 in the order that they were added.
    virtual bool add(const void* state) = 0;

    virtual std::size_t generator_count() const = 0;

    /// The first form that equals this one, or its image under a generator.
    virtual std::optional<std::size_t> find(std::size_t form, std::optional<std::size_t> generator) const = 0;
};

class CheckNavigator {
public:
    /// A node's moves may have no end, so no more than this are listed.
    static constexpr std::size_t max_moves = std::size_t{1} << 20;

    virtual ~CheckNavigator() = default;

    /// Another at this node, which cannot go above it.
    virtual std::unique_ptr<CheckNavigator> copy() const = 0;

    /// Lists the node's moves in their natural order, and returns how many there are. Ranks refer to this list.
    virtual std::size_t list() = 0;

    /// False, staying here, if the move fails.
    virtual bool enter(std::size_t rank) = 0;
    virtual void leave() = 0;

    virtual RuleResults rule_on_move(std::size_t rank, const BoundState& bounds) const = 0;
    virtual RuleResults rule_on_state(const BoundState& bounds) const = 0;

    virtual const void* erased_state() const = 0;
    virtual bool is_solution() const = 0;
    virtual Count multiplicity() const = 0;  ///< of a solution
    virtual std::optional<Count> recount(const std::function<bool()>& gives_up) const = 0;
    virtual std::string caption(std::size_t rank) const = 0;

    /// Of a solution. It is the depth unless the question has a cost, and is negated for a maximum.
    virtual CostValue cost() const = 0;

    /// Whether the node still has the moves that were listed.
    virtual bool moves_unchanged() const = 0;

    /// Whether `other`, which has also listed its moves, is at a node that cannot be told from this one.
    virtual bool same_node(const CheckNavigator& other) const = 0;

    /// An empty one. Null unless the search has `up_to`.
    virtual std::unique_ptr<FormTable> make_form_table() const = 0;

    /// By the table of this role: the hash of the state's key, and whether the state would stand in for `other`'s.
    virtual std::uint64_t key_hash(Role table) const = 0;
    virtual bool stands_for(Role table, const CheckNavigator& other) const = 0;
};

}  // namespace backtrack::analysis::detail
