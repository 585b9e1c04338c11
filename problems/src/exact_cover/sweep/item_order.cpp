#include "item_order.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include "backtrack/problems/exact_cover/sweep.hpp"

namespace backtrack::exact_cover::detail {

namespace {

using Lists = std::vector<std::vector<int>>;

/// How many orders to build with each preference. The time for one follows the pairs of items within options, and
/// all of them together should take a fraction of a second.
int passes_for(const Matrix& matrix) {
    std::uint64_t pairs = 0;
    for (int option = 0; option < matrix.option_count(); ++option) {
        pairs += matrix.entries(option).size() * matrix.entries(option).size();
    }
    return pairs <= 1U << 19 ? 3 : pairs <= 1U << 22 ? 1 : 0;
}

/// For each item, the others that share an option with it. Two secondary items are not neighbours, and one that is in
/// a single option has none, since it never joins the boundary.
Lists neighbors_in(const Matrix& matrix) {
    Lists options(matrix.item_count());
    for (int option = 0; option < matrix.option_count(); ++option) {
        for (const Entry& entry : matrix.entries(option)) {
            options[entry.item].push_back(option);
        }
    }
    Lists neighbors(matrix.item_count());
    std::vector<int> last_seen_from(matrix.item_count(), -1);
    for (int item = 0; item < matrix.item_count(); ++item) {
        if (!matrix.is_primary(item)) {
            continue;
        }
        last_seen_from[item] = item;
        for (const int option : options[item]) {
            for (const Entry& entry : matrix.entries(option)) {
                if (std::exchange(last_seen_from[entry.item], item) == item) {
                    continue;
                }
                if (matrix.is_primary(entry.item)) {
                    neighbors[item].push_back(entry.item);
                } else if (options[entry.item].size() > 1) {
                    neighbors[item].push_back(entry.item);
                    neighbors[entry.item].push_back(item);
                }
            }
        }
    }
    return neighbors;
}

/// Which of the items in or beside the boundary a greedy order takes next.
enum class Preference {
    least_growth_then_oldest,  ///< the one that widens the boundary least; on a grid, this tends to go by diagonals
    least_growth_then_newest,  ///< the same, but on a tie it stays near the last item, and tends to go by rows
    oldest_then_least_growth,  ///< as in a breadth-first search
};

/// Builds one order, an item at a time.
class GreedyOrder {
public:
    GreedyOrder(const Matrix& matrix, const ColorCodes& codes, const Lists& neighbors, Preference preference)
        : matrix_(matrix), codes_(codes), neighbors_(neighbors), preference_(preference), items_(neighbors.size()) {
        for (int item = 0; item < matrix.item_count(); ++item) {
            items_[item].unplaced_neighbors = static_cast<int>(neighbors[item].size());
            for (const int neighbor : neighbors[item]) {
                items_[item].growth += codes.width(neighbor);
            }
        }
    }

    /// Begins with `start`. Each part of the matrix that shares no item with those before it begins with its first item
    /// in `primaries`. Empty if the boundary gets far too wide.
    std::optional<std::vector<int>> build(int start, const std::vector<int>& primaries) && {
        place_all_from(start);
        for (const int item : primaries) {
            place_all_from(item);
        }
        return order_.size() == primaries.size() ? std::optional(std::move(order_)) : std::nullopt;
    }

private:
    static constexpr int not_yet = -1;

    struct Item {
        int growth = 0;               ///< of the boundary, in bits, if this primary item were placed next
        int waiting_since = not_yet;  ///< the length of the order when it was first offered
        int unplaced_neighbors = 0;   ///< of a secondary item
        bool has_entered = false;     ///< the boundary, now or earlier
        bool is_placed = false;
    };

    /// The least is taken first. It ends with the item.
    using Rank = std::tuple<int, int, int>;

    /// `width_` may be more than a `Schedule` finds, so it is given some room.
    bool is_too_wide() const { return width_ > 2 * Sweep::width_limit; }

