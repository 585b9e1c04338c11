#pragma once

// The part of a tree's page that plays the search step by step.

#include <string>
#include <string_view>

#include "backtrack/analysis/tree.hpp"

namespace backtrack::analysis::detail {

/// For the attribute `data-steps` of a tree's section.
std::string steps_as_json(const Tree& tree);

/// The buttons, which a page has once.
std::string_view player_controls();

/// Where a section shows its present step.
std::string_view player_view();

std::string_view player_style();
std::string_view player_script();

}  // namespace backtrack::analysis::detail
