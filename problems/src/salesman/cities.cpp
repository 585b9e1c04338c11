#include "backtrack/problems/salesman/cities.hpp"

#include <algorithm>
#include <stdexcept>

namespace backtrack::salesman {

namespace {

using Chain = std::vector<int>;

/// The paths that the edges make, with each city in one. Throws std::invalid_argument if they make anything else.
std::vector<Chain> chains_of(const FixedEdges& fixed, int cities) {
    std::vector<Chain> chains(cities);
    std::vector<int> chain_of(cities);
    for (int city = 0; city < cities; ++city) {
        chains[city] = {chain_of[city] = city};
    }
    for (const auto& [from, to] : fixed.pairs) {
        if (std::min(from, to) < 0 || std::max(from, to) >= cities || from == to) {
            throw std::invalid_argument("a fixed edge must join two cities");
        }
        Chain& first = chains[chain_of[from]];
        Chain& second = chains[chain_of[to]];
        if (&first == &second) {
            const auto steps = (std::ranges::find(first, to) - std::ranges::find(first, from) + cities) % cities;
            if (steps == 1 || (steps == cities - 1 && !fixed.are_directed)) {
                continue;  // it is there already, or closes the whole tour
            }
            throw std::invalid_argument("the fixed edges make a cycle that leaves cities out");
        }
        if (first.back() != from && !fixed.are_directed) {
            std::ranges::reverse(first);
        }
        if (second.front() != to && !fixed.are_directed) {
            std::ranges::reverse(second);
        }
        if (first.back() != from || second.front() != to) {
            throw std::invalid_argument("a city has more fixed edges than a tour can use");
        }
        for (const int city : std::exchange(second, {})) {
            chain_of[first.emplace_back(city)] = chain_of[from];
        }
    }
    std::erase(chains, Chain());
    return chains;
}

}  // namespace

bool FixedEdges::touches(int city) const {
    return std::ranges::any_of(pairs, [&](const auto& pair) { return pair.first == city || pair.second == city; });
}

bool FixedEdges::are_in(std::span<const int> tour) const {
    std::vector<int> next(tour.size());
    for (std::size_t step = 0; step < tour.size(); ++step) {
        next[tour[step]] = tour[(step + 1) % tour.size()];
    }
    return std::ranges::all_of(pairs, [&](const auto& pair) {
        return next[pair.first] == pair.second || (!are_directed && next[pair.second] == pair.first);
    });
}

void validate(const FixedEdges& fixed, int cities) { chains_of(fixed, cities); }

std::vector<int> with_fixed_edges(const std::vector<int>& tour, const FixedEdges& fixed) {
    if (fixed.are_in(tour)) {
        return tour;
    }
    std::vector<Chain> chains = chains_of(fixed, static_cast<int>(tour.size()));
    std::vector<int> mended;
    for (const int city : tour) {
        const auto chain = std::ranges::find_if(chains, [&](const Chain& each) { return each.front() == city; });
        if (chain != chains.end()) {
            mended.insert(mended.end(), chain->begin(), chain->end());
        }
    }
    std::ranges::rotate(mended, std::ranges::find(mended, tour.front()));
    return mended;
}

Cities open_paths(const Cities& cities, std::optional<int> from, std::optional<int> to) {
    const int size = cities.distances.size();
    Cities paths{Distances(size + 1), cities.decimals, cities.names, cities.fixed, cities.notes};
    paths.names.emplace(paths.names.begin());
    for (int city = 0; city < size; ++city) {
        std::ranges::copy(cities.distances[city], paths.distances[city + 1].begin() + 1);
    }
    for (auto& [first, second] : paths.fixed.pairs) {
        ++first;
        ++second;
    }
    if (paths.fixed.pairs.empty()) {
        paths.fixed.are_directed = !is_symmetric(cities.distances);
    }
    if (from) {
        paths.fixed.pairs.emplace_back(0, *from + 1);
    }
    if (to) {
        paths.fixed.pairs.emplace_back(*to + 1, 0);
    }
    if (from && from == to && size > 1) {
        throw std::invalid_argument("a path must end at another city than its first");
    }
    validate(paths.distances);
    validate(paths.fixed, size + 1);
    return paths;
}

}  // namespace backtrack::salesman
