#include "backtrack/problems/queens/scatter.hpp"

#include <algorithm>
#include <random>
#include <utility>

namespace backtrack::queens {

namespace {

/// A row that turns down this many columns stays empty.
constexpr int passed_over = 255;

/// The place in `columns` of the first that has no queen.
std::size_t first_unused(const Scatter::State& s) { return s.columns.size() - s.board.empty_rows(); }

}  // namespace

Scatter::Scatter(std::shared_ptr<const Puzzle> puzzle, int rows_to_leave, std::uint64_t seed)
    : puzzle_(std::move(puzzle)), rows_(puzzle_->free_rows()), seed_(seed) {
    if (!puzzle_->is_torus()) {
        rows_.resize(rows_.size() - std::clamp(rows_to_leave, 0, puzzle_->empty_rows()));
    }
}

Scatter::State Scatter::root() const {
    const bool by_knight = puzzle_->is_torus() && puzzle_->empty_rows() != 0;
    return {*puzzle_, by_knight ? knights_columns() : shuffled_columns(), {}};
}

void Scatter::apply(State& s, int band) const {
    const std::size_t end = std::min(rows_.size(), static_cast<std::size_t>(band + 1) * band_rows);
    while (s.picks.size() < end) {
        const int row = rows_[s.picks.size()];
        int* const unused = &s.columns[first_unused(s)];
        const int tries = std::min(passed_over, s.board.empty_rows());
        int pick = 0;
        while (pick < tries && !s.board.is_open({row, unused[pick]})) {
            ++pick;
        }
        if (pick < tries) {
            s.board.place({row, unused[pick]});
            std::swap(unused[0], unused[pick]);
        }
        s.picks.push_back(static_cast<std::uint8_t>(pick < tries ? pick : passed_over));
    }
}

void Scatter::undo(State& s, int band) const {
    while (s.picks.size() > static_cast<std::size_t>(band) * band_rows) {
        const int pick = s.picks.back();
        s.picks.pop_back();
        if (pick != passed_over) {
            s.board.remove(rows_[s.picks.size()]);
            std::swap(s.columns[first_unused(s)], s.columns[first_unused(s) + pick]);
        }
    }
}

// The standard fixes what this generator gives, but not what std::shuffle makes of it.
std::vector<int> Scatter::shuffled_columns() const {
    std::vector<int> columns = puzzle_->free_columns();
    std::mt19937_64 random(seed_);
    for (std::size_t size = columns.size(); size > 1; --size) {
        std::swap(columns[size - 1], columns[(random() >> 32) * size >> 32]);
    }
    return columns;
}

std::vector<int> Scatter::knights_columns() const {
    const std::vector<int>& given = puzzle_->columns();
    const std::int64_t size = puzzle_->size();
    const auto first = std::ranges::find_if(given, [](int column) { return column != Puzzle::none; });
    const std::int64_t shift =
        first == given.end() ? static_cast<std::int64_t>(seed_ % size) : *first + 2 * (given.end() - first);
    std::vector<int> columns = rows_;
    for (int& line : columns) {
        line = static_cast<int>((shift + 2 * std::int64_t{line}) % size);
    }
    return columns;
}

}  // namespace backtrack::queens