    void place_all_from(int start) {
        // A rank only falls, so an item's newest comes out of the queue before its older ones.
        for (offer(start); !queue_.empty() && !is_too_wide();) {
            const int item = std::get<2>(queue_.top());
            queue_.pop();
            if (!items_[item].is_placed) {
                place(item);
            }
        }
    }

    void place(int item) {
        order_.push_back(item);
        items_[item].is_placed = true;
        enter(item);
        width_ -= codes_.width(item);
        for (const int neighbor : neighbors_[item]) {
            enter(neighbor);
            if (matrix_.is_primary(neighbor)) {
                continue;
            }
            const int left = --items_[neighbor].unplaced_neighbors;
            if (left == 0) {
                width_ -= codes_.width(neighbor);
            } else if (left == 1) {
                lessen_growth_around(neighbor);  // placing the last one will take it out of the boundary
            }
        }
    }

    void enter(int item) {
        if (std::exchange(items_[item].has_entered, true)) {
            return;
        }
        width_ += codes_.width(item);
        if (matrix_.is_primary(item)) {
            items_[item].growth -= codes_.width(item);
            offer(item);
        }
        lessen_growth_around(item);
    }

    /// A primary item is offered once it is in the boundary, or shares an option with a secondary item that is.
    void lessen_growth_around(int item) {
        for (const int neighbor : neighbors_[item]) {
            items_[neighbor].growth -= codes_.width(item);
            if (matrix_.is_primary(neighbor) &&
                (items_[neighbor].waiting_since != not_yet || !matrix_.is_primary(item))) {
                offer(neighbor);
            }
        }
    }

    void offer(int item) {
        Item& offered = items_[item];
        if (offered.is_placed) {
            return;
        }
        if (offered.waiting_since == not_yet) {
            offered.waiting_since = static_cast<int>(order_.size());
        }
        switch (preference_) {
            case Preference::least_growth_then_oldest:
                queue_.emplace(offered.growth, offered.waiting_since, item);
                break;
            case Preference::least_growth_then_newest:
                queue_.emplace(offered.growth, -static_cast<int>(order_.size()), item);
                break;
            case Preference::oldest_then_least_growth:
                queue_.emplace(offered.waiting_since, offered.growth, item);
                break;
        }
    }

    const Matrix& matrix_;
    const ColorCodes& codes_;
    const Lists& neighbors_;
    Preference preference_;
    std::vector<Item> items_;
    std::priority_queue<Rank, std::vector<Rank>, std::greater<>> queue_;
    std::vector<int> order_;
    int width_ = 0;  ///< of the boundary, in bits
};

}  // namespace

Schedule narrowest_schedule(const Matrix& matrix, const ColorCodes& codes) {
    std::vector<int> primaries(matrix.item_count());
    std::iota(primaries.begin(), primaries.end(), 0);
    std::erase_if(primaries, [&](int item) { return !matrix.is_primary(item); });

    Schedule best(matrix, codes, primaries);
    const auto is_narrow_enough = [&] {
        return best.most_subproblems <= 1 + 16 * static_cast<double>(primaries.size());
    };
    const int passes = passes_for(matrix);
    if (is_narrow_enough() || passes == 0) {
        return best;
    }

    // An item with few neighbours is likely to be in a corner, and so is the one that an order ends with.
    const Lists neighbors = neighbors_in(matrix);
    std::ranges::sort(primaries, {}, [&](int item) { return std::pair(neighbors[item].size(), item); });
    for (const Preference preference : {Preference::least_growth_then_oldest, Preference::least_growth_then_newest,
                                        Preference::oldest_then_least_growth}) {
        int start = primaries.front();
        for (int pass = 0; pass < passes && !is_narrow_enough(); ++pass) {
            auto order = GreedyOrder(matrix, codes, neighbors, preference).build(start, primaries);
            if (!order) {
                break;
            }
            start = order->back();
            if (Schedule schedule(matrix, codes, std::move(*order));
                schedule.most_subproblems < best.most_subproblems) {
                best = std::move(schedule);
            }
        }
    }
    return best;
}

}  // namespace backtrack::exact_cover::detail
