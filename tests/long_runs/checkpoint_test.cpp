#include <atomic>
#include <fstream>
#include <mutex>
#include <set>
#include <sstream>
#include <thread>

#include "long_runs/questions.hpp"
#include "support/catch.hpp"

using namespace backtrack;
using namespace std::chrono_literals;
using namespace test;

namespace {

std::string contents(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

void overwrite(const std::filesystem::path& file, const std::string& text) {
    std::ofstream(file, std::ios::binary) << text;
}

/// One whose tree has some hundred nodes.
Trial sizable() {
    for (std::uint64_t seed = 0;; ++seed) {
        if (Trial trial = open_ended(seed); trial.depth_limit == no_limit && Oracle(trial, true).nodes > 200) {
            return trial;
        }
    }
}

}  // namespace

TEST_CASE("a run that is stopped and resumed again and again ends as an unbroken one does") {
    int resumptions = 0;
    for (std::uint64_t seed = 0; seed < 700; ++seed) {
        CAPTURE(seed);
        const Folder folder;
        const auto question = static_cast<Question>(seed % questions);
        Trial trial = open_ended(seed / questions * 11 + seed % 11);
        trial.solution_limit = seed % 5 == 0 && question == Question::count ? 1 + seed % 13 : no_limit;
        const Reply unbroken = ask(trial, question);

        std::mt19937_64 random(seed);
        for (std::uint64_t patience = 1;; patience += 1 + patience / 4, ++resumptions) {
            Trial part = trial;
            part.threads = 1 + static_cast<unsigned>(random() % 3);
            part.split = random() % 6;
            part.node_limit = random() % 3 == 0 ? 2 * patience : no_limit;
            std::atomic<std::uint64_t> looks = 0;
            const Reply reply =
                ask(part, question, {Checkpoint(folder / "file"), {}, [&] { return ++looks > patience; }});
            if (part.node_limit == no_limit && reply.status != Status::interrupted) {
                REQUIRE(reply == unbroken);
                break;
            }
        }
        REQUIRE(ask(trial, question, {Checkpoint(folder / "file")}) == unbroken);
    }
    CHECK(resumptions > 2000);
}

TEST_CASE("a file that was saved in mid-run resumes to the same end") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        const Folder folder;
        Trial trial = sizable();
        trial.threads = 3;
        trial.split = 1 + seed % 3;
        const auto question = static_cast<Question>(seed % 4);
        std::mutex mutex;
        std::set<std::string> versions;
        const auto keep_version = [&] {
            std::this_thread::sleep_for(50us);
            const std::lock_guard lock(mutex);
            versions.insert(contents(folder / "file"));
            return false;
        };
        const Reply whole = ask(trial, question, {Checkpoint(folder / "file", {.every = 1ms}), {}, keep_version});
        for (const std::string& version : versions) {
            overwrite(folder / "copy", version);
            REQUIRE(ask(trial, question, {Checkpoint(folder / "copy")}) == whole);
        }
    }
}

TEST_CASE("shards merge to the answer of the whole search") {
    for (std::uint64_t seed = 0; seed < 240; ++seed) {
        CAPTURE(seed);
        const Folder folder;
        const auto question = static_cast<Question>(seed % 4);
        const Trial trial = open_ended(seed / 4 * 7 + seed % 7);
        const auto count = static_cast<unsigned>(1 + seed % 5);
        std::vector<std::filesystem::path> files;
        for (unsigned index = 0; index < count; ++index) {
            files.push_back(folder / std::to_string(index));
            const auto shard = [&] { return Checkpoint(files.back(), {.shard = Shard{index, count}}); };
            Trial begun = trial;
            begun.node_limit = seed % 9;
            ask(begun, question, {shard()});
            REQUIRE(ask(trial, question, {shard()}).status == Status::shard_complete);
        }
        Reply merged = ask(trial, question, {Checkpoint::merge(files)});
        Reply whole = ask(trial, question);
        // Shards look past the first solution, and know less of the best.
        if (question != Question::count) {
            for (Reply* reply : {&merged, &whole}) {
                reply->value = reply->value.substr(0, reply->value.find(';'));
            }
        }
        REQUIRE(merged == whole);
    }
}

TEST_CASE("the time that dealing takes is on a shard's clock") {
    struct Fan {
        static int root() { return 0; }
        static bool is_solution(int depth) { return depth == 1; }
        static auto moves(int depth) { return std::views::iota(0, depth == 0 ? 4 : 0); }
        static int child(int depth, int /*move*/) { return depth + 1; }
    };
    const Folder folder;
    bool slept = false;  // at the first look, which is the dealer's
    const auto outcome = search(Fan{})
                             .stop_when([&] {
                                 std::this_thread::sleep_for(std::exchange(slept, true) ? 0ms : 50ms);
                                 return false;
                             })
                             .checkpoint(Checkpoint(folder / "file", {.shard = Shard{0, 2}}))
                             .count();
    CHECK(outcome.statistics().seconds >= 0.05);
}

