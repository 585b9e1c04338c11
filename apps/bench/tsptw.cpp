// Tours with time windows beside a hand-written doubling beam. Times include preparation, but not reading the file.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "backtrack/problems/salesman/timed_places_file.hpp"
#include "backtrack/problems/salesman/timed_tour.hpp"
#include "doubling_beam.hpp"
#include "harness.hpp"
#include "window_rules.hpp"

namespace backtrack::bench {

namespace {

using salesman::TimedPlaces;
using salesman::TimedTour;

/// The hand-written beam stops here, so its time, and the ratio, may be too low.
constexpr std::chrono::seconds beam_time_limit{20};

/// The library's model for the hand-written beam, which leaves the engine as the only difference.
struct ModelRules {
    using State = TimedTour::State;

    TimedTour tour;

    State root() const { return tour.root(); }

    std::uint64_t hash(const State& s) const {
        const std::uint64_t mixed = (s.unvisited.hash() ^ s.place * 0xbf58476d1ce4e5b9) * 0x9e3779b97f4a7c15;
        return (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15;
    }

    void expand(const State& s, std::int64_t best, const auto& yield) const {
        tour.for_each_move(s, [&](int next) {
            if (!tour.order().misses_a_window(next, tour.start_at(s, next), s.unvisited)) {
                const auto child = tour.child(s, next);
                if (child && child->least_travel < std::min(best, salesman::WalkBound::never)) {
                    yield(*child);
                }
            }
        });
    }
};

hand_written::BeamResult by_hand(const hand_written::TourRules auto& rules, int size) {
    return hand_written::doubling_beam(rules, size, std::chrono::steady_clock::now() + beam_time_limit);
}

hand_written::BeamResult all_by_hand(const TimedPlaces& places) {
    const int size = places.size();
    return size <= 64    ? by_hand(hand_written::WindowRules<1>(places), size)
           : size <= 128 ? by_hand(hand_written::WindowRules<2>(places), size)
                         : by_hand(hand_written::WindowRules<4>(places), size);
}

Work by_framework(const TimedPlaces& places, unsigned threads) {
    return [&places, threads] {
        const auto tours = salesman::timed_tours(places).threads(threads);
        const auto best = tours.minimize(salesman::travel_time, salesman::least_travel_time, Beam{}).value();
        return best.cost.value_or(hand_written::no_tour);
    };
}

struct TimedFile {
    std::string name;
    TimedPlaces places;
    std::uint64_t optimum = 0;
    double seconds = 0;  ///< of the framework on one thread
};

TimedFile read_and_solve(const std::string& path) {
    std::ifstream input(path, std::ios::binary);
    TimedFile file{std::filesystem::path(path).filename().string(), salesman::read_timed_places(input)};
    salesman::Time total = 0;
    for (int place = 0; place < file.places.size(); ++place) {
        total = std::max(total + std::ranges::max(file.places.travel[place]), file.places.windows[place].closes);
    }
    if (total > hand_written::greatest_total) {
        throw std::runtime_error(path + " has times too large for the hand-written program");
    }
    const auto start = std::chrono::steady_clock::now();
    file.optimum = by_framework(file.places, 1)();
    file.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return file;
}

/// Prints a row for each file, in milliseconds, since many take less than one.
void compare_with_beam(const std::vector<TimedFile>& files, int repeats,
                       const std::function<hand_written::BeamResult(const TimedPlaces&)>& beam) {
    std::vector<double> ratios;
    for (const TimedFile& file : files) {
        bool proved = true;
        const Work rival = [&]() -> std::uint64_t {
            const hand_written::BeamResult result = beam(file.places);
            proved = result.proved;
            return proved ? result.travel : file.optimum;
        };
        Comparison times = compare(rival, by_framework(file.places, 1), 1);
        if (const double longer = std::max(times.first_seconds, times.second_seconds); longer < 2) {
            times = compare(rival, by_framework(file.places, 1), longer < 0.01 ? 10 * repeats : repeats);
        }
        fmt::print("  {:<32} {:>9.3f} ms {:>9.3f} ms {:>7.2f}  {:.2f} to {:.2f}{}\n", file.name,
                   1000 * times.first_seconds, 1000 * times.second_seconds, times.ratio, times.least_ratio,
                   times.greatest_ratio, proved ? "" : "; stopped without a proof");
        std::fflush(stdout);
        ratios.push_back(times.ratio);
    }
    print_geometric_mean(ratios);
}

}  // namespace

void tsptw(const Options& options) {
    if (options.files.empty()) {
        fmt::print("\nTime windows: skipped; it needs --files INSTANCE...\n");
        return;
    }
    std::vector<TimedFile> files;
    std::ranges::transform(options.files, std::back_inserter(files), read_and_solve);

    print_heading("Time windows", "hand-written", "backtrack");
    compare_with_beam(files, options.repeats, all_by_hand);

    print_heading("The same model in both", "hand-written", "backtrack");
    compare_with_beam(files, options.repeats, [](const TimedPlaces& places) {
        return by_hand(ModelRules{TimedTour(places, salesman::Preparation::walks)}, places.size());
    });

    constexpr double least_seconds_to_share = 0.05;
    print_heading("Time windows on two threads", "one", "two");
    for (const TimedFile& file : files) {
        if (file.seconds >= least_seconds_to_share) {
            print_scaling(file.name, by_framework(file.places, 1), by_framework(file.places, 2), options.repeats);
        }
    }
}

}  // namespace backtrack::bench
