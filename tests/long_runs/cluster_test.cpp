// The protocol between ranks, with threads for processes.

#include <atomic>
#include <future>
#include <thread>

#include "long_runs/questions.hpp"
#include "long_runs/thread_network.hpp"
#include "mpi/link.hpp"
#include "support/catch.hpp"

using namespace backtrack;
using namespace std::chrono_literals;
using namespace test;

namespace {

using Program = std::function<Reply(int rank, const Setup&)>;

/// What each rank replied, or the message that it threw. Rank 0 works slowly, so that the others get their share.
std::vector<Reply> run_ranks(int ranks, const Program& program, std::size_t* packets = nullptr) {
    Mailboxes post;
    post.boxes.resize(ranks);
    const auto dawdle = [] {
        std::this_thread::sleep_for(300us);
        return false;
    };
    std::vector<std::future<Reply>> running;
    running.reserve(ranks);
    for (int rank = 0; rank < ranks; ++rank) {
        running.push_back(std::async(std::launch::async, [&, rank] {
            try {
                return program(rank, {{}, link_over(std::make_unique<ThreadNetwork>(post, rank)), dawdle});
            } catch (const std::runtime_error& error) {
                return Reply{Status::interrupted, error.what()};
            }
        }));
    }
    std::vector<Reply> replies;
    replies.reserve(ranks);
    for (std::future<Reply>& each : running) {
        replies.push_back(each.get());
    }
    REQUIRE(std::ranges::all_of(post.boxes, std::ranges::empty));
    if (packets != nullptr) {
        *packets += post.packets;
    }
    return replies;
}

Trial large(std::uint64_t seed) {
    for (;; seed += 1000) {
        Trial trial = open_ended(seed);
        trial.split = 1 + seed % 4;
        if (const std::uint64_t nodes = Oracle(trial, false).nodes; nodes > 40 && nodes < 200) {
            return trial;
        }
    }
}

}  // namespace

TEST_CASE("every rank gets the outcome of one thread") {
    std::size_t packets = 0;
    for (std::uint64_t seed = 0; seed < 70; ++seed) {
        CAPTURE(seed);
        const auto question = static_cast<Question>(seed % questions);
        Trial trial = large(seed);
        if (question == Question::count && seed % 2 == 0) {
            (seed % 4 == 0 ? trial.node_limit : trial.solution_limit) = 3 + seed;
        }
        const int ranks = 2 + static_cast<int>(seed % 3);
        const auto program = [&](int, const Setup& setup) { return ask(trial, question, setup); };
        REQUIRE(run_ranks(ranks, program, &packets) == std::vector(ranks, ask(trial, question)));
    }
    CHECK(packets > 1500);
}

TEST_CASE("a cluster's checkpoint resumes without it") {
    for (std::uint64_t seed = 0; seed < 14; ++seed) {
        CAPTURE(seed);
        const Folder folder;
        const Trial trial = large(seed);
        const auto question = static_cast<Question>(seed % questions);
        std::atomic<int> looks = 0;
        run_ranks(3, [&](int, Setup setup) {
            setup.checkpoint.emplace(folder / "file");
            setup.stop = [&, dawdle = setup.stop] { return dawdle() || ++looks > 12; };
            return ask(trial, question, setup);
        });
        REQUIRE(ask(trial, question, {Checkpoint(folder / "file")}) == ask(trial, question));
    }
}

TEST_CASE("ranks that fail, leave or disagree hang nobody") {
    const Trial trial = large(0);
    const Reply right = ask(trial, Question::count);
    const auto absent = [&](int missing) {
        return [&, missing](int rank, const Setup& setup) {
            return rank == missing ? Reply{Status::complete, "gone"} : ask(trial, Question::count, setup);
        };
    };
    CHECK(run_ranks(3, absent(1))[0] == right);
    CHECK(run_ranks(3, absent(0))[1].value == "rank 0 has ended");

    const auto differing = run_ranks(2, [&](int rank, const Setup& setup) {
        return ask(trial, rank == 0 ? Question::count : Question::minimize, setup);
    });
    CHECK(differing[0].value == "rank 1 is making another search than rank 0");
    CHECK(differing[1].value == "the search failed on rank 0");
}

TEST_CASE("what rank 0 shares is in its memory once") {
    constexpr int ranks = 6;
    const std::vector<std::string> input{std::string(5000, 'x')};
    Mailboxes post;
    post.boxes.resize(ranks);
    std::vector<std::future<bool>> received;
    received.reserve(ranks);
    for (int rank = 0; rank < ranks; ++rank) {
        received.push_back(std::async(std::launch::async, [&, rank] {
            return detail::Link(std::make_unique<ThreadNetwork>(post, rank))
                       .share(rank == 0 ? input : std::vector<std::string>{}) == input;
        }));
    }
    CHECK(std::ranges::count_if(received, &std::future<bool>::get) == ranks);
    CHECK(std::ranges::count_if(post.buffers, [](const auto& bytes) { return bytes->size() >= 5000; }) == 1);
}
