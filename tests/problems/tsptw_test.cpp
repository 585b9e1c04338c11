#include <algorithm>
#include <numeric>
#include <random>
#include <sstream>

#include "backtrack/problems/salesman/timed_places_file.hpp"
#include "backtrack/problems/salesman/timed_tour.hpp"
#include "support/catch.hpp"

namespace tsptw_test {

using namespace backtrack;
using namespace backtrack::salesman;

namespace {

TimedPlaces read(const std::string& text) {
    std::istringstream input(text);
    return read_timed_places(input);
}

/// Travel times with zeros and no triangle inequality, and windows up to `width` around a random tour's visits. With
/// `spoil`, one window moves, which may leave no tour.
TimedPlaces random_places(std::mt19937& random, int size, Time width, bool spoil) {
    const Time range = random() % 3 == 0 ? 4 : 30;
    const auto below = [&](Time end) { return static_cast<Time>(random() % end); };
    TimedPlaces places{SquareMatrix<Time>(size), std::vector<Window>(size)};
    std::vector<int> tour(size);
    for (int place = 0; place < size; ++place) {
        std::ranges::generate(places.travel[place], [&] { return below(range); });
        tour[place] = place;
        std::swap(tour[place], tour[place == 0 ? 0 : 1 + below(place)]);
    }
    Time time = places.windows[0].opens = below(5);
    const auto slack = [&] { return below(1 + width * range); };
    for (int step = 1; step < size; ++step) {
        time += places.travel[tour[step - 1]][tour[step]] + below(3);
        places.windows[tour[step]].opens = std::max<Time>(0, time - slack());
        places.windows[tour[step]].closes = time + slack();
    }
    places.windows[0].closes = time + places.travel[tour.back()][0] + slack();
    if (spoil) {
        Window& window = places.windows[below(size)];
        window.closes = window.opens /= 2;
    }
    return places;
}

/// Tries every order, and checks the model's rules at each state from which a tour can be finished.
class Oracle {
public:
    Oracle(const TimedPlaces& places, const TimedTour& model) : places_(places), model_(model) {}

    std::optional<Time> least_travel() {
        return places_.size() == 1 ? 0 : extend(1, 0, places_.windows[0].opens, 0, model_.root());
    }

    bool rules_are_sound = true;

private:
    /// `state` is the model's for the same visits, unless the model has lost them.
    std::optional<Time> extend(unsigned visited, int last, Time time, Time travel,
                               const std::optional<TimedTour::State>& state) {
        std::optional<Time> least;
        const Time home = places_.travel[last][0];
        if (visited == low_bits<unsigned>(places_.size()) && time + home <= places_.windows[0].closes) {
            least = travel + home;
        }
        for (const int next : bit_indices(~visited & low_bits<unsigned>(places_.size()))) {
            const Time leg = places_.travel[last][next];
            const Time start = std::max(time + leg, places_.windows[next].opens);
            if (start <= places_.windows[next].closes) {
                const auto found = extend(visited | 1U << next, next, start, travel + leg, follow(state, next));
                least = found && (!least || found < least) ? found : least;
            }
        }
        rules_are_sound = rules_are_sound && (!least || (state && state->least_travel <= *least));
        return least;
    }

    std::optional<TimedTour::State> follow(const std::optional<TimedTour::State>& state, int next) const {
        bool offered = false;
        if (state && !model_.order().misses_a_window(next, model_.start_at(*state, next), state->unvisited)) {
            model_.for_each_move(*state, [&](int move) { offered = offered || move == next; });
        }
        return offered ? model_.child(*state, next) : std::nullopt;
    }

