#pragma once

// Says which of the sums that a search has added for good must run, by following the journal.

#include <algorithm>
#include <deque>
#include <optional>
#include <vector>

#include "derived_sum.hpp"

namespace backtrack::cp::detail {

class LastingSums {
public:
    std::size_t size() const { return is_waiting_.size(); }

    /// `number` is `size()`, or that of a sum which this one replaces. It waits at once.
    void add(std::uint32_t number, const DerivedSum& sum) {
        is_waiting_.resize(std::max<std::size_t>(size(), number + 1));
        sum.for_each_variable([&](Index x) {
            watchers_.resize(std::max<std::size_t>(watchers_.size(), x + 1));
            if (std::ranges::find(watchers_[x], number) == watchers_[x].end()) {
                watchers_[x].push_back(number);
            }
        });
        wake(number);
    }

    /// Wakes the sums of the variables that have changed since it last looked.
    void follow(const Journal& journal) {
        for (; size() != 0 && next_ < journal.now(); ++next_) {
            if (const Index x = journal[next_].variable; x < watchers_.size()) {
                std::ranges::for_each(watchers_[x], [&](std::uint32_t number) { wake(number); });
            }
        }
    }

    std::optional<std::uint32_t> take_waiting() {
        if (waiting_.empty()) {
            return std::nullopt;
        }
        const std::uint32_t number = waiting_.front();
        waiting_.pop_front();
        is_waiting_[number] = false;
        return number;
    }

    /// The journal has dropped its entries from `moment` on.
    void undo_to(Moment moment) { next_ = std::min(next_, moment); }

private:
    void wake(std::uint32_t number) {
        if (!is_waiting_[number]) {
            is_waiting_[number] = true;
            waiting_.push_back(number);
        }
    }

    std::vector<std::vector<std::uint32_t>> watchers_;  ///< by variable
    std::vector<bool> is_waiting_;
    std::deque<std::uint32_t> waiting_;
    Moment next_ = 0;
};

}  // namespace backtrack::cp::detail
