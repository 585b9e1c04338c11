#pragma once

// Which variable a search that learns branches on: the one that has been in the most conflicts lately.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "cp/store/store.hpp"

namespace backtrack::cp::detail {

/// A binary heap by activity. A variable that is fixed leaves it only when it comes to the top.
class VariableOrder {
public:
    /// Those with a higher `activities` come first.
    explicit VariableOrder(std::vector<double> activities)
        : activities_(std::move(activities)), places_(activities_.size(), absent) {
        heap_.reserve(activities_.size());
        for (Index x = 0; x < activities_.size(); ++x) {
            put_back(x);
        }
    }

    /// Relative to what one conflict adds now.
    double activity(Index x) const { return activities_[x] / increment_; }

    void bump(Index x, double share = 1) {
        activities_[x] += share * increment_;
        if (places_[x] != absent) {
            move_up(places_[x], x);
        }
    }

    /// Makes all earlier bumps count for only `share` of a later one.
    void fade(double share) {
        constexpr double largest = 1e100;
        increment_ /= share;
        if (increment_ > largest) {
            std::ranges::for_each(activities_, [](double& each) { each /= largest; });
            increment_ /= largest;
        }
    }

    /// For a variable that is no longer fixed.
    void put_back(Index x) {
        if (places_[x] == absent) {
            heap_.push_back(x);
            move_up(static_cast<std::uint32_t>(heap_.size() - 1), x);
        }
    }

    /// 0 if all are fixed. Each that leaves the heap adds to `ticks`.
    Index most_active(const Store& store, std::uint64_t& ticks) {
        constexpr std::uint64_t ticks_to_leave = 6;
        while (!heap_.empty() && store[heap_[0]].is_fixed()) {
            places_[heap_[0]] = absent;
            const Index last = heap_.back();
            heap_.pop_back();
            if (!heap_.empty()) {
                move_down(last);
            }
            ticks += ticks_to_leave;
        }
        return heap_.empty() ? 0 : heap_[0];
    }

private:
    static constexpr std::uint32_t absent = ~std::uint32_t{0};

    void put(std::uint32_t place, Index x) { places_[heap_[place] = x] = place; }

    void move_up(std::uint32_t place, Index x) {
        for (; place != 0 && activities_[heap_[(place - 1) / 2]] < activities_[x]; place = (place - 1) / 2) {
            put(place, heap_[(place - 1) / 2]);
        }
        put(place, x);
    }

    void move_down(Index x) {
        std::uint32_t place = 0;
        for (std::uint32_t child = 1; child < heap_.size(); child = 2 * place + 1) {
            child += child + 1 < heap_.size() && activities_[heap_[child + 1]] > activities_[heap_[child]] ? 1 : 0;
            if (activities_[heap_[child]] <= activities_[x]) {
                break;
            }
            put(place, heap_[child]);
            place = child;
        }
        put(place, x);
    }

    std::vector<double> activities_;
    std::vector<std::uint32_t> places_;
    std::vector<Index> heap_;
    double increment_ = 1;
};

}  // namespace backtrack::cp::detail
