#include "backtrack/problems/salesman/timed_places_file.hpp"
#include "backtrack/problems/salesman/timed_tour.hpp"
#include "fuzz.hpp"

void fuzz::read(std::istream& input) {
    using namespace backtrack::salesman;
    const TimedPlaces places = read_timed_places(input);
    validate(places);
    if (places.size() <= 16) {
        expect(TimedTour(places, Preparation::walks).root().travel == 0, "a tour starts with no travel");
    }
}
