// Solving a board of any size: a random opening by `Scatter`, a short search by `FewestFirst` for the rest, and again
// if that fails.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/problems/queens/fewest_first.hpp"
#include "backtrack/problems/queens/scatter.hpp"

namespace backtrack::queens {

/// With fewer open squares in a row than this, on average, a board has few solutions or none.
inline constexpr int ample_room = 10;

/// The rows that the first opening leaves to the search.
inline constexpr int first_rows_to_leave = 100;

/// Some solution of `search`, which is by `FewestFirst` of `puzzle`. Where solutions abound, restarts avoid the rare
/// branch that has none. Elsewhere they would only repeat a proof.
template <AnySearch S>
auto first_by_room(const S& search, const Puzzle& puzzle, std::uint64_t seed) {
    const Restarts restarts{
        .seed = seed, .first_budget = 2 * static_cast<std::uint64_t>(puzzle.empty_rows()) + 100, .growth = 1.25};
    return puzzle.room() < ample_room ? search.first() : search.first_by_restarts(restarts);
}

/// Whether the queens of `given` attack all of some row or column. No opening fills that, so it is among those that
/// `begun`, the same board after an opening, has free.
bool has_dead_line(const Puzzle& given, const Puzzle& begun);

/// Each row's column in some solution of `puzzle`, which must have no blocked squares, and on a torus at most one
/// queen. `configure(search)` gives each search its threads, limits and checkpoint; the time and node limits there
/// apply to all the searches together.
///
/// Each opening leaves twice as many rows as the last. Once that is all of them the search is exhaustive, which takes a
/// board with at most `FewestFirst::max_empty_rows`. On a larger one it throws std::runtime_error after 16 openings.
template <std::invocable<Search<FewestFirst>> Configure = std::identity>
Outcome<std::optional<std::vector<int>>> first_by_scatter(const std::shared_ptr<const Puzzle>& puzzle,
                                                          std::uint64_t seed = 0, const Configure& configure = {}) {
    using Columns = std::optional<std::vector<int>>;
    constexpr int openings = 16;
    constexpr std::uint64_t nodes_for_each_row = 200;
    SharedBudget budget;
    for (int index = 0; index < openings; ++index) {
        const int rows_to_leave = std::min(first_rows_to_leave << index, FewestFirst::max_empty_rows);
        const bool is_exhaustive = puzzle->empty_rows() <= rows_to_leave && !puzzle->is_torus();
        std::shared_ptr<const Puzzle> begun = puzzle;
        if (!is_exhaustive) {
            // The seed goes into the model, and a tree with no branch has no work for a second thread.
            const auto opening = configure(search(Scatter(puzzle, rows_to_leave, seed + index))).shuffle({}).threads(1);
            auto opened = budget.spend(budget.limit(opening).first());
            if (!opened.so_far()) {
                return budget.outcome(Columns{}, opened.status());
            }
            begun = std::make_shared<const Puzzle>(std::move(opened).so_far()->state.board);
            if (begun->empty_rows() > FewestFirst::max_empty_rows) {
                continue;
            }
        }
        const auto rest = configure(search(FewestFirst(begun)));
        const std::uint64_t nodes = is_exhaustive ? UINT64_MAX : nodes_for_each_row * (begun->empty_rows() + 1);
        const auto ended = budget.spend(first_by_room(budget.limit(rest, nodes), *begun, seed));
        if (ended.so_far()) {
            return budget.outcome(Columns(rest.problem().columns(ended.so_far()->state)), ended.status());
        }
        const bool only_this_opening_failed =
            ended.complete() || (ended.status() == Status::node_limit && !budget.is_out_of_nodes(rest));
        if (is_exhaustive || !only_this_opening_failed) {
            return budget.outcome(Columns{}, ended.status());
        }
        if (has_dead_line(*puzzle, *begun)) {
            return budget.outcome(Columns{}, Status::complete);
        }
    }
    throw std::runtime_error(
        std::to_string(openings) +
        " random openings led to no solution; there may be none, but that can be proved only with up to " +
        std::to_string(FewestFirst::max_empty_rows) + " empty rows");
}

}  // namespace backtrack::queens
