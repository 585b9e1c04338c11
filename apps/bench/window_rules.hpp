#pragma once

// The rules of a tour with time windows as one would write them by hand, for `doubling_beam`.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

#include "backtrack/problems/salesman/timed_places.hpp"

namespace backtrack::bench::hand_written {

/// Sums of times must fit an int.
inline constexpr int greatest_total = std::numeric_limits<int>::max() / 4;

/// For up to 64 places a word. A child is cut if some place can no longer be reached in
/// time. The bound is the greater of the sums of the quickest usable arcs into, and out of, the places that are left.
template <int Words>
    requires(Words > 0)
class WindowRules {
public:
    using Set = std::array<std::uint64_t, Words>;

    struct State {
        Set unvisited;
        int place;
        int time;
        int travel;
        int least_travel;
        int entering;  ///< the two sums
        int leaving;
    };

    explicit WindowRules(const salesman::TimedPlaces& places) : size_(places.size()), places_(size_) {
        for (int from = 0; from < size_; ++from) {
            places_[from].opens = static_cast<int>(places.windows[from].opens);
            places_[from].closes = static_cast<int>(places.windows[from].closes);
            for (const salesman::Time time : places.travel[from]) {
                travel_.push_back(static_cast<int>(time));
            }
        }
        find_deadlines();
        for (int from = 0; from < size_; ++from) {
            for (int to = 0; to < size_; ++to) {
                Place& source = places_[from];
                Place& target = places_[to];
                const int time = travel_[from * size_ + to];
                if (from != to && source.opens + time <= target.closes && !meet(source.after, target.before)) {
                    source.successors[to / 64] |= std::uint64_t{1} << to % 64;
                    source.quickest_out = std::min(source.quickest_out, time);
                    target.quickest_in = std::min(target.quickest_in, time);
                }
            }
        }
    }

    State root() const {
        State s{{}, 0, places_[0].opens, 0, 0, 0, 0};
        for (int place = 0; place < size_; ++place) {
            s.unvisited[place / 64] |= std::uint64_t{place != 0} << place % 64;
            s.entering += places_[place].quickest_in;
            s.leaving += places_[place].quickest_out;
        }
        return s;
    }

    std::uint64_t hash(const State& s) const {
        std::uint64_t hash = s.place * 0xbf58476d1ce4e5b9;
        for (const std::uint64_t word : s.unvisited) {
            hash = (hash ^ word) * 0x9e3779b97f4a7c15;
            hash ^= hash >> 32;
        }
        return hash * 0x9e3779b97f4a7c15;
    }

    void expand(const State& s, std::int64_t best, const auto& yield) const {
        const Place& here = places_[s.place];
        for (int word = 0; word < Words; ++word) {
            for (std::uint64_t rest = s.unvisited[word] & here.successors[word]; rest != 0; rest &= rest - 1) {
                const int next = 64 * word + std::countr_zero(rest);
                const Place& there = places_[next];
                const int leg = travel_[s.place * size_ + next];
                State child{s.unvisited,
                            next,
                            std::max(s.time + leg, there.opens),
                            s.travel + leg,
                            0,
                            s.entering - there.quickest_in,
                            s.leaving - here.quickest_out};
                child.least_travel = child.travel + std::max(child.entering, child.leaving);
                if (child.least_travel >= best || child.time > there.closes || is_late(there, child)) {
                    continue;
                }
                child.unvisited[word] ^= rest & -rest;
                if (child.unvisited == Set{}) {
                    const int home = travel_[static_cast<std::size_t>(next) * size_];
                    child.least_travel = child.travel += home;
                    if (child.time + home > places_[0].closes) {
                        continue;
                    }
                }
                yield(child);
            }
        }
    }

private:
    struct Place {
        int opens = 0;
        int closes = 0;
        int quickest_in = greatest_total / 256;
        int quickest_out = greatest_total / 256;
        Set before{};
        Set after{};
        Set successors{};
        std::vector<std::pair<int, int>>
            deadlines;  ///< the latest start here that reaches another place, and that place
    };

    static bool meet(const Set& first, const Set& second) {
        std::uint64_t common = 0;
        for (int word = 0; word < Words; ++word) {
            common |= first[word] & second[word];
        }
        return common != 0;
    }

    static bool is_late(const Place& place, const State& s) {
        if (meet(place.before, s.unvisited)) {
            return true;
        }
        for (auto each = place.deadlines.begin(); each != place.deadlines.end() && each->first < s.time; ++each) {
            if ((s.unvisited[each->second / 64] >> each->second % 64 & 1) != 0) {
                return true;
            }
        }
        return false;
    }

    void find_deadlines() {
        const int size = size_;
        std::vector<int> least = travel_;
        for (int via = 1; via < size; ++via) {
            for (int from = 0; from < size; ++from) {
                const int first_leg = least[from * size + via];
                if (places_[from].opens + first_leg <= places_[via].closes) {
                    for (int to = 0; to < size; ++to) {
                        least[from * size + to] = std::min(least[from * size + to], first_leg + least[via * size + to]);
                    }
                }
            }
        }
        for (int from = 1; from < size; ++from) {
            for (int to = 1; to < size; ++to) {
                const int latest = places_[to].closes - least[from * size + to];
                if (from != to && latest < places_[from].opens) {
                    places_[from].before[to / 64] |= std::uint64_t{1} << to % 64;
                    places_[to].after[from / 64] |= std::uint64_t{1} << from % 64;
                } else if (from != to && latest < places_[from].closes) {
                    places_[from].deadlines.emplace_back(latest, to);
                }
            }
            std::ranges::sort(places_[from].deadlines);
        }
    }

    int size_;
    std::vector<Place> places_;
    std::vector<int> travel_;
};

}  // namespace backtrack::bench::hand_written
