#include "grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include "backtrack/input_error.hpp"
#include "backtrack/problems/text/fields.hpp"

namespace backtrack::queens {

namespace {

constexpr std::size_t max_side = Puzzle::max_size_with_blocks;
constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view cell_separators = ",;\t";

/// The first character of valid UTF-8.
std::string_view first_character(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size() && (text[length] & 0xc0) == 0x80) {
        ++length;
    }
    return text.substr(0, length);
}

bool is_among(std::string_view character, std::string_view set) { return set.find(character) != nowhere; }

/// `Q`, `.` or `X`, or else 0.
char square_of(std::string_view character) {
    if (is_among(character, ".0_-·…")) {
        return '.';
    }
    return is_among(character, "Xx") ? 'X' : is_among(character, "Qq1♛♕") ? 'Q' : '\0';
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

bool Grid::add(std::string_view line, std::size_t number) {
    line_ = number;
    if (line.find_first_not_of(" \t,;\"") == nowhere) {
        return add_gap(line);
    }
    if (marks_free_squares_ || brackets_ != 0 || !add_cells(line)) {
        const bool was_marked = marks_free_squares_;
        const std::size_t before = rows_.size();
        add_drawing(line);
        // Where free squares have a mark, a spreadsheet's empty rows were not part of the board.
        if (!was_marked && marks_free_squares_ && are_empty(before)) {
            rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(before));
        }
    }
    return true;
}

bool Grid::add_gap(std::string_view line) {
    if (brackets_ > 0) {
        return true;
    }
    if (!rows_.empty() && rows_.size() >= rows_.front().squares.size()) {
        return false;
    }
    if (!marks_free_squares_ && add_cells(line)) {
        return true;
    }
    double_spaced_ = double_spaced_ || rows_.size() == 1;
    return double_spaced_;
}

/// A spreadsheet's row, whose free squares are empty cells. False if `line` is none.
bool Grid::add_cells(std::string_view line) {
    const std::size_t separator = line.find_first_of(cell_separators);
    if (separator == nowhere || line.size() > 16 * max_side) {
        return false;
    }
    text::FieldSplitter splitter(line[separator]);
    const auto fits = [](std::string_view cell) {
        return cell.empty() || (cell.size() == 1 && is_among(cell, "QqXx1"));
    };
    if (splitter.split(line) != text::FieldSplitter::Result::complete ||
        !std::ranges::all_of(splitter.fields(), fits)) {
        return false;
    }
    // The splitter takes a line of tabs for a blank one.
    std::vector<std::string_view> cells = splitter.fields();
    cells.resize(std::ranges::count(line, line[separator]) + 1);
    for (const std::string_view cell : cells) {
        add_square(cell.empty() ? '.' : square_of(cell));
    }
    end_row();
    return true;
}

void Grid::add_drawing(std::string_view line) {
    std::size_t quoted_from = nowhere;
    for (std::string_view rest = line; !rest.empty();) {
        const std::string_view character = first_character(rest);
        rest.remove_prefix(character.size());
        if (const char square = square_of(character)) {
            marks_free_squares_ = marks_free_squares_ || square == '.';
            // A word processor makes one character of three dots.
            for (int left = character == "…" ? 3 : 1; left != 0; --left) {
                add_square(square);
            }
        } else if (is_among(character, "\"'“”‘’")) {
            // A string of several squares is a row.
            if (quoted_from != nowhere && row_.size() > quoted_from + 1) {
                end_row();
            }
            quoted_from = quoted_from == nowhere ? row_.size() : nowhere;
        } else if (character == "[") {
            ++brackets_;
        } else if (character == "]") {
            brackets_ = std::max(brackets_ - 1, 0);
            end_row();
        } else if (!is_among(character, " \t,;|")) {
            throw InputError(line_,
                             fmt::format("{} is not a square: write Q for a queen, . for a free square and X for "
                                         "a blocked one, and # before a comment",
                                         text::excerpt(character)));
        }
    }
    // A list of lists may have a line for each square.
    if (brackets_ < 2) {
        end_row();
    }
}

void Grid::add_square(char square) {
    if (row_.size() == max_side || rows_.size() == max_side) {
        throw InputError(line_, fmt::format("a grid has at most {} rows and columns; give a larger board as a line of "
                                            "columns",
                                            max_side));
    }
    row_ += square;
}

void Grid::end_row() {
    if (!row_.empty()) {
        rows_.push_back({std::exchange(row_, {}), line_});
    }
}

bool Grid::are_empty(std::size_t first_rows) const {
    return std::ranges::all_of(std::span(rows_).first(first_rows),
                               [](const Row& row) { return row.squares.find_first_not_of('.') == nowhere; });
}

void Grid::require_square() const {
    // The odd row out may be the first.
    const auto as_wide_as = [&](std::size_t width) {
        return std::ranges::count(rows_, width, [](const Row& row) { return row.squares.size(); });
    };
    const std::size_t first = rows_.front().squares.size();
    const std::size_t width = as_wide_as(rows_.size()) >= as_wide_as(first) ? rows_.size() : first;
    for (const Row& row : rows_) {
        if (row.squares.size() != width) {
            throw InputError(row.line, fmt::format("this row has {}, but others have {}",
                                                   counted(row.squares.size(), "square"), width));
        }
    }
    if (width != rows_.size()) {
        throw InputError(
            rows_[std::min(width, rows_.size() - 1)].line,
            fmt::format("the board has {} of {}, and must be square{}", counted(rows_.size(), "row"),
                        counted(width, "square"), rows_.size() > width ? "; put an empty line between boards" : ""));
    }
}

std::optional<Puzzle> Grid::puzzle(Surface surface) {
    end_row();
    if (rows_.empty() ||
        (!marks_free_squares_ && are_empty(rows_.size()) && rows_.size() != rows_.front().squares.size())) {
        return std::nullopt;
    }
    require_square();
    Puzzle puzzle(static_cast<int>(rows_.size()), surface);
    for (int row = 0; row < puzzle.size(); ++row) {
        for (int column = 0; column < puzzle.size(); ++column) {
            const char square = rows_[row].squares[column];
            try {
                if (square == 'Q') {
                    puzzle.place({row, column});
                } else if (square == 'X') {
                    puzzle.block({row, column});
                }
            } catch (const std::invalid_argument& fault) {
                throw InputError(rows_[row].line, fault.what());
            }
        }
    }
    return puzzle;
}

}  // namespace backtrack::queens