TEST_CASE("merging names what is wrong with the shards") {
    const Folder folder;
    const Trial trial = sizable();
    const auto run = [&](const std::string& name, Shard shard, const Trial& asked) {
        ask(asked, Question::count, {Checkpoint(folder / name, {.shard = shard})});
        return folder / name;
    };
    Trial cut = trial;
    cut.node_limit = 1;
    Trial shallow = trial;
    shallow.depth_limit = 2;
    const auto zero = run("zero", {0, 6}, trial);
    const auto two = run("two", {2, 6}, trial);
    CHECK_THROWS_WITH(Checkpoint::merge({zero, two}), "missing shards of 6: 1, 3-5");
    CHECK_THROWS_WITH(Checkpoint::merge({zero, two, zero}), containing("shard 0 is given twice"));
    CHECK_THROWS_WITH(Checkpoint::merge({zero, run("a", {1, 2}, trial)}), containing("one of 2 shards, not of 6"));
    CHECK_THROWS_WITH(Checkpoint::merge({zero, run("b", {1, 6}, shallow)}), containing("its tree is another"));
    CHECK_THROWS_WITH(Checkpoint::merge({zero, run("c", {1, 6}, cut)}), containing("c' is not finished"));
    CHECK_THROWS_WITH(run("zero", {1, 6}, trial), containing("it is shard 0/6, not shard 1/6"));
    CHECK_THROWS_WITH(ask(trial, Question::shortest, {Checkpoint(folder / "d", {.shard = Shard{0, 2}})}),
                      containing("cannot be sharded"));
    CHECK_FALSE(std::filesystem::exists(folder / "d"));
}

TEST_CASE("a file that is damaged in any byte, or cut anywhere, is refused and left alone") {
    const Folder folder;
    Trial trial = sizable();
    trial.node_limit = 50;
    ask(trial, Question::count, {Checkpoint(folder / "file")});
    const std::string good = contents(folder / "file");
    const auto refusal = [&](const std::string& bad) {
        overwrite(folder / "file", bad);
        try {
            ask(trial, Question::count, {Checkpoint(folder / "file")});
        } catch (const CheckpointError& error) {
            REQUIRE(contents(folder / "file") == bad);
            return std::string(error.what());
        }
        return std::string();
    };
    for (std::size_t at = 1; at < good.size(); ++at) {
        CAPTURE(at);
        REQUIRE_THAT(refusal(good.substr(0, at)), containing("is truncated"));
        std::string altered = good;
        altered[at] ^= 1;
        REQUIRE_FALSE(refusal(altered).empty());
    }
    CHECK_THAT(refusal(good + "\n"), containing("altered"));
    CHECK_THAT(refusal(""), containing("is empty"));
    CHECK_THAT(refusal("my thesis\n"), containing("is not a checkpoint"));
    CHECK_THAT(refusal("backtrack checkpoint 3 whatever\n"), containing("from a newer version"));
}

TEST_CASE("a checkpoint serves one search and one run") {
    const Folder folder;
    const Trial trial = sizable();
    const auto file = [&](const char* size) { return Checkpoint(folder / "file", {.identity = {{"size", size}}}); };
    {
        const Checkpoint held = file("8");
        ask(trial, Question::count, {held});
        CHECK_THROWS_WITH(ask(trial, Question::count, {file("8")}), containing("in use by another run"));
    }
    CHECK_THROWS_WITH(ask(trial, Question::count, {file("9")}), containing("its size is \"8\", not \"9\""));
    CHECK_THROWS_WITH(ask(trial, Question::first, {file("8")}), containing("of another search"));
    Trial other = trial;
    ++other.tree.seed;
    CHECK_THROWS_WITH(ask(other, Question::count, {file("8")}), containing("of another search"));
    CHECK_THROWS_WITH(ask(trial, Question::count, {Checkpoint(folder / "no/such")}), containing("cannot write"));
    CHECK_THROWS_AS(Checkpoint(folder / "file", {.shard = Shard{2, 2}}), std::invalid_argument);
}

TEST_CASE("an exception leaves a file from which the search can go on") {
    const Folder folder;
    Trial trial = sizable();
    trial.split = 2;
    int looks = 0;
    trial.threads = 1;
    const auto fail = [&] {
        std::this_thread::sleep_for(200us);
        return ++looks == 40 ? throw std::range_error("mine") : false;
    };
    CHECK_THROWS_WITH(ask(trial, Question::count, {Checkpoint(folder / "file", {.every = 1ms}), {}, fail}), "mine");
    CHECK(ask(trial, Question::count, {Checkpoint(folder / "file")}) == ask(trial, Question::count));
}
