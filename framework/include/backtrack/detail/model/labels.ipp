#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/model/labels.hpp"

namespace backtrack::detail {

inline bool belongs(const Label& label, Family family) {
    return family == Family::pruner ? is_pruner(label.role) : label.role == Role::ordering;
}

inline std::string noun(Family family) { return family == Family::pruner ? "pruner" : "ordering"; }

BACKTRACK_DEFINITION std::vector<std::string> names(const std::vector<Label>& labels, Family family) {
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

BACKTRACK_DEFINITION void add_labels(std::vector<Label>& labels, Role role, std::size_t part,
                                     const std::vector<std::string>& wanted) {
    if (role == Role::move_constraint || role == Role::state_constraint) {
        labels.push_back({role, {}, part});
        return;
    }
    const Family family = role == Role::ordering ? Family::ordering : Family::pruner;
    std::vector<std::string> taken = names(labels, family);
    for (const std::string& name : wanted) {
        taken.push_back(!name.empty()
                            ? name
                            : noun(family) + "-" + std::to_string(taken.size() + (family == Family::pruner ? 1 : 0)));
        labels.push_back({role, taken.back(), part});
    }
    // A heap sort compiles in a fraction of the time of std::sort.
    std::ranges::make_heap(taken);
    std::ranges::sort_heap(taken);
    if (const auto twice = std::ranges::adjacent_find(taken); twice != taken.end()) {
        throw std::invalid_argument("the " + noun(family) + " name '" + *twice + "' is taken");
    }
}

BACKTRACK_DEFINITION std::size_t find_rule(const std::vector<Label>& labels, Family family, std::string_view name) {
    for (std::size_t rule = 0; rule < labels.size(); ++rule) {
        if (belongs(labels[rule], family) && labels[rule].name == name) {
            return rule;
        }
    }
    std::string choices;
    for (const std::string& choice : names(labels, family)) {
        choices += (choices.empty() ? "" : ", ") + choice;
    }
    throw std::invalid_argument("unknown " + noun(family) + " '" + std::string(name) + "'; the search has " +
                                (choices.empty() ? "none" : choices));
}

BACKTRACK_DEFINITION RuleSet rules_with(const std::vector<Label>& labels, Role role) {
    RuleSet rules;
    for (std::size_t rule = 0; rule < labels.size(); ++rule) {
        if (labels[rule].role == role) {
            rules.insert(rule);
        }
    }
    return rules;
}

BACKTRACK_DEFINITION RuleSet all_pruners_but(const std::vector<Label>& labels,
                                             const std::vector<std::string>& names_kept) {
    RuleSet kept;
    for (const std::string& name : names_kept) {
        kept.insert(find_rule(labels, Family::pruner, name));
    }
    RuleSet others;
    for (std::size_t rule = 0; rule < labels.size(); ++rule) {
        if (is_pruner(labels[rule].role) && !kept.contains(rule)) {
            others.insert(rule);
        }
    }
    return others;
}

BACKTRACK_DEFINITION std::uint64_t parts_of(const std::vector<Label>& labels, const RuleSet& rules) {
    std::uint64_t parts = 0;
    for (const std::size_t rule : rules) {
        parts |= std::uint64_t{1} << labels[rule].part;
    }
    return parts;
}

BACKTRACK_DEFINITION void add_labels(std::vector<Label>& labels, Role role, std::size_t part,
                                     const std::string& wanted) {
    add_labels(labels, role, part, std::vector<std::string>(1, wanted));
}

BACKTRACK_DEFINITION std::optional<std::size_t> find_ordering(const std::vector<Label>& labels, std::string_view name) {
    return name == natural_order ? std::nullopt : std::optional(find_rule(labels, Family::ordering, name));
}

}  // namespace backtrack::detail
