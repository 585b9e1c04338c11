#pragma once

// A problem together with the parts that a search added to it.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "backtrack/bounds.hpp"
#include "backtrack/problem.hpp"

namespace backtrack::detail {

enum class Role {
    move_constraint,
    state_constraint,
    move_pruner,
    rest_pruner,
    state_pruner,
    symmetry,
    ordering,
    shuffle,
    subtree_counter,
    scout,  ///< lets hooks look at the tree
};

constexpr bool is_pruner(Role role) {
    return role == Role::move_pruner || role == Role::rest_pruner || role == Role::state_pruner ||
           role == Role::symmetry;
}

template <Role R, class F>
struct Part {
    static constexpr Role role = R;
    using Function = F;

    [[no_unique_address]] F function;
    std::uint64_t depth = unlimited;  ///< a symmetry weighs only this many moves from the root
};

/// What is known of a part without its type.
struct Label {
    Role role;
    std::string name;
};

template <class P, class... Parts>
struct Model {
    static_assert(sizeof...(Parts) <= 64, "a search has at most 64 constraints, pruners and orderings");

    using Problem = P;
    using State = StateOf<P>;
    using Move = MoveOf<P>;
    using PartTuple = std::tuple<Parts...>;

    static constexpr std::size_t size = sizeof...(Parts);

    static constexpr bool has([[maybe_unused]] Role role) { return ((Parts::role == role) || ...); }

    /// Shared, so that builders copy cheaply and whatever refers to the problem stays valid.
    std::shared_ptr<const P> problem;
    PartTuple parts;
    std::vector<Label> labels;

    template <Role R, class F>
    [[gnu::noinline]] Model<P, Parts..., Part<R, F>> with(std::string name, Part<R, F> part) const {
        Model<P, Parts..., Part<R, F>> longer{problem, std::tuple_cat(parts, std::tuple<Part<R, F>>(std::move(part))),
                                              labels};
        longer.labels.push_back({R, std::move(name)});
        return longer;
    }
};

/// Calls `visit(part, index)` on each part in order, until it returns true.
template <class... Parts, class Visit>
bool any_part(const std::tuple<Parts...>& parts, const Visit& visit) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return (visit(std::get<Index>(parts), std::integral_constant<std::size_t, Index>{}) || ...);
    }(std::index_sequence_for<Parts...>{});
}

}  // namespace backtrack::detail
