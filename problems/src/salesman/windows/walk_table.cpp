#include "walk_table.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <ranges>

namespace backtrack::salesman {

namespace {

constexpr Time no_deadline = std::numeric_limits<Time>::max();
constexpr Window closed{1, 0};

bool is_open(const Window& window) { return window.opens <= window.closes; }

/// When each place can be visited, by the visits left after it. With v visits made before, at most v places have
/// passed their deadline, and at least v have had time to be visited.
SquareMatrix<Window> windows_by_position(const VisitOrder& order) {
    const int size = order.least_travel.size();
    SquareMatrix<Window> windows(size, closed);
    std::vector<Time> arrivals;
    for (int place = 1; place < size; ++place) {
        arrivals.clear();
        for (int other = 1; other < size; ++other) {
            if (other != place && !order.before[place].contains(other) && !order.after[place].contains(other)) {
                arrivals.push_back(order.windows[other].opens + order.least_travel[other][place]);
            }
        }
        std::ranges::sort(arrivals);
        const int most_left = size - 2 - order.before[place].size();
        for (std::size_t made = 0; made <= arrivals.size(); ++made) {
            Window window = order.windows[place];
            if (made > 0) {
                window.opens = std::max(window.opens, arrivals[made - 1]);
            }
            if (made < order.deadlines[place].size()) {
                window.closes = std::min(window.closes, order.deadlines[place][made].latest);
            }
            windows[most_left - static_cast<int>(made)][place] = window;
        }
    }
    windows[size - 1][0] = {order.windows[0].opens, order.windows[0].opens};
    return windows;
}

}  // namespace

WalkTable::WalkTable(const TimedPlaces& places, const VisitOrder& order) : starts(places.size()), places_(&places) {
    find_stops(order);
}

void WalkTable::find_stops(const VisitOrder& order) {
    const int size = places_->size();
    SquareMatrix<Window> windows = windows_by_position(order);
    const auto for_each_arc = [&](int left, int place, const auto& visit) {
        order.successors[place].for_each([&](int next) {
            const Window& window = windows[left - 1][next];
            const Time arrival = windows[left][place].opens + places_->travel[place][next];
            if (is_open(window) && arrival <= window.closes) {
                visit(next, arrival);
            }
        });
    };

    // No visit starts before a walk from the depot can get there.
    std::vector<Time> earliest;
    for (int left = size - 1; left > 0; --left) {
        earliest.assign(size, no_deadline);
        for (int place = 0; place < size; ++place) {
            if (is_open(windows[left][place])) {
                for_each_arc(left, place,
                             [&](int next, Time time) { earliest[next] = std::min(earliest[next], time); });
            }
        }
        for (int next = 0; next < size; ++next) {
            windows[left - 1][next].opens = std::max(windows[left - 1][next].opens, earliest[next]);
        }
    }

    // Nor after the last moment from which a walk gets back.
    for (int left = 0; left < size; ++left) {
        for (int place = 0; place < size; ++place) {
            Window& window = windows[left][place];
            if (!is_open(window)) {
                continue;
            }
            Time latest = left == 0 ? places_->windows[0].closes - places_->travel[place][0] : -1;
            if (left > 0) {
                for_each_arc(left, place, [&](int next, Time /*arrival*/) {
                    latest = std::max(latest, windows[left - 1][next].closes - places_->travel[place][next]);
                    arcs_.push_back(static_cast<std::uint8_t>(next));
                });
            }
            window.closes = std::min(window.closes, latest);
            if (is_open(window)) {
                stops_.push_back({left, place, window, arcs_.size()});
            }
        }
    }
}

inline bool WalkTable::Slot::offer(const Choice& choice) {
    if (choice.cost < best.cost) {
        if (choice.next != best.next) {
            other = best;
        }
        best = choice;
        return true;
    }
    if (choice.cost < other.cost && choice.next != best.next) {
        other = choice;
        return true;
    }
    return false;
}

void WalkTable::append(const Slot& slot) {
    walks.push_back({slot.latest, slot.best.cost, slot.other.cost, std::max(slot.best.next, 0)});
    choices_.push_back(slot.best);
    choices_.push_back(slot.other);
}

std::int64_t WalkTable::fill(std::span<const std::int64_t> rewards, int slots) {
    const Slot end_of_list{no_deadline, {}, {}};
    walks.clear();
    choices_.clear();
    append(end_of_list);  // the list of every visit that is no stop
    std::vector<Slot> by_time(slots);
    std::vector<Slot> kept;
    std::size_t arc = 0;
    for (const auto& [left, place, window, arcs_end] : stops_) {
        const auto travel = places_->travel[place];
        const auto span = static_cast<std::uint64_t>(window.closes - window.opens);
        const auto shift = std::bit_width(span / slots);
        for (; arc < arcs_end; ++arc) {
            const int next = arcs_[arc];
            const std::int64_t step = travel[next] * WalkBound::scale - rewards[next];
            for (std::uint32_t index = starts[left - 1][next]; walks[index].latest != no_deadline; ++index) {
                const WalkBound::Walks& rest = walks[index];
                const Time latest = std::min(rest.latest - travel[next], window.closes);
                const bool turns_back = rest.next == place && left > 1;
                const std::int64_t cost = turns_back ? rest.other_cost : rest.cost;
                if (latest >= window.opens && cost < WalkBound::never) {
                    Slot& slot = by_time[(latest - window.opens) >> shift];
                    slot.offer({cost + step, next, 2 * index + (turns_back ? 1 : 0)});
                    slot.latest = std::max(slot.latest, latest);
                }
                if (latest == window.closes) {
                    break;  // the others cost more
                }
            }
        }
        kept.clear();
        if (left == 0) {
            const Choice home{travel[0] * WalkBound::scale, 0, 0};
            kept.push_back({window.closes, home, home});
        }
        // A walk that may start late may also start early.
        Slot cheapest;
        for (auto index = static_cast<int>(span >> shift); index >= 0; --index) {
            if (Slot& slot = by_time[index]; slot.latest >= 0) {
                const bool improved = cheapest.offer(slot.best);
                if (cheapest.offer(slot.other) || improved) {
                    cheapest.latest = slot.latest;
                    kept.push_back(cheapest);
                }
                slot = {};
            }
        }
        starts[left][place] = static_cast<std::uint32_t>(walks.size());
        for (const Slot& slot : std::views::reverse(kept)) {
            append(slot);
        }
        append(end_of_list);
    }
    return walks[starts[places_->size() - 1][0]].cost;
}

std::vector<int> WalkTable::visits() const {
    std::vector<int> counts(places_->size());
    for (Choice choice = choices_[std::size_t{2} * starts[places_->size() - 1][0]]; choice.next > 0;
         choice = choices_[choice.rest]) {
        ++counts[choice.next];
    }
    return counts;
}

}  // namespace backtrack::salesman
