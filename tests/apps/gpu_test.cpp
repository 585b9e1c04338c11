// `--device`, in the program that has the emulated cards of tests/cuda_emulation.

#include "support/catch.hpp"
#include "support/program.hpp"

namespace gpu_test {

using namespace test;

Ran with_cards(const std::string& arguments, const std::string& fault = "") {
    return shell("CUDA_EMULATION_FAULT='" + fault + "' backtrack-emulated " + arguments);
}

TEST_CASE("cards count beside the threads only if they are asked to", "[cards][heavy]") {
    const nlohmann::json helped =
        with_cards("count queens 17 --device gpu --threads 1 --stats --format json").records().back();
    CHECK(helped["count"] == "95815104");
    CHECK(helped["nodes"] == summary("count queens 17")["nodes"]);
    CHECK(helped.contains("accelerated"));
    CHECK(with_cards("count queens 16 --device gpu --unique").out == "1846955\n");
    CHECK(with_cards("count queens 8 --device gpu").out == "92\n");
    for (const std::string device : {"", "--device auto", "--device cpu"}) {
        CHECK(with_cards("count queens 14 " + device, "no-driver").out == "365596\n");
    }
}

TEST_CASE("--device gpu is refused where no card can do the work", "[cards][heavy]") {
    check_refused("count queens 12 --device tpu", "choose from: auto, cpu, gpu");
    check_refused("count queens 12 --device gpu --strategy vector", "it cannot count on a GPU");
    check_refused("solve queens 12 --device gpu", "it cannot solve on a GPU");
    check_refused("count queens 12 --device gpu --toroidal", "it cannot count on a GPU");
    CHECK(shell("CUDA_VISIBLE_DEVICES= backtrack count queens 12 --device gpu")
              .err.starts_with("backtrack: no GPU can be used"));
    for (const auto& [fault, cause] : {std::pair("no-driver", "NVIDIA's driver is missing"),
                                       {"no-card", "no CUDA-capable device"},
                                       {"full", "card 0 (emulation) is full: it has 10 MiB free"}}) {
        for (const std::string verb : {"count", "estimate", "check"}) {
            const Ran ran = with_cards(verb + " queens 12 --device gpu", fault);
            CHECK(ran.status == 2);
            CHECK(ran.out.empty());
            CHECK_THAT(ran.err, containing(cause));
        }
    }
}

TEST_CASE("a faulty card neither loses nor taints saved work", "[cards][heavy]") {
    for (const auto& [fault, cause] : {std::pair("no-driver", "driver is missing"),
                                       {"full", "is full"},
                                       {"crash 4", "failed to count: unspecified launch failure"},
                                       {"miscount 4", "cannot be trusted"}}) {
        CAPTURE(fault);
        shell("rm -f f f.suspect; backtrack count queens 19 --checkpoint f --max-nodes 500");
        const Ran ran = with_cards("resume f --device gpu --threads 1 --checkpoint-every 10ms", fault);
        CHECK(ran.status == 2);
        CHECK(ran.out.empty());
        CHECK_THAT(ran.err, containing(cause));
        const std::uint64_t saved = std::stoull(summary("resume f --max-nodes 0")["nodes"].get<std::string>());
        CHECK((std::string(fault).starts_with("crash") ? saved > 500 : saved == 500));
    }
    CHECK(backtrack("resume f").out == "4968057848\n");
}

TEST_CASE("shards and stopped runs move between cards and the processor", "[cards][heavy]") {
    shell("rm -f s0 s1");
    CHECK(with_cards("count queens 18 --device gpu --shard 0/2 --checkpoint s0 --max-nodes 3000").status == 3);
    CHECK(backtrack("resume s0").status == 0);
    CHECK(backtrack("count queens 18 --shard 1/2 --checkpoint s1 --max-nodes 3000").status == 3);
    CHECK(with_cards("resume s1 --device gpu").status == 0);
    CHECK(backtrack("merge s0 s1").out == "666090624\n");
}

TEST_CASE("a signal ends a count on cards, and saves it", "[cards][heavy]") {
    const Ran ran = shell(
        "rm -f f; backtrack-emulated count queens 20 --device gpu --checkpoint f --checkpoint-every 50ms & "
        "until grep -qs accelerated f || ! kill -0 $!; do sleep 0.02; done; kill -TERM $!; wait $!");
    CHECK(ran.status == 143);
    CHECK(ran.out.starts_with(">="));
    CHECK(ran.out == backtrack("resume f --max-nodes 0").out);
}

TEST_CASE("check and estimate use the cards", "[cards][heavy]") {
    const std::string check = "check queens 14 --device gpu --strategy ranked-halves --time-limit 2";
    const Ran good = with_cards(check);
    CHECK(good.status == 0);
    CHECK_THAT(good.out, containing("compared with card 1 (emulation)"));
    const Ran bad = with_cards(check, "miscount 0");
    CHECK(bad.status == 1);
    CHECK_THAT(bad.out, containing("multiplicity on card 0"));

    const nlohmann::json classes =
        with_cards("estimate queens 19 --device gpu --unique --format json").records().back();
    CHECK(classes["solutions"]["value"].get<double>() > 621012754 / 2.0);
    CHECK(classes["solutions"]["value"].get<double>() < 621012754 * 2.0);
    CHECK_THAT(with_cards("estimate queens 19 --device gpu", "miscount 0").err, containing("cannot be trusted"));
}

}  // namespace gpu_test
