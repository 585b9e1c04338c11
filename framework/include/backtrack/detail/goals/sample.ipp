#pragma once

#include <algorithm>
#include <atomic>
#include <limits>

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/frontier/team.hpp"
#include "backtrack/detail/goals/sample.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION Draws::Draws(const BigCount& total, std::size_t count, std::uint64_t seed) {
    if (total == 0) {
        return;
    }
    std::size_t bits = 0;
    for (BigCount power = 1; power < total; power += BigCount(power)) {
        ++bits;
    }
    Random random(derive_seed(seed, 0));
    std::vector<BigCount> drawn;
    while (drawn.size() < count) {
        BigCount place = random.below(std::uint64_t{1} << bits % 32);
        for (std::size_t half_words = bits / 32; half_words != 0; --half_words) {
            place = place * (std::uint64_t{1} << 32) + (random.next() >> 32);
        }
        if (place < total) {
            drawn.push_back(std::move(place));
        }
    }
    places = drawn;
    std::ranges::sort(places);
    places.erase(std::ranges::unique(places).begin(), places.end());
    for (const BigCount& place : drawn) {
        order.push_back(static_cast<std::size_t>(std::ranges::lower_bound(places, place) - places.begin()));
    }
}

BACKTRACK_DEFINITION std::optional<Status> WalkingSampler::accept(Slice& slice, StopSignal& /*stop_signal*/) {
    constexpr std::size_t most_notes = 1 << 16;
    if (slice.counters.solutions != 0 && slices_++ % slices_per_note_ == 0) {
        notes_.push_back({*slice.found, solutions_});
    }
    solutions_ += static_cast<std::uint64_t>(slice.counters.solutions);
    if (notes_.size() == most_notes) {
        std::size_t place = 0;
        std::erase_if(notes_, [&](const Note& /*note*/) { return place++ % 2 == 1; });
        slices_per_note_ *= 2;
    }
    return std::nullopt;
}

BACKTRACK_DEFINITION std::vector<std::unique_ptr<SliceResults>> WalkingSampler::look_up(const Draws& draws,
                                                                                        const Settings& settings,
                                                                                        RunResult& result) {
    std::vector<std::uint64_t> places;
    places.reserve(draws.places.size());
    for (const BigCount& place : draws.places) {
        places.push_back(static_cast<std::uint64_t>(place.saturated()));
    }
    const auto first_place_of = [&](std::size_t note) {
        return note == notes_.size() ? places.end() : std::ranges::lower_bound(places, notes_[note].solutions_before);
    };
    Settings rest = settings;
    rest.seconds -= result.statistics.seconds;
    StopSignal stop_signal(rest);
    std::vector<std::unique_ptr<SliceResults>> found(places.size());
    std::vector<std::unique_ptr<Worker>> workers(settings.threads);
    std::atomic<std::uint64_t> nodes = 0;
    Team(settings.threads).run(notes_.size(), true, [&](std::size_t note, unsigned thread) {
        std::optional<Interval> interval = Interval{notes_[note].start};
        std::uint64_t passed = notes_[note].solutions_before;
        for (auto place = first_place_of(note), end = first_place_of(note + 1);
             place != end && !stop_signal.raised();) {
            if (!interval) {
                throw_unstable_moves();
            }
            workers[thread] = workers[thread] ? std::move(workers[thread]) : make_worker();
            Slice slice = workers[thread]->work({.interval = *interval, .budget = {unlimited, *place + 1 - passed}},
                                                rest, stop_signal, std::numeric_limits<double>::infinity());
            if (slice.error) {
                stop_signal.raise(Status::interrupted);
                std::rethrow_exception(slice.error);
            }
            nodes += slice.counters.nodes;
            passed += static_cast<std::uint64_t>(slice.counters.solutions);
            interval = std::move(slice.rest);
            if (slice.results) {
                found[static_cast<std::size_t>(place++ - places.begin())] = std::move(slice.results);
            }
        }
    });
    result.statistics.nodes += nodes;
    result.statistics.seconds += stop_signal.seconds();
    result.status = stop_signal.raised() ? stop_signal.reason() : result.status;
    return found;
}

}  // namespace backtrack::detail
