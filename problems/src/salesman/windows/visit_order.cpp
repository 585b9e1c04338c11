#include "backtrack/problems/salesman/visit_order.hpp"

#include <algorithm>
#include <utility>

namespace backtrack::salesman {

namespace {

/// Floyd and Warshall's method, without the detours that are sure to come too late.
SquareMatrix<Time> least_travel_times(const TimedPlaces& places) {
    SquareMatrix<Time> least = places.travel;
    const int size = places.size();
    for (int place = 0; place < size; ++place) {
        least[place][place] = 0;
    }
    std::vector<int> reachable;
    for (int via = 1; via < size; ++via) {
        const auto in_time = [&](int from, int to) {
            return places.windows[from].opens + least[from][to] <= places.windows[to].closes;
        };
        reachable.clear();
        for (int to = 0; to < size; ++to) {
            if (in_time(via, to)) {
                reachable.push_back(to);
            }
        }
        const auto onwards = least[via];
        for (int from = 0; from < size; ++from) {
            if (in_time(from, via)) {
                const auto row = least[from];
                const Time first_leg = row[via];
                for (const int to : reachable) {
                    row[to] = std::min(row[to], first_leg + onwards[to]);
                }
            }
        }
    }
    return least;
}

/// Finds the pairs whose order is fixed, and narrows their windows to suit. Returns whether any window changed.
bool find_precedences(VisitOrder& order) {
    const int size = order.least_travel.size();
    bool narrowed = false;
    for (int late = 1; late < size; ++late) {
        for (int early = 1; early < size; ++early) {
            Window& first = order.windows[early];
            Window& second = order.windows[late];
            if (early != late && second.opens + order.least_travel[late][early] > first.closes) {
                order.before[late].insert(early);
                order.after[early].insert(late);
                const Time gap = order.least_travel[early][late];
                if (first.opens + gap > second.opens || second.closes - gap < first.closes) {
                    second.opens = std::max(second.opens, first.opens + gap);
                    first.closes = std::min(first.closes, second.closes - gap);
                    narrowed = true;
                }
            }
        }
    }
    return narrowed;
}

/// Whether `to` can come straight after `from`, with time for each other place before the two or after them.
bool can_follow(const TimedPlaces& places, const VisitOrder& order, int from, int to) {
    if (from == 0) {
        return order.before[to].empty();
    }
    const Time travel = places.travel[from][to];
    const Time earliest_end = std::max(order.windows[from].opens + travel, order.windows[to].opens);
    if (from == to || earliest_end > order.windows[to].closes || order.before[from].contains(to) ||
        !(order.after[from] & order.before[to]).empty()) {
        return false;
    }
    const Time latest_start = std::min(order.windows[from].closes, order.windows[to].closes - travel);
    return std::ranges::none_of(order.deadlines[to], [&](const VisitOrder::Deadline& other) {
        return other.latest < earliest_end && other.place != from &&
               order.windows[other.place].opens + order.least_travel[other.place][from] > latest_start;
    });
}

}  // namespace

VisitOrder::VisitOrder(const TimedPlaces& places) : windows(places.windows) {
    validate(places);
    const int size = places.size();
    least_travel = least_travel_times(places);
    before = after = successors = std::vector<PlaceSet>(size);
    deadlines.resize(size);
    for (int place = 1; place < size; ++place) {
        windows[place].opens = std::max(windows[place].opens, windows[0].opens + least_travel[0][place]);
        windows[place].closes = std::min(windows[place].closes, windows[0].closes - least_travel[place][0]);
    }
    // Where there is no tour, narrowing might never end.
    constexpr int most_passes = 4;
    for (int pass = 0; pass < most_passes && find_precedences(*this); ++pass) {
    }
    for (int place = 1; place < size; ++place) {
        for (int other = 1; other < size; ++other) {
            const Time latest = windows[other].closes - least_travel[place][other];
            if (other != place && !before[place].contains(other) && latest < places.windows[place].closes) {
                deadlines[place].push_back({latest, other});
            }
        }
        std::ranges::sort(deadlines[place], {},
                          [](const Deadline& each) { return std::pair(each.latest, each.place); });
    }
    for (int from = 0; from < size; ++from) {
        for (int to = 1; to < size; ++to) {
            if (can_follow(places, *this, from, to)) {
                successors[from].insert(to);
            }
        }
    }
}

}  // namespace backtrack::salesman
