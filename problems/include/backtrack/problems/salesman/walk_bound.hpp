#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "backtrack/give_up.hpp"
#include "backtrack/problems/salesman/timed_places.hpp"
#include "backtrack/problems/salesman/visit_order.hpp"

namespace backtrack::salesman {

/// A lower bound on the travel that is left of a tour with time windows, by Lagrangian relaxation.
///
/// A walk keeps to the windows and makes as many visits as the tour has left, but may repeat some places and miss
/// others. It earns a reward at each visit. The rest of the tour is such a walk, so it takes at least the cheapest
/// walk's travel, less that walk's rewards, plus the rewards of the unvisited places. That holds for any rewards; the
/// constructor looks for those that give the highest bound, and keeps a table of the cheapest walks.
class WalkBound {
public:
    /// Costs and rewards are in parts of a `Time`, this many to each.
    static constexpr std::int64_t scale = 64;

    /// The bound where no walk gets back in time.
    static constexpr Time never = std::numeric_limits<Time>::max() / 4;

    /// The cheapest walks from some place, with some number of visits left, that may start as late as `latest`.
    struct Walks {
        Time latest;
        std::int64_t cost;        ///< of the cheapest
        std::int64_t other_cost;  ///< of the cheapest that does not begin with `next`
        int next;                 ///< the first place that the cheapest visits
    };

    /// The textbook bound, with no table: each place must be entered, at least by its quickest arc.
    explicit WalkBound(const TimedPlaces& places);

    /// Takes longer the more orders of visits the windows allow, up to about a second. Where they allow few, it makes
    /// no table, and the bound is that of the quickest usable arcs. Throws GaveUp if it `gives_up`.
    WalkBound(const TimedPlaces& places, const VisitOrder& order, const GivesUp& gives_up = {});

    std::int64_t reward(int place) const { return rewards_[place]; }

    /// From `place` at `time`, through the `count` places of `unvisited`, whose rewards add up to `rewards`.
    Time travel_left(int place, Time time, const PlaceSet& unvisited, int count, std::int64_t rewards) const {
        if (walks_.empty()) {
            return rewards / scale + ends_[place];
        }
        const Walks* walks = &walks_[starts_[count][place]];
        while (walks->latest < time) {
            ++walks;
        }
        const std::int64_t cost = unvisited.contains(walks->next) ? walks->cost : walks->other_cost;
        return cost >= never ? never : (cost + rewards + scale - 1) / scale;
    }

private:
    std::vector<std::int64_t> rewards_;
    std::vector<Time> ends_;    ///< without a table: what leaving each place and entering the depot add to the rewards
    std::vector<Walks> walks_;  ///< lists by rising `latest`, each closed by an entry that costs `never`
    SquareMatrix<std::uint32_t> starts_;  ///< of those lists, by visits left and place
};

}  // namespace backtrack::salesman