    const TimedPlaces& places_;
    const TimedTour& model_;
};

std::optional<Time> travel_of(const TimedPlaces& places, std::vector<int> visits) {
    visits.push_back(0);
    Time time = places.windows[0].opens;
    Time travel = 0;
    int last = 0;
    for (const int next : visits) {
        const Time leg = last == next ? 0 : places.travel[last][next];
        time = std::max(time + leg, places.windows[next].opens);
        if (time > places.windows[next].closes) {
            return std::nullopt;
        }
        travel += leg;
        last = next;
    }
    return std::ssize(visits) == places.size() ? std::optional(travel) : std::nullopt;
}

auto solve(const TimedPlaces& places, Preparation preparation = Preparation::walks) {
    return timed_tours(places, preparation).minimize(travel_time, least_travel_time, Beam{}).value();
}

}  // namespace

TEST_CASE("no rule loses a tour with time windows, and the beam finds the best") {
    int infeasible = 0;
    for (unsigned seed = 0; seed < 160; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const TimedPlaces places = random_places(random, 1 + static_cast<int>(seed % 8), seed / 8 % 3, seed % 3 == 0);
        for (const Preparation preparation : {Preparation::walks, Preparation::textbook}) {
            const TimedTour model(places, preparation);
            Oracle oracle(places, model);
            const std::optional<Time> least = oracle.least_travel();
            REQUIRE(oracle.rules_are_sound);
            const auto best = solve(places, preparation);
            REQUIRE(best.cost == least);
            REQUIRE((!least || travel_of(places, best.solution->moves) == least));
            infeasible += least ? 0 : 1;
        }
    }
    CHECK(infeasible >= 10);
}

// Only with this many orders does the bound make its table.
TEST_CASE("the table of walks is a bound, and agrees with the textbook model") {
    int stronger = 0;
    for (unsigned seed = 0; seed < 16; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const TimedPlaces places = random_places(random, 11 + static_cast<int>(seed % 2), 6, seed % 4 == 0);
        const auto textbook = solve(places, Preparation::textbook);
        REQUIRE(solve(places).cost == textbook.cost);
        if (textbook.solution) {
            const TimedTour model(places, Preparation::walks);
            TimedTour::State state = model.root();
            stronger += state.least_travel == textbook.cost ? 1 : 0;
            for (const int next : textbook.solution->moves) {
                REQUIRE(state.least_travel <= textbook.cost);
                state = model.child(state, next).value();
            }
        }
    }
    CHECK(stronger >= 4);
}

TEST_CASE("256 places fit") {
    std::mt19937 random(1);
    const TimedPlaces places = random_places(random, TimedPlaces::max_size, 0, false);
    const auto best = solve(places);
    REQUIRE(best.solution);
    CHECK(travel_of(places, best.solution->moves) == best.cost);
}

TEST_CASE("decimals are exact") {
    // As doubles, 0.1 + 0.2 is more than 0.3.
    const std::string matrix = "3\n0 0.1 9\n9 0 0.2\n1 9 0\n0 100\n0 100\n";
    CHECK(solve(read(matrix + "0 0.3\n")).cost == 13);
    CHECK_FALSE(solve(read(matrix + "0 0.299999999\n")).solution);

    const TimedPlaces places = read("2\n0 7\n1.50 0.0000\n1e1 2.5E+1\n.125 30\n");
    CHECK(places.decimals == 3);
    CHECK(places.travel[0][1] == 7000);
    CHECK(places.travel[1][0] == 1500);
    CHECK(places.windows == std::vector<Window>{{10000, 25000}, {125, 30000}});
}

TEST_CASE("times as a program prints them are rounded, and make no tour late") {
    const TimedPlaces places =
        read("3\n0 0.6666666666666666 9\n9 0 0.6666666666666666\n1 9 0\n0 1e9\n0 9\n0 1.3333333333333333\n");
    CHECK(places.decimals == 10);
    CHECK(solve(places).cost == 23333333334);
}

TEST_CASE("time windows are read as LKH-3 and Solomon write them") {
    const TimedPlaces expected = read("2\n0 5\n7 0\n0 50\n5 20\n");
    for (const char* text :
         {"TYPE : TSPTW\nDIMENSION : 2\nSERVICE_TIME : 2\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 4\n"
          "TIME_WINDOW_SECTION\n2 5 20\n1 0 50\nDEPOT_SECTION\n1\n-1\nEOF\n",
          "!! two\n\nCUST NO. XCOORD. YCOORD. DEMAND READY TIME DUE DATE SERVICE TIME\n\n1 0 0 0 0 50 0\n2 3.00 4.00 9 "
          "5 20 2\n999 0 0 0 0 0 0\n"}) {
        const TimedPlaces places = read(text);
        CHECK((places.travel[0][1] == 5 && places.travel[1][0] == 7 && places.service == 2));
        CHECK(places.windows == expected.windows);
    }
}

TEST_CASE("times may wrap, and have comments") {
    const TimedPlaces expected = read("2\n0 7\n8 0\n0 50\n5 20\n");
    for (const char* text : {"2 0 7 8 0 0 50 5 20", "# two\r\n2\r\n\r\n0\t7 \r\n8 0 # back\r\n0 50\r\n5 20\r\n# sum: 0",
                             "2\n0\n7 8\n0 0 50\n5\n20\n"}) {
        CHECK(read(text).travel == expected.travel);
        CHECK(read(text).windows == expected.windows);
    }
}

TEST_CASE("a bad file of time windows gets its line and the cause") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"# nothing\n", "there are no places"},
        {"NAME: x\n", "line 1: the number of places must be an integer, not 'NAME:'"},
        {"257\n", "line 1: the number of places must be from 1 to 256, not 257"},
        {"2\n0 1\n1\n0 9\n0 9\n", "line 3: row 2 must have 2 numbers, not 1"},
        {"2\n0 1\n1 0\n0 9 3\n0 9\n", "line 4: window 1 must have 2 numbers, not 3"},
        {"2\n0 1\n1 0\n0 9\n", "line 4: the file ends before window 2 of 2 is complete"},
        {"2\n0 1\n1 0\n0 9\n5 4\n", "line 5: window 2 closes before it opens"},
        {"2\n0 1\n1 0\n0 9\n0 9\n2\n", "line 6: '2' follows the last of the 2 windows"},
        {"2\n0 x\n", "line 2: a time must be a number such as 12 or 12.5, not 'x'"},
        {"2\n0 1,5\n", "line 2: a time must be a number such as 12 or 12.5, not '1,5'"},
        {"2\n0 -1\n", "line 2: a time must not be negative"},
        {"2\n0 1e30\n1 0\n0 9\n0 9\n", "below 10^12"},
        {"2\n0 5000000000\n0.001 0\n0 9\n0 9\n", "more than 12 digits"},
    }));
    CHECK_THROWS_WITH(read(text), containing(message));
    CHECK_THROWS_WITH(timed_tours({SquareMatrix<Time>(2), {{}}}), containing("each with a window"));
}

}  // namespace tsptw_test
