// How trees are divided among very many shards, and trees with very wide nodes or with parts that throw.

#include <ranges>
#include <set>

#include "backtrack/detail/random.hpp"
#include "checkpoint/shard_partitioner.hpp"
#include "long_runs/questions.hpp"
#include "support/catch.hpp"

using namespace backtrack;
using namespace test;

namespace {

/// A root with `width` children, all of them solutions.
struct Wide {
    int width;

    static int root() { return -1; }
    static bool is_solution(int at) { return at >= 0; }
    auto moves(int at) const { return std::views::iota(0, at < 0 ? width : 0); }
    static int child(int /*at*/, int move) { return move; }
};

using Files = std::vector<std::filesystem::path>;

Files files_in(const Folder& folder, const std::string& stem = "s") {
    return {folder / (stem + "0"), folder / (stem + "1"), folder / (stem + "2"), folder / (stem + "3")};
}

Checkpoint shard_of(const Files& files, unsigned index) { return Checkpoint(files[index], {.shard = Shard{index, 4}}); }

/// Each node has a number, which decides its moves and whether it is a solution. There are leaves at all depths.
struct Uneven {
    struct State {
        std::uint64_t number;
        int depth;
    };

    std::uint64_t seed;

    State root() const { return {seed, 0}; }
    static bool is_solution(const State& s) { return s.number % 3 == 0; }
    static auto moves(const State& s) {
        return std::views::iota(0, s.depth == 0 ? 7 : s.depth < 6 ? static_cast<int>(s.number % 7) : 0);
    }
    static State child(const State& s, int move) { return {detail::derive_seed(s.number, move), s.depth + 1}; }
};

/// Keeps a search to one shard's intervals, with sizes at which a few shards already form groups.
class SmallShard : public detail::RunHook {
public:
    explicit SmallShard(Shard shard, int scheme = detail::latest_shard_scheme,
                        detail::ShardSizes sizes = {8, 8, 30, 4, 3})
        : shard_(shard), scheme_(scheme), sizes_(sizes) {}

    std::unique_ptr<detail::HookSession> join(detail::Round& round) override {
        detail::StopSignal never(round.settings, round.clock);
        own = *detail::intervals_of_shard(round, shard_, scheme_, never, sizes_);
        round.start.open = own.intervals;
        return nullptr;
    }

    detail::ShardIntervals own;

private:
    Shard shard_;
    int scheme_;
    detail::ShardSizes sizes_;
};

struct SmallShardHolder : detail::CheckpointHolder {
    explicit SmallShardHolder(std::shared_ptr<SmallShard> hook) : HookHolder(std::move(hook)) {}
};

}  // namespace

TEST_CASE("shards in groups do each node once") {
    const unsigned shards = GENERATE(4, 5, 6, 11);
    const auto tree =
        search(Uneven{shards}).where([](const Uneven::State& s, int move) { return (s.number >> move) % 8 != 0; });
    Count solutions;
    std::uint64_t nodes = 0;
    std::set<std::uint64_t> hashes;
    for (unsigned index = 0; index < shards; ++index) {
        const auto shard = std::make_shared<SmallShard>(Shard{index, shards});
        const auto outcome = tree.checkpoint(SmallShardHolder(shard)).count();
        solutions += outcome.so_far();
        nodes += outcome.statistics().nodes;
        hashes.insert(shard->own.hash);
        CHECK(shard->own.intervals.size() >= 8);
        CHECK(std::ranges::is_sorted(shard->own.intervals, {}, &detail::Interval::next));
    }
    const auto whole = tree.count();
    CHECK(solutions == whole.value());
    CHECK(nodes == whole.statistics().nodes);
    CHECK(hashes.size() == 1);
}

TEST_CASE("a node with very many moves is dealt evenly") {
    const int first_allowed = GENERATE(0, 20'000);
    const auto wide = search(Wide{100'000}).where([=](int, int move) { return move >= first_allowed; });
    const Folder folder;
    const Files files = files_in(folder);
    const double share = (100'000 - first_allowed) / 4.0;
    for (unsigned index = 0; index < 4; ++index) {
        CHECK(std::abs(static_cast<double>(wide.checkpoint(shard_of(files, index)).count().so_far()) - share) <
              share / 100);
    }
    CHECK(wide.checkpoint(Checkpoint::merge(files)).count().value() == 100'000 - first_allowed);
}

// The file is shard 0/4 of this search, as version 0.1.0 left it after 10 nodes.
TEST_CASE("a wide shard of the first scheme resumes, and merges only with its like") {
    const auto wide = search(Wide{5000});
    const Folder folder;
    const Files files = files_in(folder);
    std::filesystem::copy_file(BACKTRACK_SOURCE_DIR "/tests/long_runs/wide-shard.ckpt", files[0]);
    for (unsigned index = 0; index < 4; ++index) {
        REQUIRE(wide.checkpoint(shard_of(files, index)).count().status() == Status::shard_complete);
    }
    CHECK_THROWS_WITH(Checkpoint::merge(files), containing("its shard scheme is 2, not 1"));
    std::filesystem::remove(files[0]);
    REQUIRE(wide.checkpoint(shard_of(files, 0)).count().status() == Status::shard_complete);
    CHECK(wide.checkpoint(Checkpoint::merge(files)).count().value() == 5000);
}

TEST_CASE("the first scheme gives each move to one shard, and up to 4,096 moves is the same as the second") {
    const auto count_of = [](int width, unsigned index, int scheme) {
        const auto hook = std::make_shared<SmallShard>(Shard{index, 4}, scheme, detail::ShardSizes{});
        return search(Wide{width}).checkpoint(SmallShardHolder(hook)).count().so_far();
    };
    Count total = 0;
    for (unsigned index = 0; index < 4; ++index) {
        CHECK(count_of(4096, index, 1) == count_of(4096, index, 2));
        total += count_of(5000, index, 1);
    }
    CHECK(total == 5000);
}

TEST_CASE("shards that stopped before a later search was dealt are unfinished") {
    const auto wide = search(Wide{9});
    const Folder folder;
    const Files files = files_in(folder);
    for (unsigned index = 0; index < 4; ++index) {
        const Checkpoint file = shard_of(files, index);
        (void)wide.checkpoint(file).count();
        REQUIRE(wide.checkpoint(file).stop_when([] { return true; }).count().status() == Status::interrupted);
    }
    CHECK_THROWS_WITH(Checkpoint::merge(files), containing("s3' is not finished"));
}

TEST_CASE("a search that follows merged shards can be saved") {
    const Folder folder;
    const Files files = files_in(folder);
    for (unsigned index = 0; index < 4; ++index) {
        (void)search(Wide{9}).checkpoint(shard_of(files, index)).count();
    }
    const auto both = [&](const Checkpoint& file, std::uint64_t nodes) {
        CHECK(search(Wide{9}).checkpoint(file).count().value() == 9);
        return search(Wide{50}).checkpoint(file).node_limit(nodes).count().so_far();
    };
    CHECK(both(Checkpoint::merge(files, folder / "sum"), 21) == 20);
    CHECK(both(Checkpoint(folder / "sum"), 0) == 20);
}

TEST_CASE("a checkpoint does not fail on a part of the tree that the search never reaches") {
    const Folder folder;
    const auto wide =
        search(Wide{9}).where([](int, int move) { return move < 5 ? true : throw std::range_error("late"); });
    CHECK(wide.checkpoint(Checkpoint(folder / "file")).first().value()->state == 0);
    CHECK_THROWS_WITH(wide.checkpoint(Checkpoint(folder / "count")).count(), "late");
}
