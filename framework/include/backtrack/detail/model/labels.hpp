#pragma once

// Finding a search's pruners and orderings by name.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/detail/model/model.hpp"

namespace backtrack::detail {

/// The ordering that every search has: moves as the problem gives them.
inline constexpr std::string_view natural_order = "natural";

/// Pruners share one set of names, and orderings another.
enum class Family { pruner, ordering };

inline bool belongs(const Label& label, Family family) {
    return family == Family::pruner ? is_pruner(label.role) : label.role == Role::ordering;
}

inline std::string noun(Family family) { return family == Family::pruner ? "pruner" : "ordering"; }

[[gnu::noinline]] inline std::vector<std::string> names(const std::vector<Label>& labels, Family family) {
    std::vector<std::string> found;
    if (family == Family::ordering) {
        found.emplace_back(natural_order);
    }
    for (const Label& label : labels) {
        if (belongs(label, family)) {
            found.push_back(label.name);
        }
    }
    return found;
}

/// Checks the name of a new part, or makes one up if it is empty.
[[gnu::noinline]] inline std::string new_name(const std::vector<Label>& labels, Family family, std::string name) {
    const std::vector<std::string> taken = names(labels, family);
    if (name.empty()) {
        name = noun(family) + "-" + std::to_string(taken.size() + (family == Family::pruner ? 1 : 0));
    }
    if (std::ranges::find(taken, name) != taken.end()) {
        throw std::invalid_argument("the " + noun(family) + " name '" + name + "' is taken");
    }
    return name;
}

[[gnu::noinline]] inline std::size_t find_part(const std::vector<Label>& labels, Family family, std::string_view name) {
    for (std::size_t part = 0; part < labels.size(); ++part) {
        if (belongs(labels[part], family) && labels[part].name == name) {
            return part;
        }
    }
    std::string choices;
    for (const std::string& choice : names(labels, family)) {
        choices += (choices.empty() ? "" : ", ") + choice;
    }
    throw std::invalid_argument("unknown " + noun(family) + " '" + std::string(name) + "'; the search has " +
                                (choices.empty() ? "none" : choices));
}

/// A bit for each part whose role passes `test`.
template <class RoleTest>
std::uint64_t parts_where(const std::vector<Label>& labels, const RoleTest& test) {
    std::uint64_t parts = 0;
    for (std::size_t part = 0; part < labels.size(); ++part) {
        parts |= std::uint64_t{test(labels[part].role)} << part;
    }
    return parts;
}

/// The bits that switch off every pruner except those named.
[[gnu::noinline]] inline std::uint64_t all_pruners_but(const std::vector<Label>& labels,
                                                       const std::vector<std::string>& kept) {
    std::uint64_t off = parts_where(labels, is_pruner);
    for (const std::string& name : kept) {
        off &= ~(std::uint64_t{1} << find_part(labels, Family::pruner, name));
    }
    return off;
}

/// Empty for the natural order.
inline std::optional<std::size_t> find_ordering(const std::vector<Label>& labels, std::string_view name) {
    return name == natural_order ? std::nullopt : std::optional(find_part(labels, Family::ordering, name));
}

}  // namespace backtrack::detail
