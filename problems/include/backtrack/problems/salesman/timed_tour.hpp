#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/problems/salesman/timed_places.hpp"
#include "backtrack/problems/salesman/visit_order.hpp"
#include "backtrack/problems/salesman/walk_bound.hpp"

namespace backtrack::salesman {

/// How much a `TimedTour` works out before the search.
enum class Preparation {
    textbook,  ///< any place may come next, and the bound is each place's quickest arc
    walks      ///< arcs that no tour can use are left out, and the bound is `WalkBound`'s table
};

/// A tour with time windows that grows from the depot. A move is the next place; the last one includes the way back.
class TimedTour {
public:
    using Move = int;

    struct State {
        PlaceSet unvisited;
        int place;
        int visits_left;
        Time time;             ///< when the visit to `place` starts
        Time travel;           ///< so far
        Time least_travel;     ///< of any whole tour that begins so; `WalkBound::never` or more if there is none
        std::int64_t rewards;  ///< of the unvisited places, for the bound
    };

    /// Throws GaveUp if it `gives_up` before the tables are made.
    TimedTour(TimedPlaces places, Preparation preparation, const GivesUp& gives_up = {})
        : places_(std::move(places)),
          order_(places_),
          bound_(preparation == Preparation::walks ? WalkBound(places_, order_, gives_up) : WalkBound(places_)),
          successors_(preparation == Preparation::walks
                          ? order_.successors
                          : std::vector(places_.size(), PlaceSet::range(1, places_.size()))) {}

    State root() const {
        State s{PlaceSet::range(1, places_.size()), 0, places_.size() - 1, places_.windows[0].opens, 0, 0, 0};
        s.unvisited.for_each([&](int place) { s.rewards += bound_.reward(place); });
        s.least_travel = is_solution(s) ? 0 : travel_left(s);
        return s;
    }

    bool is_solution(const State& s) const { return s.visits_left == 0; }

    void for_each_move(const State& s, auto&& yield) const {
        (s.unvisited & successors_[s.place]).for_each([&](int next) {
            if (start_at(s, next) <= places_.windows[next].closes) {
                yield(next);
            }
        });
    }

    std::optional<State> child(const State& s, int next) const {
        State moved{.unvisited = s.unvisited.without(next),
                    .place = next,
                    .visits_left = s.visits_left - 1,
                    .time = start_at(s, next),
                    .travel = s.travel + places_.travel[s.place][next],
                    .least_travel = 0,
                    .rewards = s.rewards - bound_.reward(next)};
        if (!is_solution(moved)) {
            moved.least_travel = std::max(s.least_travel, moved.travel + travel_left(moved));
        } else if (start_at(moved, 0) <= places_.windows[0].closes) {
            moved.travel += places_.travel[next][0];
            moved.least_travel = moved.travel;
        } else {
            return std::nullopt;
        }
        return moved;
    }

    /// When a visit to `next` would start, after any wait.
    Time start_at(const State& s, int next) const {
        return std::max(s.time + places_.travel[s.place][next], places_.windows[next].opens);
    }

    const VisitOrder& order() const { return order_; }

private:
    Time travel_left(const State& s) const {
        return bound_.travel_left(s.place, s.time, s.unvisited, s.visits_left, s.rewards);
    }

    TimedPlaces places_;
    VisitOrder order_;
    WalkBound bound_;
    std::vector<PlaceSet> successors_;
};

/// The cost and the bound for `minimize`.
inline constexpr auto travel_time = [](const TimedTour::State& s) { return s.travel; };
inline constexpr auto least_travel_time = [](const TimedTour::State& s) { return s.least_travel; };

/// Tours with the pruners `deadlines` and `way-back`, and the table `dominance`. `Beam` suits it best.
inline auto timed_tours(TimedPlaces places, Preparation preparation = Preparation::walks,
                        const GivesUp& gives_up = {}) {
    using State = TimedTour::State;
    const auto bare = search(TimedTour(std::move(places), preparation, gives_up));
    const TimedTour* tour = &bare.problem();
    return bare
        .prune_move_if("deadlines",
                       [tour](const State& s, int next) {
                           return tour->order().misses_a_window(next, tour->start_at(s, next), s.unvisited);
                       })
        .prune_state_if("way-back", [](const State& s) { return s.least_travel >= WalkBound::never; })
        .dominance(
            "dominance", [](const State& s) { return std::pair(s.unvisited, s.place); },
            [](const State& a, const State& b) { return a.time <= b.time && a.travel <= b.travel; });
}

}  // namespace backtrack::salesman
