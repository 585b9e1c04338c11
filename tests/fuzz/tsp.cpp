#include "backtrack/problems/salesman/city_file.hpp"
#include "backtrack/problems/salesman/held_karp.hpp"
#include "backtrack/problems/salesman/quick_tour.hpp"
#include "fuzz.hpp"

void fuzz::read(std::istream& input) {
    using namespace backtrack::salesman;
    const Distances distances = read_cities(input).distances;
    validate(distances);
    if (distances.size() <= 8) {
        const std::vector<int> tour = quick_tour(distances);
        expect(HeldKarp(distances, tour).root().least_length <= tour_length(distances, tour),
               "the bound is at most a tour's length");
    }
}
