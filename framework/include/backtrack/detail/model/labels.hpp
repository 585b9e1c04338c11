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
#include "backtrack/detail/model/rule_set.hpp"

namespace backtrack::detail {

/// The ordering that every search has: moves as the problem gives them.
inline constexpr std::string_view natural_order = "natural";

/// Pruners share one set of names, and orderings another.
enum class Family { pruner, ordering };

std::vector<std::string> names(const std::vector<Label>& labels, Family family);

/// Adds the labels of the rule or the group at `part`. A name that is empty is made up, where the role needs one.
/// Throws std::invalid_argument if one is taken.
void add_labels(std::vector<Label>& labels, Role role, std::size_t part, const std::vector<std::string>& wanted);

void add_labels(std::vector<Label>& labels, Role role, std::size_t part, const std::string& wanted);

std::size_t find_rule(const std::vector<Label>& labels, Family family, std::string_view name);

RuleSet rules_with(const std::vector<Label>& labels, Role role);

RuleSet all_pruners_but(const std::vector<Label>& labels, const std::vector<std::string>& names_kept);

/// The label of the rule at `part`, or the first of the group there.
inline std::size_t first_rule_of(const std::vector<Label>& labels, std::size_t part) {
    std::size_t rule = 0;
    while (rule < labels.size() && labels[rule].part < part) {
        ++rule;
    }
    return rule;
}

/// A bit for each part that has one of `rules`.
std::uint64_t parts_of(const std::vector<Label>& labels, const RuleSet& rules);

/// Empty for the natural order.
std::optional<std::size_t> find_ordering(const std::vector<Label>& labels, std::string_view name);

}  // namespace backtrack::detail
