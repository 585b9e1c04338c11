#include "backtrack/problems/queens/scatter.hpp"

#include <algorithm>
#include <random>
#include <utility>

namespace backtrack::queens {

namespace {

/// A row that turns down this many columns stays empty.
constexpr int most_offers = 1000;

/// The place in `columns` of the first that has no queen.
int first_unused(const Scatter::State& s) { return static_cast<int>(s.columns.size()) - s.board.empty_rows(); }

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
    while (s.offers.size() < end) {
        const int row = rows_[s.offers.size()];
        const int unused = first_unused(s);
        int offer = s.offers.empty() ? -1 : s.offers.back();
        for (int left = most_offers; left != 0; --left) {
            offer = offer + 1 == std::ssize(s.columns) ? unused : offer + 1;
            if (s.board.is_open({row, s.columns[offer]})) {
                s.board.place({row, s.columns[offer]});
                std::swap(s.columns[unused], s.columns[offer]);
                break;
            }
        }
        s.offers.push_back(offer);
    }
}

void Scatter::undo(State& s, int band) const {
    for (; s.offers.size() > static_cast<std::size_t>(band) * band_rows; s.offers.pop_back()) {
        if (const int row = rows_[s.offers.size() - 1]; s.board.columns()[row] != Puzzle::none) {
            s.board.remove(row);
            std::swap(s.columns[first_unused(s)], s.columns[s.offers.back()]);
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
