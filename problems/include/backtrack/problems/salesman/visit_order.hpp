#pragma once

#include <vector>

#include "backtrack/problems/salesman/timed_places.hpp"

namespace backtrack::salesman {

/// What the windows imply about when, and in which order, every valid tour makes its visits. The depot is in no set.
struct VisitOrder {
    /// Another place can be reached in time only from a visit that starts by `latest`.
    struct Deadline {
        Time latest;
        int place;
    };

    explicit VisitOrder(const TimedPlaces& places);

    /// Whether a visit to `place` at `time` leaves one of `unvisited` out of reach.
    bool misses_a_window(int place, Time time, const PlaceSet& unvisited) const {
        if (!(before[place] & unvisited).empty()) {
            return true;
        }
        for (const Deadline& deadline : deadlines[place]) {
            if (deadline.latest >= time) {
                break;
            }
            if (unvisited.contains(deadline.place)) {
                return true;
            }
        }
        return false;
    }

    std::vector<Window> windows;       ///< narrowed; one that closes before it opens shows that there is no tour
    SquareMatrix<Time> least_travel;   ///< by way of any other places, since a detour may be quicker
    std::vector<PlaceSet> before;      ///< the places that must be visited before each
    std::vector<PlaceSet> after;       ///< and after it
    std::vector<PlaceSet> successors;  ///< those that may come straight after it

    /// For each place, the deadlines within its window, earliest first.
    std::vector<std::vector<Deadline>> deadlines;
};

}  // namespace backtrack::salesman
