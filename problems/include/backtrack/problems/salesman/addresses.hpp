#pragma once

// Cities that no distance tells apart, such as several stops at one address, or jobs of one family. A search that takes
// them for different cities repeats each proof for every order of them.

#include <vector>

#include "backtrack/problems/salesman/held_karp.hpp"

namespace backtrack::salesman {

/// The cities at each address, in the order of their first ones. The cities of an address have the same distances to
/// and from all others, and no shorter one than that between each two of them. A city with a fixed edge is alone.
std::vector<std::vector<int>> find_addresses(const Distances& distances, const FixedEdges& fixed = {});

/// The cities of a tour that comes to each address at least once, and at most once for each of its cities.
std::vector<int> cities_along(const std::vector<int>& visits, const std::vector<std::vector<int>>& addresses);

/// An instance with one city for each address, whose shortest tour gives that of the original.
///
/// A tour may come to an address once for each of its cities, which pays where the way through it is shorter than the
/// direct one. So distances here are those of the shortest ways through addresses. An address is left as separate
/// cities if a tour that could be the best might come to it too often.
class MergedAddresses {
public:
    static constexpr int max_size = 500;  ///< of addresses; more are left as separate cities

    /// Throws GaveUp.
    MergedAddresses(const Distances& distances, const FixedEdges& fixed, const GivesUp& gives_up = {});

    const HeldKarp& model() const { return *model_; }

    /// What each tour of the original is longer by.
    Length added_length() const { return added_length_; }

    /// The original's tour, from city 0, for a solution of the model.
    std::vector<int> expand(const std::vector<int>& tour) const;

    /// One of the original's cities that a city of the model stands for.
    int original(int city) const { return members_[city].front(); }

private:
    Distances shortest_ways(const Distances& distances, const FixedEdges& fixed, const GivesUp& gives_up);
    void add_stops(int from, int to, std::vector<int>& stops) const;
    bool split_crowded(const std::vector<int>& known_tour);

    std::vector<std::vector<int>> members_;
    SquareMatrix<int> via_;  ///< an address on the shortest way, or -1
    Length added_length_ = 0;
    std::optional<HeldKarp> model_;
};

}  // namespace backtrack::salesman
