#include "backtrack/problems/queens/fewest_first.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <unordered_map>
#include <utility>

namespace backtrack::queens {

namespace {

/// Added to the free squares of a line that has its queen.
constexpr std::int16_t filled = 1 << 14;

bool attacks_an_image(const Puzzle& puzzle, Square square, Symmetry symmetry) {
    for (Square image = symmetry(square, puzzle.size()); image != square; image = symmetry(image, puzzle.size())) {
        if (puzzle.in_line(square, image)) {
            return true;
        }
    }
    return false;
}

}  // namespace

FewestFirst::FewestFirst(std::shared_ptr<const Puzzle> puzzle, Symmetries up_to)
    : FewestFirst(std::move(puzzle), std::move(up_to), Symmetry{}) {}

FewestFirst FewestFirst::fixed_by(std::shared_ptr<const Puzzle> puzzle, Symmetry symmetry) {
    if (!has_symmetry(*puzzle, symmetry)) {
        throw std::invalid_argument("the board lacks that symmetry");
    }
    return {std::move(puzzle), {}, symmetry};
}

FewestFirst::FewestFirst(std::shared_ptr<const Puzzle> puzzle, Symmetries up_to, Symmetry fixed)
    : puzzle_(std::move(puzzle)), up_to_(std::move(up_to)) {
    if (puzzle_->empty_rows() > max_empty_rows) {
        throw std::invalid_argument("fewest-first takes up to " + std::to_string(max_empty_rows) + " empty rows");
    }
    rows_ = puzzle_->free_rows();
    columns_ = puzzle_->free_columns();
    find_open_squares(fixed);
    list_members();
    if (fixed != Symmetry{}) {
        link_images(fixed);
    }
}

void FewestFirst::find_open_squares(Symmetry fixed) {
    const auto side = static_cast<std::uint32_t>(rows_.size());
    std::unordered_map<int, std::uint32_t> diagonals;
    const auto line_of = [&](int diagonal) {
        return diagonals.try_emplace(diagonal, 2 * side + static_cast<std::uint32_t>(diagonals.size())).first->second;
    };
    for (std::uint32_t row = 0; row < side && !puzzle_->is_impossible_torus(); ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const Square square{rows_[row], columns_[column]};
            if (puzzle_->is_open(square) && !attacks_an_image(*puzzle_, square, fixed)) {
                lines_.push_back(
                    {row, side + column, line_of(puzzle_->diagonal(square)), line_of(~puzzle_->antidiagonal(square))});
            }
        }
    }
    starts_.resize(2 * rows_.size() + diagonals.size() + 1);
}

void FewestFirst::list_members() {
    for (const Lines& lines : lines_) {
        for (const std::uint32_t line : lines) {
            ++starts_[line + 1];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    members_.resize(starts_.back());
    std::vector<std::uint32_t> next = starts_;
    for (Move square = 0; square < lines_.size(); ++square) {
        for (const std::uint32_t line : lines_[square]) {
            members_[next[line]++] = square;
        }
    }
}

void FewestFirst::link_images(Symmetry fixed) {
    const auto column_of = [&](Move member) { return square(member).column; };
    for (Move queen = 0; queen < lines_.size(); ++queen) {
        const Square image = fixed(square(queen), puzzle_->size());
        const auto row = static_cast<std::uint32_t>(std::ranges::lower_bound(rows_, image.row) - rows_.begin());
        images_.push_back(*std::ranges::lower_bound(members(row), image.column, {}, column_of));
    }
}

FewestFirst::State FewestFirst::root() const {
    State s{{}, std::vector<std::uint8_t>(lines_.size(), 1), {}, std::vector<Move>(lines_.size() + 1)};
    for (std::uint32_t line = 0; line < 2 * rows_.size(); ++line) {
        s.free.push_back(static_cast<std::int16_t>(members(line).size()));
    }
    return s;
}

void FewestFirst::apply(State& s, Move queen) const {
    Move each = queen;
    do {
        place(s, each);
        each = image(each);
    } while (each != queen);
}

void FewestFirst::undo(State& s, Move queen) const {
    Move each = queen;
    do {
        each = s.queens.back().queen;
        take_back(s);
    } while (each != queen);
}

// No branch depends on whether a square was free, since it could not be predicted.
void FewestFirst::place(State& s, Move queen) const {
    std::uint8_t* const is_free = s.is_free.data();
    Move* const lost = s.lost.data();
    std::uint32_t count = s.lost_count;
    s.queens.push_back({queen, count});
    for (const std::uint32_t line : lines_[queen]) {
        for (const Move square : members(line)) {
            lost[count] = square;
            count += std::exchange(is_free[square], 0);
        }
    }
    s.lost_count = count;
    recount(s, s.queens.back(), -1);
}

void FewestFirst::take_back(State& s) const {
    recount(s, s.queens.back(), 1);
    s.lost_count = s.queens.back().lost_before;
    s.queens.pop_back();
}

/// Takes the squares that the last queen attacks off their lines, or with a `change` of 1 gives them back.
inline void FewestFirst::recount(State& s, const Placed& last, int change) const {
    std::uint8_t* const is_free = s.is_free.data();
    const Lines* const lines = lines_.data();
    const auto add = [free = s.free.data()](const Lines& of_square, int squares) {
        for (const std::uint32_t line : {of_square[0], of_square[1]}) {
            free[line] = static_cast<std::int16_t>(free[line] + squares);
        }
    };
    add(lines[last.queen], -change * filled);
    for (const Move square : std::span(s.lost).first(s.lost_count).subspan(last.lost_before)) {
        add(lines[square], change);
        is_free[square] = change > 0 ? 1 : 0;
    }
}

Square FewestFirst::square(Move queen) const {
    return {rows_[lines_[queen][0]], columns_[lines_[queen][1] - rows_.size()]};
}

std::vector<int> FewestFirst::columns(const State& s) const {
    std::vector<int> found = puzzle_->columns();
    for (const Placed& placed : s.queens) {
        const auto [row, column] = square(placed.queen);
        found[row] = column;
    }
    return found;
}

std::span<const FewestFirst::Move> FewestFirst::members(std::uint32_t line) const {
    return {members_.data() + starts_[line], members_.data() + starts_[line + 1]};
}

std::span<const FewestFirst::Move> FewestFirst::tightest_line(const State& s) const {
    std::int16_t fewest = filled;
    for (const std::int16_t squares : s.free) {
        fewest = std::min(fewest, squares);
    }
    if (fewest == 0 || fewest == filled) {
        return {};
    }
    return members(static_cast<std::uint32_t>(std::ranges::find(s.free, fewest) - s.free.begin()));
}

}  // namespace backtrack::queens
