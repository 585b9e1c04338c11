#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace backtrack::queens {

/// Both count from 0.
struct Square {
    int row;
    int column;

    bool operator==(const Square&) const = default;
};

/// "2,4" for {1, 3}.
std::string to_string(Square square);

/// On a torus, a diagonal that leaves the board comes back on the other side.
enum class Surface { flat, torus };

/// A board to complete, with its given queens and its blocked squares. No given queen attacks another. A blocked
/// square takes no queen, and stops no attack.
class Puzzle {
public:
    static constexpr int max_size = 10'000'000;
    static constexpr int max_size_with_blocks = 2000;

    /// The column of a row that has no queen.
    static constexpr int none = -1;

    /// An empty board. This and the next two throw std::invalid_argument with the cause, and then change nothing.
    explicit Puzzle(int size, Surface surface = Surface::flat);

    /// Gives a queen. A square that has one keeps her.
    void place(Square square);
    void block(Square square);

    /// Takes away the queen of a row that has one.
    void remove(int row);

    int size() const { return size_; }
    bool is_torus() const { return surface_ == Surface::torus; }
    int empty_rows() const { return empty_rows_; }
    bool has_blocks() const { return !blocked_.empty(); }

    /// Whether it is flat, with no queen and no blocked square.
    bool is_plain() const { return empty_rows_ == size_ && !has_blocks() && !is_torus(); }

    /// Each row's given queen, or `none`.
    const std::vector<int>& columns() const { return columns_; }

    /// The rows and the columns with no queen, rising.
    std::vector<int> free_rows() const;
    std::vector<int> free_columns() const;

    bool is_blocked(Square square) const { return has_blocks() && blocked_[index(square)]; }

    /// Whether a square is neither blocked nor on a line of a given queen.
    bool is_open(Square square) const {
        return !diagonals_[diagonal(square)] && !antidiagonals_[antidiagonal(square)] && columns_[square.row] == none &&
               !taken_columns_[square.column] && !is_blocked(square);
    }

    /// Whether two squares share a line.
    bool in_line(Square one, Square other) const;

    /// The two diagonals of a square, each from 0 to below twice the size.
    int diagonal(Square square) const { return wrapped(square.row + square.column); }
    int antidiagonal(Square square) const { return wrapped(square.row - square.column + size_ - 1); }

    /// Whether it is a torus whose size is a multiple of 2 or 3. That has no solution (Pólya, 1918), as the sums of
    /// the diagonals and of their squares show.
    bool is_impossible_torus() const { return is_torus() && size_ != 0 && (size_ % 2 == 0 || size_ % 3 == 0); }

    /// The mean number of open squares in an empty row, rounded down; 0 if a row or a column can take no queen, and
    /// for an impossible torus. Its time is the square of `empty_rows()`.
    int room() const;

    bool operator==(const Puzzle&) const = default;

private:
    std::size_t index(Square square) const { return static_cast<std::size_t>(square.row) * size_ + square.column; }
    int wrapped(int line) const { return is_torus() && line >= size_ ? line - size_ : line; }
    void require_on_board(Square square) const;
    void mark_lines(Square square, bool taken);

    int size_;
    Surface surface_;
    int empty_rows_;
    std::vector<int> columns_;
    std::vector<bool> taken_columns_, diagonals_, antidiagonals_;
    std::vector<bool> blocked_;  ///< empty if no square is
};

}  // namespace backtrack::queens
