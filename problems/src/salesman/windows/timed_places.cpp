#include "backtrack/problems/salesman/timed_places.hpp"

#include <algorithm>
#include <stdexcept>

namespace backtrack::salesman {

Time TimedPlaces::unit() const {
    Time power = 1;
    for (int place = 0; place < decimals; ++place) {
        power *= 10;
    }
    return power;
}

void validate(const TimedPlaces& places) {
    if (places.size() < 1 || places.size() > TimedPlaces::max_size || std::ssize(places.windows) != places.size()) {
        throw std::invalid_argument("there must be from 1 to 256 places, each with a window");
    }
    if (places.decimals < 0 || places.decimals > TimedPlaces::max_decimals) {
        throw std::invalid_argument("times must have from 0 to 12 decimals");
    }
    const auto in_range = [](Time time) { return time >= 0 && time <= TimedPlaces::max_time; };
    for (int place = 0; place < places.size(); ++place) {
        const auto [opens, closes] = places.windows[place];
        if (!in_range(opens) || !in_range(closes) || !std::ranges::all_of(places.travel[place], in_range)) {
            throw std::invalid_argument("every time must be from 0 to 10^12");
        }
        if (closes < opens) {
            throw std::invalid_argument("a window must not close before it opens");
        }
    }
}

}  // namespace backtrack::salesman
