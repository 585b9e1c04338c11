#pragma once

#include <cstdint>
#include <memory>
#include <ranges>
#include <vector>

#include "backtrack/problems/queens/puzzle.hpp"

namespace backtrack::queens {

/// The opening for a large board. The free columns are shuffled and offered in a ring, and each empty row takes the
/// first that is open to it. A solution is a board with only its last rows to fill, and any that turned down too many
/// offers. `FewestFirst` can search for its completion, which need not exist.
///
/// A move fills a band of rows and has no sibling, so ten million queens need a stack of a few thousand levels.
///
/// A torus leaves a random opening no way to finish. There the columns come a knight's move apart, in step with the
/// first given queen, and all rows are filled.
class Scatter {
public:
    static constexpr int band_rows = 4096;

    struct State {
        Puzzle board;
        std::vector<int> columns;  ///< that were free at the root; first those that have been taken since
        std::vector<int> offers;   ///< for each row that was visited, the place in `columns` of its last offer

        bool operator==(const State&) const = default;
    };

    /// Leaves the last `rows_to_leave` empty rows of a flat board.
    Scatter(std::shared_ptr<const Puzzle> puzzle, int rows_to_leave, std::uint64_t seed);

    State root() const;

    bool is_solution(const State& s) const { return s.offers.size() == rows_.size(); }

    /// The number of the next band.
    auto moves(const State& s) const {
        const int band = static_cast<int>(s.offers.size()) / band_rows;
        return std::views::iota(band, is_solution(s) || puzzle_->is_impossible_torus() ? band : band + 1);
    }

    void apply(State& s, int band) const;
    void undo(State& s, int band) const;

private:
    std::vector<int> shuffled_columns() const;
    std::vector<int> knights_columns() const;

    std::shared_ptr<const Puzzle> puzzle_;
    std::vector<int> rows_;  ///< to fill
    std::uint64_t seed_;
};

}  // namespace backtrack::queens
