#include "backtrack/problems/salesman/quick_tour.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <random>

#include "backtrack/problems/salesman/assignment.hpp"
#include "cyclic_order.hpp"

namespace backtrack::salesman {

namespace {

std::vector<int> nearest_neighbor_tour(const Distances& distances) {
    std::vector<int> tour(distances.size());
    std::iota(tour.begin(), tour.end(), 0);
    for (auto next = tour.begin() + 1; next != tour.end(); ++next) {
        const auto from_last = [row = distances[next[-1]]](int city) { return row[city]; };
        std::iter_swap(next, std::ranges::min_element(next, tour.end(), {}, from_last));
    }
    return tour;
}

/// Shortens a tour by exchanging two or three of its edges, trying only new edges to near cities.
class TourImprover {
public:
    /// The distances must be symmetric, unless they come with their `assignment`.
    TourImprover(const Distances& distances, const std::optional<Assignment>& assignment)
        : distances_(distances),
          symmetric_(!assignment),
          leaving_(assignment ? assignment->leaving : std::vector<Length>(distances.size())),
          entering_(assignment ? assignment->entering : leaving_),
          tour_(assignment ? join_cycles(distances, assignment->successors) : nearest_neighbor_tour(distances)),
          is_waiting_(distances.size()) {
        constexpr int most_neighbors = 24;
        std::vector<int> others;
        for (int city = 0; city < distances.size(); ++city) {
            others = tour_.cities();
            std::erase(others, city);
            const auto end = others.begin() + std::min(most_neighbors, distances.size() - 1);
            std::ranges::partial_sort(others, end, {},
                                      [&](int other) { return std::pair(distance(city, other), other); });
            neighbors_.emplace_back(others.begin(), end);
            wake({city});
        }
        length_ = tour_length(distances, tour_.cities());
        descend();
        tour_.commit();
    }

    const std::vector<int>& cities() const { return tour_.cities(); }
    Length length() const { return length_; }

    /// Puts three short stretches in the opposite order, improves the result, and keeps it unless it is longer than
    /// `limit`.
    void perturb(std::mt19937& random, Length limit) {
        constexpr int longest_stretch = 50;
        const auto after_a_stretch = [&](int city) {
            return tour_.ahead(city,
                               1 + static_cast<int>(random() % std::min(longest_stretch, (tour_.size() - 1) / 3)));
        };
        const auto start = static_cast<int>(random() % tour_.size());
        const int first = after_a_stretch(start);
        const int second = after_a_stretch(first);
        const int third = after_a_stretch(second);
        const Length before = length_;
        swap_stretches(start, first, second);
        swap_stretches(start, first, third);
        descend();
        if (length_ > limit) {
            length_ = before;
            tour_.roll_back();
        }
        tour_.commit();
    }

private:
    /// Less what every tour pays to leave the one and enter the other, which shows better which cities are near.
    Length distance(int from, int to) const { return distances_[from][to] - leaving_[from] - entering_[to]; }

    void wake(std::initializer_list<int> cities) {
        for (const int city : cities) {
            if (!is_waiting_[city]) {
                is_waiting_[city] = true;
                waiting_.push_back(city);
            }
        }
    }

    void descend() {
        while (!waiting_.empty()) {
            const int city = waiting_.back();
            waiting_.pop_back();
            is_waiting_[city] = false;
            if (!improve_at(city, true) && symmetric_) {
                improve_at(city, false);
            }
        }
    }

    /// Looks for a gain that starts by replacing the edge from `a` to `b`, the city after it or before it.
    bool improve_at(int a, bool forwards) {
        const auto after = [&](int city) { return forwards ? tour_.next(city) : tour_.previous(city); };
        const auto before = [&](int city) { return forwards ? tour_.previous(city) : tour_.next(city); };
        const int b = after(a);
        const auto position = [&](int city) { return forwards ? tour_.steps(b, city) : tour_.steps(city, b); };
        for (const int c : neighbors_[a]) {
            const Length first_gain = distance(a, b) - distance(a, c);
            if (first_gain <= 0) {
                break;
            }
            if (symmetric_ && improve_by_reversal(a, b, c, after(c), first_gain, forwards)) {
                return true;
            }
            // a [b .. d] [c .. f] e becomes a [c .. f] [b .. d] e.
            const int d = before(c);
            for (const int e : neighbors_[d]) {
                const Length gain = first_gain + distance(d, c) - distance(d, e);
                if (gain <= 0) {
                    break;
                }
                if (const int f = before(e); position(e) > position(c) && gain + distance(f, e) > distance(f, b)) {
                    if (forwards) {
                        swap_stretches(a, d, f);
                    } else {
                        swap_stretches(e, c, b);
                    }
                    return true;
                }
            }
        }
        return false;
    }

