#include "backtrack/detail/parallel/schedule.hpp"

#include <random>

#include "support/catch.hpp"

using namespace backtrack::detail;

namespace {

bool holds(const Interval& interval, const Path& path) { return path >= interval.next && interval.reaches(path); }

/// Every path of 1 to `depth` moves with ranks below 4.
std::vector<Path> all_paths(std::size_t depth) {
    std::vector<Path> paths{{}};
    for (std::size_t at = 0; at < paths.size(); ++at) {
        for (std::uint64_t rank = 0; rank < 4 && paths[at].size() < depth; ++rank) {
            Path longer = paths[at];
            longer.push_back(rank);
            paths.push_back(longer);
        }
    }
    paths.erase(paths.begin());
    return paths;
}

}  // namespace

TEST_CASE("the pieces of an interval hold each of its nodes exactly once, in order") {
    const std::vector<Path> paths = all_paths(4);
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 300; ++trial) {
        CAPTURE(trial);
        const auto [start, next] =
            std::ranges::minmax({paths[random() % paths.size()], paths[random() % paths.size()]});
        Interval whole{next, random() % (std::min(common_prefix(start, next), next.size() - 1) + 1)};
        whole.stop = random() % 2 == 0 ? unlimited : next[whole.floor] + 1 + random() % 3;
        const std::vector<Interval> pieces =
            divide(whole, start, {2 + random() % 4, 1 + random() % 3, random() % 2 == 0 ? unlimited : random() % 4});

        REQUIRE(std::ranges::is_sorted(pieces, {}, &Interval::next));
        const auto misplaced = std::ranges::count_if(paths, [&](const Path& path) {
            return std::ranges::count_if(pieces, [&](const Interval& piece) { return holds(piece, path); }) !=
                   (holds(whole, path) ? 1 : 0);
        });
        REQUIRE(misplaced == 0);
    }
}

TEST_CASE("work ahead of an unfinished slice is bounded") {
    Schedule schedule({}, 2, unlimited);
    const auto finish = [&](const Task& task, std::size_t bulk) {
        Slice slice;
        slice.bulk = bulk;
        slice.rest = task.interval;
        slice.rest->next = {task.interval.next.empty() ? 1 : task.interval.next[0] + 1};
        schedule.finish(task.ticket, std::move(slice));
    };
    finish(*schedule.take(), 1);
    REQUIRE(schedule.commit());
    const Task slow = *schedule.take();

    finish(*schedule.take(), 100'000);
    CHECK_FALSE(schedule.take());
    CHECK_FALSE(schedule.commit());

    schedule.finish(slow.ticket, {});
    CHECK(schedule.commit());
    CHECK(schedule.commit());
    CHECK(schedule.take());
}
