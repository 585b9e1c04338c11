#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "backtrack/detail/frontier/team.hpp"
#include "backtrack/detail/goals/incumbent.hpp"
#include "backtrack/detail/walk/frame.hpp"

namespace backtrack::detail {

/// The nodes from which a layer is chosen, as several lists that are each in path order. Threads take a list each.
template <class Node, class Priority>
class LayerCandidates {
public:
    struct Item {
        std::uint64_t order;  ///< see `Origin::order`
        Node* node;
        Priority priority;
    };

    /// Where a layer ends: the priority of the best node that is dropped, and how many with that same priority are
    /// kept.
    struct Cutoff {
        Priority priority;
        std::size_t ties_kept;
    };

    LayerCandidates(Team& team, std::size_t lists, Sense sense) : team_(team), lists_(lists), sense_(sense) {}

    std::vector<Item>& list(std::size_t place) { return lists_[place].items; }

    std::size_t size() const {
        std::size_t total = 0;
        for (const List& list : lists_) {
            total += list.items.size();
        }
        return total;
    }

    /// There must be more than `width`. Those that are worse than the cutoff are removed, and all its ties stay.
    [[gnu::noinline]] Cutoff narrow_to(std::size_t width) {
        Cutoff found{};
        if (size() <= 8 * samples || !find_cutoff(likely_range(width), width, found)) {
            find_cutoff({}, width, found);
        }
        for_each_list([&](List& list) {
            std::size_t kept = 0;
            for (const Item& item : list.items) {
                list.items[kept] = item;
                kept += is_better(sense_, found.priority, item.priority) ? 0 : 1;
            }
            list.items.resize(kept);
        });
        return found;
    }

    /// It leaves the lists of no more use.
    const std::vector<Item>& in_path_order() {
        const bool worth_sharing = size() > least_shared;
        for (std::size_t gap = 1; gap < lists_.size(); gap *= 2) {
            team_.run((lists_.size() + gap - 1) / (2 * gap), worth_sharing,
                      [this, gap](std::size_t pair, unsigned /*thread*/) {
                          List& list = lists_[2 * gap * pair];
                          merge(list.items, lists_[2 * gap * pair + gap].items, list.merged);
                          list.items.swap(list.merged);
                      });
        }
        return lists_.front().items;
    }

    static constexpr std::size_t least_shared = 1024;

private:
    static constexpr std::size_t samples = 256;

    struct alignas(128) List {
        std::vector<Item> items;
        std::vector<Item> merged;
        std::vector<Priority> in_range;
        std::size_t before_range = 0;
    };

    /// Of priorities. An end that is empty is open.
    struct Range {
        std::optional<Priority> best;
        std::optional<Priority> worst;
    };

    template <class Job>
    void for_each_list(const Job& job) {
        team_.run(lists_.size(), size() > least_shared,
                  [&](std::size_t place, unsigned /*thread*/) { job(lists_[place]); });
    }

    /// Puts the priority that belongs at `place` there, with none that is worse before it.
    [[gnu::noinline]] Priority select(std::size_t place) {
        const auto edge = priorities_.begin() + static_cast<std::ptrdiff_t>(place);
        std::nth_element(priorities_.begin(), edge, priorities_.end(),
                         [this](const Priority& one, const Priority& other) { return is_better(sense_, one, other); });
        return *edge;
    }

    /// From a sample: a range that nearly always holds the cutoff, and few of the nodes.
    Range likely_range(std::size_t width) {
        constexpr std::size_t margin = 20;  // 2.5 standard deviations, at the most
        const std::size_t total = size();
        priorities_.clear();
        for (const List& list : lists_) {
            for (std::size_t place = 0; place < list.items.size(); place += total / samples) {
                priorities_.push_back(list.items[place].priority);
            }
        }
        const std::size_t middle = width * priorities_.size() / total;
        return {middle >= margin ? std::optional(select(middle - margin)) : std::nullopt,
                middle + margin < priorities_.size() ? std::optional(select(middle + margin)) : std::nullopt};
    }

    /// False if it is outside the range.
    bool find_cutoff(const Range& range, std::size_t width, Cutoff& found) {
        for_each_list([&](List& list) {
            list.in_range.resize(list.items.size());
            std::size_t before = 0;
            std::size_t within = 0;
            for (const Item& item : list.items) {
                const std::size_t is_before = range.best && is_better(sense_, item.priority, *range.best) ? 1 : 0;
                const std::size_t is_after = range.worst && is_better(sense_, *range.worst, item.priority) ? 1 : 0;
                list.in_range[within] = item.priority;
                within += 1 - is_before - is_after;
                before += is_before;
            }
            list.in_range.resize(within);
            list.before_range = before;
        });
        priorities_.clear();
        std::size_t before = 0;
        for (const List& list : lists_) {
            priorities_.insert(priorities_.end(), list.in_range.begin(), list.in_range.end());
            before += list.before_range;
        }
        if (width < before || width - before >= priorities_.size()) {
            return false;
        }
        const Priority priority = select(width - before);
        found = {priority,
                 static_cast<std::size_t>(std::ranges::count(std::span(priorities_).first(width - before), priority))};
        return true;
    }

    // Keys scatter the nodes over the lists at random, so std::merge would mispredict every other step.
    static void merge(std::span<const Item> left, std::span<const Item> right, std::vector<Item>& merged) {
        merged.resize(left.size() + right.size());
        auto out = merged.begin();
        std::size_t one = 0;
        std::size_t other = 0;
        while (one != left.size() && other != right.size()) {
            const bool takes_right = right[other].order < left[one].order;
            *out++ = *select_without_branch(takes_right, &right[other], &left[one]);
            other += takes_right ? 1 : 0;
            one += takes_right ? 0 : 1;
        }
        std::ranges::copy(right.subspan(other), std::ranges::copy(left.subspan(one), out).out);
    }

    Team& team_;
    std::vector<List> lists_;
    Sense sense_;
    std::vector<Priority> priorities_;
};

}  // namespace backtrack::detail
