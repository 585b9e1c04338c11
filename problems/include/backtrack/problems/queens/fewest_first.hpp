#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "backtrack/problems/queens/puzzle.hpp"
#include "backtrack/problems/queens/symmetries.hpp"

namespace backtrack::queens {

/// Fills the row or column that has the fewest free squares; of those that tie, the first row, or else the first
/// column. It keeps only the squares that the puzzle leaves open, so its cost depends on the empty rows and not on
/// the size of the board.
class FewestFirst {
public:
    static constexpr int max_empty_rows = 2000;

    /// The number of an open square; see `square`.
    using Move = std::uint32_t;

    /// A queen, and how many squares had been lost before her.
    struct Placed {
        Move queen;
        std::uint32_t lost_before;

        bool operator==(const Placed&) const = default;
    };

    struct State {
        std::vector<Placed> queens;
        std::vector<std::uint8_t> is_free;  ///< of each open square
        std::vector<std::int16_t> free;     ///< squares in each empty row, then column; more than any has, once filled
        std::vector<Move> lost;             ///< its first `lost_count` are the squares that are not free, oldest first
        std::uint32_t lost_count = 0;

        bool operator==(const State& other) const {
            return queens == other.queens && is_free == other.is_free && free == other.free;
        }
    };

    /// Throws std::invalid_argument if the puzzle has more than `max_empty_rows`.
    explicit FewestFirst(std::shared_ptr<const Puzzle> puzzle, Symmetries up_to = {});

    /// The solutions that `symmetry` maps to themselves. A move places a queen and her images. Throws
    /// std::invalid_argument if the puzzle lacks that symmetry.
    static FewestFirst fixed_by(std::shared_ptr<const Puzzle> puzzle, Symmetry symmetry);

    State root() const;

    bool is_solution(const State& s) const { return is_full(s) && (up_to_.size() == 1 || up_to_.is_least(columns(s))); }

    void for_each_move(const State& s, auto&& yield) const {
        for (const Move queen : tightest_line(s)) {
            if (s.is_free[queen] != 0) {
                yield(queen);
            }
        }
    }

    void apply(State& s, Move queen) const;
    void undo(State& s, Move queen) const;

    Square square(Move queen) const;

    /// Each row's column, or `Puzzle::none`.
    std::vector<int> columns(const State& s) const;

private:
    /// The lines of a square: its row, its column and its diagonals.
    using Lines = std::array<std::uint32_t, 4>;

    FewestFirst(std::shared_ptr<const Puzzle> puzzle, Symmetries up_to, Symmetry fixed);

    void find_open_squares(Symmetry fixed);
    void list_members();
    void link_images(Symmetry fixed);

    bool is_full(const State& s) const { return s.queens.size() == rows_.size(); }
    Move image(Move queen) const { return images_.empty() ? queen : images_[queen]; }
    std::span<const Move> members(std::uint32_t line) const;
    std::span<const Move> tightest_line(const State& s) const;

    void place(State& s, Move queen) const;
    void take_back(State& s) const;
    void recount(State& s, const Placed& last, int change) const;

    std::shared_ptr<const Puzzle> puzzle_;
    Symmetries up_to_;
    std::vector<int> rows_, columns_;    ///< that have no given queen
    std::vector<Lines> lines_;           ///< of each open square, row by row
    std::vector<Move> members_;          ///< line by line
    std::vector<std::uint32_t> starts_;  ///< of each line in `members_`, and the end of the last
    std::vector<Move> images_;           ///< empty unless solutions must be symmetric
};

}  // namespace backtrack::queens
