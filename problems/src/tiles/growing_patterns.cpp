#include "backtrack/problems/tiles/growing_patterns.hpp"

namespace backtrack::tiles {

std::shared_ptr<const PatternTables> PatternCache::tables(const Board& board, Goal goal, int group_size) {
    const std::scoped_lock lock(mutex_);
    auto& tables = tables_[{board.width, board.height(), goal, group_size}];
    if (!tables) {
        tables = std::make_shared<PatternTables>(board.width, board.height(), goal, group_size);
    }
    return tables;
}

}  // namespace backtrack::tiles
