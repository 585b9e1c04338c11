#pragma once

#include <optional>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/problems/salesman/assignment.hpp"
#include "backtrack/problems/salesman/cities.hpp"
#include "backtrack/problems/salesman/place_set.hpp"

namespace backtrack::salesman {

/// Tours as assignments of a successor to each city, for up to 256 cities. The cheapest assignment is a bound, and a
/// close one where distances are far from symmetric. Cities at one address (see addresses.hpp) are not told apart, so
/// it is a tour as soon as it connects all the addresses. Until then some of them are cut off from the rest, and a move
/// is the city that must lead out of those: the addresses before its own must not.
class AssignedTour {
public:
    using Move = int;

    struct State {
        std::vector<PlaceSet> allowed;  ///< for each city, the addresses that may follow it
        Assignment assignment;
        Length length = 0;
        PlaceSet cut_off{};  ///< empty at a solution
    };

    /// Throws std::invalid_argument if there are too many cities, or the fixed edges have no directions.
    explicit AssignedTour(Distances distances, const FixedEdges& fixed = {});

    State root() const { return root_; }
    bool is_solution(const State& s) const { return s.cut_off.empty(); }
    std::vector<int> moves(const State& s) const;

    /// Nothing if there is no assignment then.
    std::optional<State> child(const State& s, int city) const;

    /// The cities of a solution, from city 0.
    std::vector<int> tour(const State& s) const;

private:
    bool complete(State& s) const;

    Distances distances_;
    std::vector<std::vector<int>> addresses_;
    std::vector<int> address_of_;
    State root_;
};

/// The cost for `minimize`, and its bound.
inline constexpr auto assigned_length = [](const AssignedTour::State& s) { return s.length; };

/// Tours with the ordering `cheapest`.
inline auto assigned_tours(AssignedTour model) {
    const auto bare = search(std::move(model));
    return bare.order_by("cheapest", [tours = &bare.problem()](const AssignedTour::State& s, int city) {
        const auto next = tours->child(s, city);
        return next ? next->length : Assignment::forbidden;
    });
}

/// Whether some cities share an address, and a short trial of `AssignedTour` comes to its end.
bool suits_assignments(const Distances& distances, const FixedEdges& fixed = {});

}  // namespace backtrack::salesman
