#include "backtrack/problems/salesman/distances.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace backtrack::salesman {

void validate(const Distances& distances) {
    if (distances.size() < 1 || distances.size() > max_cities) {
        throw std::invalid_argument("there must be from 1 to " + std::to_string(max_cities) + " cities");
    }
    for (int city = 0; city < distances.size(); ++city) {
        if (distances[city][city] != 0 || std::ranges::min(distances[city]) < 0) {
            throw std::invalid_argument("no distance may be negative, and that from a city to itself must be 0");
        }
    }
}

bool is_symmetric(const Distances& distances) {
    for (int from = 0; from < distances.size(); ++from) {
        for (int to = 0; to < from; ++to) {
            if (distances[from][to] != distances[to][from]) {
                return false;
            }
        }
    }
    return true;
}

Length tour_length(const Distances& distances, std::span<const int> tour) {
    Length length = 0;
    for (std::size_t step = 0; step < tour.size(); ++step) {
        length += distances[tour[step]][tour[(step + 1) % tour.size()]];
    }
    return length;
}

}  // namespace backtrack::salesman
