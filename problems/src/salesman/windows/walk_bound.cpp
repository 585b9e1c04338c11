#include "backtrack/problems/salesman/walk_bound.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "walk_table.hpp"

namespace backtrack::salesman {

namespace {

/// For each place, parts of the time of every usable arc: no arc is quicker than `leaving[from] + entering[to]`.
struct ArcShares {
    std::vector<Time> leaving;
    std::vector<Time> entering;
};

void for_each_usable_arc(const VisitOrder& order, const auto& visit) {
    for (int from = 0; from < order.least_travel.size(); ++from) {
        order.successors[from].for_each([&](int to) { visit(from, to); });
        if (from != 0 && order.after[from].empty()) {
            visit(from, 0);
        }
    }
}

ArcShares share_arcs(const TimedPlaces& places, const VisitOrder& order) {
    const std::vector most(places.size(), TimedPlaces::max_time);
    ArcShares shares{most, most};
    for_each_usable_arc(order, [&](int from, int to) {
        shares.leaving[from] = std::min(shares.leaving[from], places.travel[from][to]);
    });
    for_each_usable_arc(order, [&](int from, int to) {
        shares.entering[to] = std::min(shares.entering[to], places.travel[from][to] - shares.leaving[from]);
    });
    return shares;
}

/// The median of what arcs take beyond their shares, which is the scale on which rewards matter.
Time typical_excess(const TimedPlaces& places, const VisitOrder& order, const ArcShares& shares) {
    std::vector<Time> excesses{1};
    for_each_usable_arc(order, [&](int from, int to) {
        if (const Time excess = places.travel[from][to] - shares.leaving[from] - shares.entering[to]; excess > 0) {
            excesses.push_back(excess);
        }
    });
    const auto middle = excesses.begin() + std::ssize(excesses) / 2;
    std::ranges::nth_element(excesses, middle);
    return *middle;
}

/// Roughly how many sets of places a tour may have visited at some point: for each place as the most urgent one left,
/// any of the less urgent ones that may come before it.
std::int64_t estimate_sets(const VisitOrder& order) {
    constexpr int most_counted = 48;
    const int size = order.least_travel.size();
    const auto urgency = [&](int place) { return std::pair(order.windows[place].closes, place); };
    std::int64_t sets = 0;
    for (int place = 1; place < size; ++place) {
        int optional = 0;
        for (int other = 1; other < size; ++other) {
            optional += !order.after[place].contains(other) && urgency(other) > urgency(place) ? 1 : 0;
        }
        sets += std::int64_t{1} << std::min(optional, most_counted);
    }
    return sets;
}

/// Subgradient ascent: raises the rewards of the places that the cheapest walk misses, and lowers those of the places
/// that it repeats, by steps that shrink to about a hundredth. Returns the rewards that gave the highest bound.
std::vector<std::int64_t> improve_rewards(WalkTable& table, std::vector<std::int64_t> rewards, std::int64_t rounds,
                                          double step, const GivesUp& gives_up) {
    constexpr int slots = 4;
    constexpr double momentum = 0.6;
    constexpr std::int64_t greatest_reward = 4 * TimedPlaces::max_time * WalkBound::scale;
    std::vector<std::int64_t> best_rewards = rewards;
    std::int64_t best_bound = -WalkBound::never;
    std::vector<double> direction(rewards.size());
    for (std::int64_t round = 0; round < rounds; ++round) {
        heed(gives_up);
        const std::int64_t cost = table.fill(rewards, slots);
        if (cost >= WalkBound::never) {
            return rewards;
        }
        if (const std::int64_t bound = std::accumulate(rewards.begin(), rewards.end(), cost); bound > best_bound) {
            best_bound = bound;
            best_rewards = rewards;
        }
        const std::vector<int> visits = table.visits();
        double squares = 0;
        for (std::size_t place = 1; place < rewards.size(); ++place) {
            direction[place] = momentum * direction[place] + (1 - visits[place]);
            squares += direction[place] * direction[place];
        }
        if (std::ranges::max(visits) == 1 || squares == 0) {
            break;
        }
        const double factor = step * std::sqrt(static_cast<double>(rewards.size()) / squares);
        for (std::size_t place = 1; place < rewards.size(); ++place) {
            rewards[place] = std::clamp(rewards[place] + static_cast<std::int64_t>(factor * direction[place]),
                                        -greatest_reward, greatest_reward);
        }
        step *= static_cast<double>(rounds) / static_cast<double>(rounds + 5);
    }
    return best_rewards;
}

}  // namespace

WalkBound::WalkBound(const TimedPlaces& places) : rewards_(places.size()) {
    const auto quickest_into = [&](int to) {
        Time quickest = TimedPlaces::max_time;
        for (int from = 0; from < places.size(); ++from) {
            quickest = from == to ? quickest : std::min(quickest, places.travel[from][to]);
        }
        return quickest;
    };
    for (int place = 1; place < places.size(); ++place) {
        rewards_[place] = quickest_into(place) * scale;
    }
    ends_.assign(places.size(), quickest_into(0));
}

WalkBound::WalkBound(const TimedPlaces& places, const VisitOrder& order, const GivesUp& gives_up)
    : rewards_(places.size()), ends_(places.size()) {
    const ArcShares shares = share_arcs(places, order);
    for (int place = 0; place < places.size(); ++place) {
        rewards_[place] = place == 0 ? 0 : (shares.leaving[place] + shares.entering[place]) * scale;
        ends_[place] = shares.leaving[place] + shares.entering[0];
    }

    // The effort depends on the instance alone, and grows with the search that it may save.
    constexpr std::int64_t few_sets_a_place = 32;
    constexpr std::int64_t most_rounds = 200;
    constexpr std::int64_t most_arcs_followed = 40'000'000;
    const std::int64_t sets = estimate_sets(order);
    if (sets <= few_sets_a_place * places.size()) {
        return;
    }
    WalkTable table(places, order);
    const std::int64_t arcs = table.arc_count() + 1;
    const auto doublings = static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(4 * sets / arcs)));
    const std::int64_t rounds = std::min({12 + 5 * doublings, most_rounds, most_arcs_followed / arcs});
    const double first_step = static_cast<double>(typical_excess(places, order, shares) * scale) / 4;
    rewards_ = improve_rewards(table, rewards_, rounds, first_step, gives_up);
    table.fill(rewards_, static_cast<int>(std::clamp<std::int64_t>(most_arcs_followed / arcs, 4, 64)));
    walks_ = std::move(table.walks);
    starts_ = std::move(table.starts);
}

}  // namespace backtrack::salesman