    /// Joins `a` to `c` and `b` to `d`, which follow them, if that gains, or if one more such exchange at `d` then
    /// does.
    bool improve_by_reversal(int a, int b, int c, int d, Length first_gain, bool forwards) {
        if (d == a) {
            return false;
        }
        if (first_gain + distance(c, d) > distance(b, d)) {
            exchange(a, b, c, d);
            return true;
        }
        const auto position = [&](int city) { return forwards ? tour_.steps(b, city) : tour_.steps(city, b); };
        for (const int e : neighbors_[d]) {
            const Length gain = first_gain + distance(c, d) - distance(d, e);
            if (gain <= 0) {
                break;
            }
            // The neighbour of e on the side of d, once the stretch from b to c is reversed.
            const int f = e == c ? a : (position(e) < position(c)) == forwards ? tour_.next(e) : tour_.previous(e);
            if (e != b && f != d && gain + distance(e, f) > distance(f, b)) {
                exchange(a, b, c, d);
                exchange(d, b, e, f);
                return true;
            }
        }
        return false;
    }

    /// Replaces the edges a-b and c-d, which point the same way round, with a-c and b-d.
    void exchange(int a, int b, int c, int d) {
        length_ += distance(a, c) + distance(b, d) - distance(a, b) - distance(c, d);
        wake({a, b, c, d});
        if (tour_.next(a) != b) {
            std::swap(a, b);
            std::swap(c, d);
        }
        if (2 * tour_.steps(b, c) < tour_.size()) {
            tour_.reverse(b, c);
        } else {
            tour_.reverse(d, a);
        }
    }

    /// Cuts the tour after three cities, given in its order, and joins it the other way that reverses nothing.
    void swap_stretches(int first, int second, int third) {
        // Any two of the three stretches can be swapped, so leave the longest in place.
        while (tour_.steps(third, first) < std::max(tour_.steps(first, second), tour_.steps(second, third))) {
            first = std::exchange(second, std::exchange(third, first));
        }
        const int b = tour_.next(first);
        const int c = tour_.next(second);
        const int e = tour_.next(third);
        length_ += distance(first, c) + distance(third, b) + distance(second, e) - distance(first, b) -
                   distance(second, c) - distance(third, e);
        wake({first, second, third, b, c, e});
        tour_.reverse(b, second);
        tour_.reverse(c, third);
        tour_.reverse(second, c);
    }

    const Distances& distances_;
    bool symmetric_;
    std::vector<Length> leaving_;
    std::vector<Length> entering_;
    CyclicOrder tour_;
    std::vector<std::vector<int>> neighbors_;  ///< nearest first
    std::vector<int> waiting_;                 ///< cities whose edges have changed since they were looked at
    std::vector<bool> is_waiting_;
    Length length_ = 0;
};

std::vector<int> free_tour(const Distances& distances, const GivesUp& gives_up) try {
    const int size = distances.size();
    constexpr int most_perturbations = 20'000;
    constexpr int rounds_between_checks = 16;  // of `gives_up`, which may read the clock
    TourImprover improver(distances,
                          is_symmetric(distances) ? std::nullopt : std::optional(Assignment(distances, gives_up)));
    std::mt19937 random(1);  // the standard fixes its sequence
    std::vector<int> tour = improver.cities();
    Length shortest = improver.length();
    for (int round = 0; size >= 4 && round < std::min(size * size, most_perturbations); ++round) {
        if (round % rounds_between_checks == 0 && gives_up && gives_up()) {
            break;
        }
        // Allowing a little more than the best leads out of a local optimum.
        improver.perturb(random, shortest + shortest / size / 2);
        if (improver.length() < shortest) {
            shortest = improver.length();
            tour = improver.cities();
        }
    }
    std::ranges::rotate(tour, std::ranges::find(tour, 0));
    return tour;
} catch (const GaveUp&) {
    return nearest_neighbor_tour(distances);
}

/// Distances under which leaving out a fixed edge costs more than exchanging three edges can gain.
Distances favoring(Distances distances, const FixedEdges& fixed) {
    constexpr std::int32_t edges_exchanged = 3;
    std::int32_t longest = 0;
    for (int from = 0; from < distances.size(); ++from) {
        longest = std::max(longest, std::ranges::max(distances[from]));
    }
    const std::int32_t divisor = longest < INT32_MAX / (edges_exchanged + 2) ? 1 : edges_exchanged + 2;
    for (int from = 0; from < distances.size(); ++from) {
        for (std::int32_t& distance : distances[from]) {
            distance = distance / divisor + longest / divisor * edges_exchanged + 1;
        }
        distances[from][from] = 0;
    }
    for (const auto& [from, to] : fixed.pairs) {
        distances[from][to] = 0;
        distances[to][from] = fixed.are_directed ? distances[to][from] : 0;
    }
    return distances;
}

}  // namespace

std::vector<int> quick_tour(const Distances& distances, const GivesUp& gives_up, const FixedEdges& fixed) {
    validate(distances);
    validate(fixed, distances.size());
    return fixed.pairs.empty() ? free_tour(distances, gives_up)
                               : with_fixed_edges(free_tour(favoring(distances, fixed), gives_up), fixed);
}

}  // namespace backtrack::salesman
