// Accelerators as the engine sees them, with a function in the place of a card.

#include <atomic>
#include <future>
#include <thread>

#include "long_runs/questions.hpp"
#include "long_runs/thread_network.hpp"
#include "mpi/link.hpp"
#include "support/catch.hpp"

namespace accelerators_test {

using namespace backtrack;
using namespace std::chrono_literals;

/// A random tree whose solutions each stand for 0 to 9. It counts them slowly, so that accelerators get their share.
struct Multiples : test::CopiedWithIota {
    static Count quickly(const test::Node& node) { return node.roll(5, 10); }

    Count multiplicity(const test::Node& node) const {
        std::this_thread::sleep_for(20us);
        return quickly(node);
    }
};

/// Changes the counts of a batch, whose number is given, or throws.
using Fault = std::function<void(int batch, std::vector<Count>& counts)>;

class Quick final : public Accelerator<test::Node> {
public:
    explicit Quick(Fault fault) : fault_(std::move(fault)) {}

    std::string name() const override { return "the test's device"; }

    std::optional<std::vector<Count>> multiplicities(std::span<const test::Node> solutions,
                                                     const std::function<bool()>& gives_up) override {
        std::vector<Count> counts(solutions.size());
        std::ranges::transform(solutions, counts.begin(), Multiples::quickly);
        if (fault_) {
            fault_(batches_++, counts);
        }
        return gives_up() ? std::nullopt : std::optional(counts);
    }

private:
    Fault fault_;
    int batches_ = 0;
};

/// Of some thousands of solutions.
auto weighed(std::uint64_t seed) {
    for (seed *= 1000;; ++seed) {
        const test::CopiedWithIota tree{{{seed, 9, 5, 2}}};
        if (const Count size = search(tree).count().value(); size > 1500 && size < 3000) {
            return search(Multiples{tree}).symmetry("weights", [](const test::Node& node, int move) {
                return move == 0 ? 1 : 1 + node.roll(20 + move, 2);
            });
        }
    }
}

template <class S>
S accelerated(const S& plain, int devices, const Fault& fault = {}) {
    const auto open = [=](Device /*device*/) {
        Accelerators<test::Node> opened;
        while (std::ssize(opened) < devices) {
            opened.push_back(std::make_unique<Quick>(fault));
        }
        return opened;
    };
    return plain.accelerators(open).device(Device::gpu);
}

void miscount_from_batch_6(int batch, std::vector<Count>& counts) {
    for (Count& count : counts) {
        count += batch >= 6 ? 1 : 0;
    }
}

TEST_CASE("accelerators change no count, and no place where a limit strikes") {
    for (std::uint64_t seed = 0; seed < 9; ++seed) {
        CAPTURE(seed);
        auto plain = weighed(seed).record_depths();
        plain = seed % 3 == 1 ? plain.node_limit(2000 + seed) : plain;
        plain = seed % 3 == 2 ? plain.solution_limit(static_cast<std::uint64_t>(plain.count().value() * 2 / 3)) : plain;
        const Outcome<Count> expected = plain.count();
        const auto helped = accelerated(plain, 1 + static_cast<int>(seed % 2)).threads(seed < 5 ? 1 : 2);
        const Outcome<Count> found = helped.count();
        CHECK(found.status() == expected.status());
        CHECK(found.so_far() == expected.so_far());
        CHECK(found.statistics().nodes_per_depth == expected.statistics().nodes_per_depth);
        CHECK(found.statistics().accelerated != 0);
        CHECK(helped.count<BigCount>().so_far() == BigCount(expected.so_far()));
    }
}

TEST_CASE("the device is honoured or refused") {
    const auto plain = weighed(1).node_limit(500);
    CHECK(accelerated(plain, 1).device(Device::cpu).count().statistics().accelerated == 0);
    CHECK(accelerated(plain, 0).device(Device::automatic).count().so_far() == plain.count().so_far());
    CHECK_THROWS_AS(accelerated(plain, 0).count(), DeviceError);
    CHECK_THROWS_AS(search(test::CopiedWithIota{{{1}}}).device(Device::gpu).first(), DeviceError);
    CHECK_THROWS_WITH(accelerated(plain, 1, [](int, std::vector<Count>& counts) { counts.clear(); }).count(),
                      containing("gave 0 counts for a batch of 1"));
}

TEST_CASE("a run moves between the processor and accelerators") {
    const test::Folder folder;
    const auto plain = weighed(2);
    Outcome<Count> found(0, Status::time_limit, {});
    for (int run = 0; !found.complete(); ++run) {
        found = (run % 2 == 0 ? accelerated(plain, 2) : plain)
                    .checkpoint(Checkpoint(folder / "f"))
                    .time_limit(8ms + run * 1ms)
                    .count();
    }
    CHECK(found.value() == plain.count().value());
    CHECK(found.statistics().nodes == plain.count().statistics().nodes);
}

TEST_CASE("a device that fails loses no work") {
    const test::Folder folder;
    const auto plain = weighed(3);
    const auto crash = [](int batch, std::vector<Count>& /*counts*/) {
        if (batch == 6) {
            throw DeviceError("it broke");
        }
    };
    CHECK_THROWS_WITH(accelerated(plain, 1, crash).checkpoint(Checkpoint(folder / "f")).count(), "it broke");
    CHECK(plain.checkpoint(Checkpoint(folder / "f")).node_limit(0).count().statistics().accelerated != 0);
    CHECK(plain.checkpoint(Checkpoint(folder / "f")).count().value() == plain.count().value());
}

TEST_CASE("a device that miscounts leaves none of its work in the checkpoint") {
    const test::Folder folder;
    const auto plain = weighed(4);
    const auto saved = [&](const std::string& name) {
        return plain.checkpoint(Checkpoint(folder / name)).node_limit(0).count().statistics().nodes;
    };
    (void)plain.checkpoint(Checkpoint(folder / "f")).node_limit(100).count();
    const auto slow_and_wrong = [](int batch, std::vector<Count>& counts) {
        std::this_thread::sleep_for(2ms);
        miscount_from_batch_6(batch, counts);
    };
    try {
        (void)accelerated(plain, 1, slow_and_wrong).checkpoint(Checkpoint(folder / "f", {.every = 1ms})).count();
        FAIL("the wrong counts were taken");
    } catch (const DeviceError& error) {
        CHECK_THAT(error.what(), containing("the test's device cannot be trusted") && containing("f.suspect"));
    }
    CHECK(saved("f") == 100);
    CHECK(saved("f.suspect") > 100);
    CHECK(plain.checkpoint(Checkpoint(folder / "f")).count().value() == plain.count().value());
}

TEST_CASE("the accelerators of other ranks work too, and their faults reach rank 0") {
    const auto plain = weighed(5);
    const auto on_two_ranks = [&](int devices, const Fault& fault) {
        test::Mailboxes post;
        post.boxes.resize(2);
        const auto count = [&](int rank) {
            auto own = detail::Access::adaptable(rank == 0 ? plain : accelerated(plain, devices, fault));
            detail::Access::settings(own).hooks.cluster = link_over(std::make_unique<test::ThreadNetwork>(post, rank));
            return own.count();
        };
        [[maybe_unused]] const auto follower = std::async(std::launch::async, count, 1);
        return count(0);
    };
    const Outcome<Count> found = on_two_ranks(2, {});
    CHECK(found.value() == plain.count().value());
    CHECK(found.statistics().accelerated != 0);
    const auto miscount = [](int /*batch*/, std::vector<Count>& counts) { counts.back() += 1; };
    CHECK_THROWS_WITH(on_two_ranks(1, miscount), containing("rank 1: the test's device cannot be trusted"));
    CHECK_THROWS_WITH(on_two_ranks(0, {}), containing("rank 1: a GPU was asked for"));
}

}  // namespace accelerators_test
