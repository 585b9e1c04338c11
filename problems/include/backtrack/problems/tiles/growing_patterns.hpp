#pragma once

// Each tile more in a group makes pattern tables 16 times slower to build, and an easy board should not wait for that.
// So a search begins with small groups, and begins again with larger ones when it has spent a budget of nodes. It does
// so even if the larger tables are built already, so that its rounds depend only on the board. Checkpoints rely on
// that, and on the numbers here.

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <tuple>

#include "backtrack/problems/tiles/patterns.hpp"

namespace backtrack::tiles {

/// Builds the tables for each shape, goal and size of group once, for all boards and threads.
class PatternCache {
public:
    std::shared_ptr<const PatternTables> tables(const Board& board, Goal goal, int group_size);

private:
    std::mutex mutex_;
    std::map<std::tuple<int, int, Goal, int>, std::shared_ptr<const PatternTables>> tables_;
};

inline constexpr int first_group_size = 3;

inline int last_group_size(const Board& board) {
    return std::clamp(board.cells() / 2, first_group_size, PatternTables::max_group_size);
}

/// About as long as the tables of the next size take to build.
constexpr std::uint64_t nodes_before_larger_groups(int group_size) {
    return group_size == first_group_size ? 20'000 : 200'000;
}

/// A shortest solution, with groups that grow up to `largest_group`. `configure` is given each search, and gives it
/// back with its limits and threads.
template <std::invocable<decltype(patterns(Board(), nullptr))> Configure = std::identity>
auto shortest_by_patterns(const Board& board, Goal goal, PatternCache& cache, int largest_group,
                          const Configure& configure = {}) {
    SharedBudget budget;
    std::uint64_t bound = 0;
    for (int size = first_group_size;; ++size) {
        const auto search = configure(patterns(board, cache.tables(board, goal, size)));
        const bool is_last = size >= largest_group;
        const auto outcome = budget.spend(
            (is_last ? budget.limit(search) : budget.limit(search, nodes_before_larger_groups(size))).shortest());
        auto best = outcome.so_far();
        best.bound = bound = std::max(bound, best.bound.value_or(0));
        if (outcome.status() != Status::node_limit || budget.is_out_of_nodes(search)) {
            return budget.outcome(std::move(best), outcome.status());
        }
    }
}

}  // namespace backtrack::tiles
