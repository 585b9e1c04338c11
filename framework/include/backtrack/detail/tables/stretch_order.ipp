#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/tables/stretch_order.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void StretchOrder::begin(const Task& task, bool continues, StretchView& view) {
    const std::lock_guard lock(mutex_);
    if (task.epoch > epoch_) {
        epoch_ = task.epoch;
        forget_all();
    }
    if (task.epoch < epoch_ || next_ >> bits != 0) {
        view = {};
        return;
    }
    const Path& start = task.interval.next;
    const auto after = std::ranges::partition_point(recent_, [&](const Stretch& each) { return each.start <= start; });
    view.later.clear();
    for (auto each = after; each != recent_.end(); ++each) {
        view.later.insert(std::ranges::upper_bound(view.later, each->number), each->number);
    }
    view.first = first_;
    view.end = last_dropped_ <= start ? next_ : first_;
    if (!continues || view.own < first_) {
        view.own = next_++;
        recent_.insert(after, {start, view.own});
    }
    if (recent_.size() > most_recent) {
        last_dropped_ = std::max(last_dropped_, recent_.front().start);
        recent_.erase(recent_.begin());
    }
}

BACKTRACK_DEFINITION void StretchOrder::forget_all() {
    first_ = next_;
    recent_.clear();
    last_dropped_.clear();
}

BACKTRACK_DEFINITION bool StretchView::is_later(std::uint64_t stretch) const {
    return std::ranges::binary_search(later, stretch);
}

}  // namespace backtrack::detail
