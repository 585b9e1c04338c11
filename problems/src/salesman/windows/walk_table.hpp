#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backtrack/problems/salesman/walk_bound.hpp"

namespace backtrack::salesman {

/// Works out the cheapest walks of `WalkBound`, backwards from the depot, for one set of rewards after another. A walk
/// never goes straight back to the place that it came from.
class WalkTable {
public:
    /// Both must outlive the table.
    WalkTable(const TimedPlaces& places, const VisitOrder& order);

    /// The number of arcs that `fill` follows.
    std::int64_t arc_count() const { return static_cast<std::int64_t>(arcs_.size()); }

    /// Fills the table, and returns the cost of the cheapest walk that is as long as a tour, or `WalkBound::never`.
    /// Each window is cut into at most `slots` parts, and walks whose latest starts are in one part get the latest of
    /// those.
    std::int64_t fill(std::span<const std::int64_t> rewards, int slots);

    /// How often that cheapest walk visits each place.
    std::vector<int> visits() const;

    /// The table, as `WalkBound` keeps it.
    std::vector<WalkBound::Walks> walks;
    SquareMatrix<std::uint32_t> starts;

private:
    /// A visit to a place with some number of visits left.
    struct Stop {
        int visits_left;
        int place;
        Window window;
        std::size_t arcs_end;  ///< its arcs follow those of the stop before it
    };

    /// One walk from a stop: its cost, its next place, and its rest as twice an index of `walks`, plus 1 for the other.
    struct Choice {
        std::int64_t cost = WalkBound::never;
        int next = -1;
        std::uint32_t rest = 0;
    };

    /// The two cheapest walks with different next places.
    struct Slot {
        Time latest = -1;
        Choice best;
        Choice other;

        /// Returns whether it took the place of either.
        bool offer(const Choice& choice);
    };

    void find_stops(const VisitOrder& order);
    void append(const Slot& slot);

    const TimedPlaces* places_;
    std::vector<Stop> stops_;  ///< by rising `visits_left`
    std::vector<std::uint8_t> arcs_;
    std::vector<Choice> choices_;  ///< two for each of `walks`
};

}  // namespace backtrack::salesman
