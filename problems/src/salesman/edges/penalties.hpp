#pragma once

// The search for penalties that make the shortest 1-tree long.

#include <vector>

#include "backtrack/give_up.hpp"
#include "one_tree.hpp"

namespace backtrack::salesman {

using Penalties = std::vector<OneTree::Weight>;

/// Subgradient ascent: raises the penalties of vertices with more than two edges, and lowers those of leaves, for up to
/// `rounds`. Each step keeps the share `momentum` of the one before. Leaves the best in `penalties`, and `tree` found
/// for them. False if there is no 1-tree whose bound is at most `limit`. Throws GaveUp.
bool ascend(OneTree& tree, Penalties& penalties, OneTree::Weight limit, int rounds, double momentum,
            const GivesUp& gives_up = {});

/// The same for a complete graph, where most of the rounds look only at short edges and at those of `tour`, a cycle of
/// its vertices. Returns the best penalties.
Penalties ascend_on_short_edges(const TourGraph& graph, const EdgeChoices& choices, const std::vector<int>& tour,
                                Penalties penalties, OneTree::Weight limit, const GivesUp& gives_up);

}  // namespace backtrack::salesman
