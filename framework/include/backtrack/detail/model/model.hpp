#pragma once

// A model is a problem together with the parts that a search added to it. A part is a rule, which the user wrote, or a
// feature, which makes the engine compile code that most searches do not need.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/bounds.hpp"
#include "backtrack/detail/owners.hpp"
#include "backtrack/problem.hpp"

namespace backtrack::detail {

/// What a rule is asked about, and what its answer does.
enum class Role {
    move_constraint,
    state_constraint,
    move_pruner,
    rest_pruner,
    state_pruner,
    symmetry,
    ordering,
    memo,
    transpositions,
    dominance,
};

constexpr bool is_table(Role role) {
    return role == Role::memo || role == Role::transpositions || role == Role::dominance;
}

/// Whether a rule of this role only saves work, and so has a name by which it can be switched off.
constexpr bool is_pruner(Role role) {
    return role == Role::move_pruner || role == Role::rest_pruner || role == Role::state_pruner ||
           role == Role::symmetry || is_table(role);
}

/// A group stands for several named rules whose number is known only at run time. Its function takes the index of one
/// as its first argument.
template <Role R, class F, bool Group = false>
struct Rule {
    static constexpr Role role = R;
    static constexpr bool is_group = Group;
    using Function = F;

    [[no_unique_address]] F function;
    std::uint64_t depth = unlimited;  ///< a symmetry weighs only this many moves from the root
};

/// The features derive from this.
struct Feature {};

/// A node's moves may be shuffled, and discrepancies counted, without there being an ordering.
struct Sortable : Feature {};

/// Progress, a checkpoint or a cluster may go with a run.
struct Hookable : Feature {};

/// The base of a feature that counts whole subtrees by other means than the walk, as vector search does. It is the
/// model's first part, and has `make_worker(model, settings)` and `instruction_set()`.
struct SubtreeCounter : Feature {};

/// What is known of a rule without its type. The engine knows a rule by its place among the model's labels.
struct Label {
    Role role;
    std::string name;
    std::size_t part;  ///< its place among the model's parts, which the rules of a group share
};

/// Each model has a copy, so the code that makes and destroys one is kept out of line.
struct Labels : std::vector<Label> {
    Labels() = default;
    Labels(const Labels& other);
    Labels& operator=(const Labels&) = delete;
    ~Labels();
};

template <class T>
constexpr bool has_role([[maybe_unused]] Role role) {
    if constexpr (std::derived_from<T, Feature>) {
        return false;
    } else {
        return T::role == role;
    }
}

template <class T, Role... Roles>
inline constexpr bool is_rule_with =
    sizeof...(Roles) == 0 ? !std::derived_from<T, Feature> : (has_role<T>(Roles) || ...);

template <class T>
concept IsGroup = T::is_group;

template <std::size_t Index, class T>
struct PartAt {
    T part;
};

/// A model's parts. It does the job of a std::tuple, which takes several times as long to compile.
template <class Indices, class... Parts>
struct PartList;

template <std::size_t... Index, class... Parts>
struct PartList<std::index_sequence<Index...>, Parts...> : PartAt<Index, Parts>... {
    static constexpr std::size_t size = sizeof...(Parts);

    /// The first place from `start` on of a rule with one of `Roles`, or with any if none is given. Otherwise `size`.
    template <Role... Roles>
    static constexpr std::size_t find(std::size_t start) {
        const bool is_wanted[] = {is_rule_with<Parts, Roles...>..., true};
        std::size_t place = start;
        while (!is_wanted[place]) {
            ++place;
        }
        return place;
    }

    /// With one more, which is moved from.
    template <class Part>
    PartList<std::make_index_sequence<size + 1>, Parts..., Part> with(Part& added) const {
        return {{PartAt<Index, Parts>::part}..., {std::move(added)}};
    }
};

template <std::size_t Index, class T>
const T& part_at(const PartAt<Index, T>& parts) {
    return parts.part;
}

template <std::size_t Index, class T>
T& part_at(PartAt<Index, T>& parts) {
    return parts.part;
}

template <class P, class... Parts>
struct Model {
    static_assert(sizeof...(Parts) <= 64,
                  "a search has at most 64 constraints, pruners and orderings; a group counts as one");

    using Problem = P;
    using State = StateOf<P>;
    using Move = MoveOf<P>;
    using PartTuple = PartList<std::index_sequence_for<Parts...>, Parts...>;

    static constexpr std::size_t size = sizeof...(Parts);

    /// The place of the first part with this role, or `size`.
    static constexpr std::size_t find([[maybe_unused]] Role role) {
        std::size_t place = 0;
        (void)((has_role<Parts>(role) || (++place, false)) || ...);
        return place;
    }
    static constexpr bool has(Role role) { return find(role) != size; }

    template <class F>
    static constexpr bool has_feature = (std::derived_from<Parts, F> || ...);

    static constexpr bool has_groups = (IsGroup<Parts> || ...);

    /// Whether the settings may ask for a node's moves to be listed and sorted.
    static constexpr bool can_sort = has(Role::ordering) || has_feature<Sortable>;

    /// Shared, so that builders copy cheaply and whatever refers to the problem stays valid.
    Shared<const P> problem;
    PartTuple parts;
    Labels labels;
};

/// Calls `visit(rule, index)` on each rule with one of `Roles`, or on every rule if none is given, in order and until
/// it returns true. The index is its place among the parts, as a std::integral_constant.
template <Role... Roles, class List, class Visit, std::size_t Start = 0>
bool any_rule([[maybe_unused]] const List& parts, [[maybe_unused]] const Visit& visit,
              std::integral_constant<std::size_t, Start> /*start*/ = {}) {
    constexpr std::size_t index = List::template find<Roles...>(Start);
    if constexpr (index == List::size) {
        return false;
    } else if constexpr (List::template find<Roles...>(index + 1) == List::size) {
        return visit(part_at<index>(parts), std::integral_constant<std::size_t, index>{});
    } else {
        return visit(part_at<index>(parts), std::integral_constant<std::size_t, index>{}) ||
               any_rule<Roles...>(parts, visit, std::integral_constant<std::size_t, index + 1>{});
    }
}

}  // namespace backtrack::detail
