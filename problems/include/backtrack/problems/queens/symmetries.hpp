#pragma once

#include <span>
#include <vector>

#include "backtrack/problems/queens/puzzle.hpp"

namespace backtrack::queens {

/// One of the 8 rotations and reflections of a square board: the flips that are set, in this order.
struct Symmetry {
    bool transposes = false;
    bool flips_rows = false;
    bool flips_columns = false;

    Square operator()(Square square, int size) const {
        const Square turned = transposes ? Square{square.column, square.row} : square;
        return {flips_rows ? size - 1 - turned.row : turned.row,
                flips_columns ? size - 1 - turned.column : turned.column};
    }

    bool operator==(const Symmetry&) const = default;
};

inline constexpr Symmetry mirror{false, false, true};
inline constexpr Symmetry half_turn{false, true, true};
inline constexpr Symmetry quarter_turn{true, false, true};

/// Whether `symmetry` maps given queens to given queens, and blocked squares to blocked squares.
bool has_symmetry(const Puzzle& puzzle, Symmetry symmetry);

/// A group of symmetries. A model that is given one finds only the least solution of each class.
class Symmetries {
public:
    /// The identity alone, so each solution is a class of its own.
    Symmetries() = default;

    /// All that `puzzle` has. A board of one square or none has only the identity.
    explicit Symmetries(const Puzzle& puzzle);

    /// The identity counts.
    int size() const { return static_cast<int>(others_.size()) + 1; }

    bool contains(Symmetry symmetry) const;

    /// Whether no image of a solution, given as each row's column, comes before it in lexicographic order.
    bool is_least(std::span<const int> columns) const;

private:
    std::vector<Symmetry> others_;
};

}  // namespace backtrack::queens
