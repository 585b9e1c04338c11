// A large cluster, simulated: the real schedule and the real walk, with a clock that counts moves.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "backtrack/detail/parallel/schedule.hpp"
#include "backtrack/problems/queens/border_first.hpp"
#include "harness.hpp"

namespace backtrack::bench {

namespace {

using namespace backtrack::detail;

constexpr std::size_t workers = 1024;
constexpr double latency = 2e-3;           ///< of a message, with the wait until it is noticed
constexpr double seconds_to_serve = 5e-5;  ///< the leader's, for a slice that comes back

template <class M>
void simulate(const M& model, double moves_per_second) {
    Settings settings;
    StopSignal stop_signal(settings);
    CountGoal<M, false> goal(model, settings);
    const std::unique_ptr<Worker> worker = goal.make_worker();
    Schedule schedule({}, workers, unlimited, false);

    std::multimap<double, std::pair<std::uint64_t, Slice>> arrivals;
    std::size_t messages = 0;
    double now = 0;
    double busy = 0;
    double scheduling = 0;
    while (!schedule.over()) {
        while (arrivals.size() < workers) {
            const Stopwatch clock;
            const std::optional<Task> task = schedule.take();
            scheduling += clock.seconds();
            if (!task) {
                break;
            }
            const double seconds = slice_seconds(*task, 1, workers - 1);
            settings.forced_slice = std::max<std::uint64_t>(static_cast<std::uint64_t>(seconds * moves_per_second), 1);
            Slice slice = worker->work(*task, settings, stop_signal, seconds);
            const double taken = static_cast<double>(slice.counters.nodes) / moves_per_second;
            busy += taken;
            arrivals.emplace(now + 2 * latency + taken, std::pair(task->ticket, std::move(slice)));
            messages += 2;
        }
        auto arrival = arrivals.extract(arrivals.begin());
        now = std::max(now, arrival.key()) + seconds_to_serve;
        const Stopwatch clock;
        schedule.finish(arrival.mapped().first, std::move(arrival.mapped().second));
        scheduling += clock.seconds();
    }
    fmt::print("  {:>8.0f} s {:>7.1f}% {:>14.0f} {:>19.1f}%   {}\n", now, 100 * busy / (now * workers),
               static_cast<double>(messages) / now, 100 * scheduling / now, to_string(schedule.total().solutions));
}

}  // namespace

void simulation(const Options& /*options*/) {
    const auto queens = queens::with_symmetry(search(queens::BorderFirst(17)));
    fmt::print(
        "\nQueens 17 on {} simulated workers, slowed so that the run lasts\n  {:>10} {:>8} {:>14} {:>20}   count\n",
        workers, "length", "busy", "messages/s", "schedule's load");
    for (const double moves_per_second : {1e5, 2e4, 4e3}) {
        simulate(Access::model(queens), moves_per_second);
    }
}

}  // namespace backtrack::bench
