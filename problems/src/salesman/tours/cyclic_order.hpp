#pragma once

#include <utility>
#include <vector>

namespace backtrack::salesman {

/// A tour that can be changed in place, and changed back.
class CyclicOrder {
public:
    explicit CyclicOrder(std::vector<int> cities) : cities_(std::move(cities)), positions_(cities_.size()) {
        for (int position = 0; position < size(); ++position) {
            positions_[cities_[position]] = position;
        }
    }

    const std::vector<int>& cities() const { return cities_; }
    int size() const { return static_cast<int>(cities_.size()); }

    /// The city that comes `steps` after `city`, for `steps` from 0 to the size.
    int ahead(int city, int steps) const { return cities_[wrapped(positions_[city] + steps)]; }
    int next(int city) const { return ahead(city, 1); }
    int previous(int city) const { return ahead(city, size() - 1); }

    /// How many steps lead from one city on to the other.
    int steps(int from, int to) const { return wrapped(positions_[to] - positions_[from] + size()); }

    /// Reverses the stretch from `first` on to `last`.
    void reverse(int first, int last) {
        history_.emplace_back(positions_[first], steps(first, last) + 1);
        reverse_positions(history_.back().first, history_.back().second);
    }

    /// Makes the changes so far final.
    void commit() { history_.clear(); }

    /// Undoes the changes since the last `commit`.
    void roll_back() {
        for (; !history_.empty(); history_.pop_back()) {
            reverse_positions(history_.back().first, history_.back().second);
        }
    }

private:
    int wrapped(int position) const { return position >= size() ? position - size() : position; }

    void reverse_positions(int start, int count) {
        for (int low = start, high = start + count - 1; low < high; ++low, --high) {
            std::swap(cities_[wrapped(low)], cities_[wrapped(high)]);
            positions_[cities_[wrapped(low)]] = wrapped(low);
            positions_[cities_[wrapped(high)]] = wrapped(high);
        }
    }

    std::vector<int> cities_;
    std::vector<int> positions_;
    std::vector<std::pair<int, int>> history_;  ///< the start and the length of each reversal
};

}  // namespace backtrack::salesman
