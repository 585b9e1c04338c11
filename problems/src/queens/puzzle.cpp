#include "backtrack/problems/queens/puzzle.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>

namespace backtrack::queens {

std::string to_string(Square square) {
    return std::to_string(std::int64_t{square.row} + 1) + "," + std::to_string(std::int64_t{square.column} + 1);
}

Puzzle::Puzzle(int size, Surface surface) : size_(size), surface_(surface), empty_rows_(size) {
    if (size < 0 || size > max_size) {
        throw std::invalid_argument("a board has 0 to " + std::to_string(max_size) + " rows");
    }
    const auto lines = static_cast<std::size_t>(size);
    columns_.assign(lines, none);
    taken_columns_.resize(lines);
    diagonals_.resize(2 * lines);
    antidiagonals_.resize(2 * lines);
}

void Puzzle::place(Square square) {
    require_on_board(square);
    if (is_open(square)) {
        columns_[square.row] = square.column;
        mark_lines(square, true);
        --empty_rows_;
        return;
    }
    if (is_blocked(square)) {
        throw std::invalid_argument("the square " + to_string(square) + " is blocked");
    }
    for (int row = 0; row < size_; ++row) {
        const Square other{row, columns_[row]};
        if (other.column != none && other != square && in_line(other, square)) {
            const char* line = row == square.row ? "row" : other.column == square.column ? "column" : "diagonal";
            throw std::invalid_argument("the queens at " + to_string(other) + " and " + to_string(square) +
                                        " attack each other along a " + line + (is_torus() ? " of the torus" : ""));
        }
    }
}

void Puzzle::block(Square square) {
    require_on_board(square);
    if (size_ > max_size_with_blocks) {
        throw std::invalid_argument("a board with blocked squares has at most " + std::to_string(max_size_with_blocks) +
                                    " rows");
    }
    if (columns_[square.row] == square.column) {
        throw std::invalid_argument("the square " + to_string(square) + " has a queen");
    }
    blocked_.resize(index({size_, 0}));
    blocked_[index(square)] = true;
}

void Puzzle::remove(int row) {
    mark_lines({row, columns_[row]}, false);
    columns_[row] = none;
    ++empty_rows_;
}

std::vector<int> Puzzle::free_rows() const {
    std::vector<int> rows;
    rows.reserve(empty_rows_);
    for (int row = 0; row < size_; ++row) {
        if (columns_[row] == none) {
            rows.push_back(row);
        }
    }
    return rows;
}

std::vector<int> Puzzle::free_columns() const {
    std::vector<int> columns;
    columns.reserve(empty_rows_);
    for (int column = 0; column < size_; ++column) {
        if (!taken_columns_[column]) {
            columns.push_back(column);
        }
    }
    return columns;
}

bool Puzzle::in_line(Square one, Square other) const {
    return one.row == other.row || one.column == other.column || diagonal(one) == diagonal(other) ||
           antidiagonal(one) == antidiagonal(other);
}

int Puzzle::room() const {
    if (empty_rows_ == 0 || is_impossible_torus()) {
        return 0;
    }
    const std::vector<int> columns = free_columns();
    std::vector<int> in_column(columns.size());
    std::int64_t open = 0;
    for (const int row : free_rows()) {
        const std::int64_t before = open;
        for (std::size_t place = 0; place < columns.size(); ++place) {
            if (is_open({row, columns[place]})) {
                ++open;
                ++in_column[place];
            }
        }
        if (open == before) {
            return 0;
        }
    }
    return std::ranges::min(in_column) == 0 ? 0 : static_cast<int>(open / empty_rows_);
}

void Puzzle::require_on_board(Square square) const {
    if (square.row < 0 || square.row >= size_ || square.column < 0 || square.column >= size_) {
        throw std::invalid_argument("the square " + to_string(square) + " is off the board, which has " +
                                    std::to_string(size_) + " rows and columns, counted from 1");
    }
}

void Puzzle::mark_lines(Square square, bool taken) {
    taken_columns_[square.column] = taken;
    diagonals_[diagonal(square)] = taken;
    antidiagonals_[antidiagonal(square)] = taken;
}

}  // namespace backtrack::queens
