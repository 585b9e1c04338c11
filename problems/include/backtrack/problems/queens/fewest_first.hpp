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

    struct State {
        std::vector<Move> queens;
        std::vector<std::uint8_t> attacks;  ///< on each open square
        std::vector<std::int16_t> free;     ///< squares in each empty row, then column; more than any has, once filled

        bool operator==(const State&) const = default;
    };

    /// Throws std::invalid_argument if the puzzle has more than `max_empty_rows`.
    explicit FewestFirst(std::shared_ptr<const Puzzle> puzzle, Symmetries up_to = {});

    /// The solutions that `symmetry` maps to themselves. A move places a queen and her images. Throws
    /// std::invalid_argument if the puzzle lacks that symmetry.
    static FewestFirst fixed_by(std::shared_ptr<const Puzzle> puzzle, Symmetry symmetry);

    State root() const;

    bool is_solution(const State& s) const { return is_full(s) && (up_to_.size() == 1 || up_to_.is_least(columns(s))); }

    void for_each_move(const State& s, auto&& yield) const {
        for (const Member& member : tightest_line(s)) {
            if (s.attacks[member.square] == 0) {
                yield(member.square);
            }
        }
    }

    void apply(State& s, Move queen) const;
    void undo(State& s, Move queen) const;

    Square square(Move queen) const;

    /// Each row's column, or `Puzzle::none`.
    std::vector<int> columns(const State& s) const;

private:
    /// A square as one of a line, with its row's and its column's place in `State::free`.
    struct Member {
        Move square;
        std::uint16_t row, column;
    };

    /// The lines of a square: its row, its column and its diagonals.
    using Lines = std::array<std::uint32_t, 4>;

    FewestFirst(std::shared_ptr<const Puzzle> puzzle, Symmetries up_to, Symmetry fixed);

    void find_open_squares(Symmetry fixed);
    void list_members();
    void link_images(Symmetry fixed);

    bool is_full(const State& s) const { return s.queens.size() == rows_.size(); }
    Move image(Move queen) const { return images_.empty() ? queen : images_[queen]; }
    std::span<const Member> members(std::uint32_t line) const;
    std::span<const Member> tightest_line(const State& s) const;

    template <int Change>
    void attack_from(State& s, Move queen) const;

    std::shared_ptr<const Puzzle> puzzle_;
    Symmetries up_to_;
    std::vector<int> rows_, columns_;    ///< that have no given queen
    std::vector<Lines> lines_;           ///< of each open square, row by row
    std::vector<Member> members_;        ///< line by line
    std::vector<std::uint32_t> starts_;  ///< of each line in `members_`, and the end of the last
    std::vector<Move> images_;           ///< empty unless solutions must be symmetric
};

}  // namespace backtrack::queens
