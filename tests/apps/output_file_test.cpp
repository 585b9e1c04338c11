// --output never loses an earlier result, and a listing goes on where it stopped.

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace test;

TEST_CASE("an old result stays until the new one is whole") {
    write_file("result", "old\n");
    shell(
        "backtrack list queens 20 --output result & until test -s result.part; do sleep 0.02; done; kill -KILL $!; "
        "wait");
    CHECK(read_file("result") == "old\n");
    CHECK(backtrack("count queens 6 --output result").status == 0);
    CHECK(read_file("result") == "4\n");
}

TEST_CASE("no output overwrites a checkpoint") {
    shell("rm -f other; backtrack count queens 9 --max-nodes 10 --checkpoint other");
    check_refused("count queens 6 --output other", "would overwrite the checkpoint");
    check_refused("compare queens 6 --output other", "would overwrite the checkpoint");
    CHECK(backtrack("resume other").out == "352\n");
}

TEST_CASE("a listing that is stopped or killed again and again ends as an unbroken one") {
    const std::string whole = backtrack("list queens 9").out;
    shell(
        "rm -f f boards*; backtrack list queens 9 --checkpoint f --output boards --max-nodes 500\n"
        "backtrack resume f --output mistyped\n"
        "while backtrack resume f --max-nodes 700; [ $? = 3 ]; do :; done");
    CHECK(read_file("boards") == whole);

    const std::string listing = "backtrack list queens 12 --strategy arrays ";
    shell("rm -f f boards*; for i in 1 2 3; do timeout -s KILL 0.06 " + listing +
          "--checkpoint f --checkpoint-every 5ms --output boards; done\n" + listing + "--checkpoint f --output boards");
    CHECK((read_file("boards") == shell(listing).out));
}

TEST_CASE("the shards of a listing have each solution once") {
    const Ran parts =
        shell("for i in 0 1 2; do rm -f s$i; backtrack list permutations 6 --shard $i/3 --checkpoint s$i; done | sort");
    CHECK(parts.out == backtrack("list permutations 6").out);
}

TEST_CASE("a time limit covers the preparation") {
    const nlohmann::json stopped =
        shell(
            "{ printf 'DIMENSION: 900\\nEDGE_WEIGHT_TYPE: EUC_2D\\nNODE_COORD_SECTION\\n'\n"
            "for i in $(seq 900); do echo $i $((i * i % 1009)) $((i * i * i % 997)); done; } >many.tsp\n"
            "backtrack solve tsp many.tsp --time-limit 1ms --format json")
            .records()
            .back();
    CHECK(stopped["status"] == "time_limit");
    CHECK(stopped["nodes"] == "0");
}
