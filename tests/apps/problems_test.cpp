#include "support/catch.hpp"
#include "support/program.hpp"

using nlohmann::json;
using namespace test;

namespace {

/// A five-cycle with a hub.
void write_wheel() {
    write_file("wheel.col", "p edge 6 10\ne 1 2\ne 2 3\ne 3 4\ne 4 5\ne 5 1\ne 6 1\ne 6 2\ne 6 3\ne 6 4\ne 6 5\n");
}

}  // namespace

TEST_CASE("coloring gives the chromatic number, or works with K colours") {
    write_wheel();
    const std::string strategy = GENERATE(" --strategy dsatur", " --strategy sequential");
    const json best = summary("solve coloring wheel.col" + strategy);
    CHECK(best["objective"] == 4);
    CHECK(best["bound"] == 4);
    CHECK(best["vertices"] == json{1, 2, 3, 4, 5, 6});
    CHECK(backtrack("solve coloring wheel.col" + strategy).out.starts_with("colors: 4\n1: "));
    CHECK(backtrack("count coloring wheel.col --colors 4" + strategy).out == "120\n");
    CHECK(backtrack("list coloring wheel.col --colors 4 --format json" + strategy).records().size() == 121);
    CHECK(backtrack("solve coloring wheel.col --colors 3" + strategy).status == 1);
    CHECK_THAT(backtrack("count coloring wheel.col" + strategy).err, containing("--colors"));

    const Ran stopped = backtrack("solve coloring wheel.col --max-nodes 1" + strategy);
    CHECK(stopped.status == 3);
    CHECK_THAT(stopped.out, containing("colors: 4 (not proved; none is better than "));
}

TEST_CASE("coloring goes by blocks, unless an option needs one tree") {
    write_wheel();
    CHECK(summary("solve coloring wheel.col")["objective"] == 4);
    CHECK(summary("solve coloring wheel.col --prune none --seed 3")["objective"] == 4);
    CHECK(backtrack("solve coloring wheel.col --colors 3").status == 1);
    CHECK(backtrack("list coloring wheel.col --colors 3").out.empty());
    CHECK(backtrack("list coloring wheel.col --colors 4 --format json").records().size() == 121);
    const json counted = summary("count coloring wheel.col --colors 4");
    CHECK(counted["strategy"] == "blocks");
    CHECK(counted["count"] == "120");
    const json swept = summary("count coloring wheel.col --colors 11");
    CHECK(swept["strategy"] == "sweep");
    CHECK(swept["count"] == std::to_string(11 * (9 * 9 * 9 * 9 * 9 - 9)));
    CHECK(backtrack("sample coloring wheel.col --colors 11").out.find(": ") != std::string::npos);
    CHECK(backtrack("check coloring wheel.col --colors 5 --strategy sweep").status == 0);
    for (const std::string option : {"--max-depth 9", "--max-solutions 500"}) {
        CHECK(summary("count coloring wheel.col --colors 4 " + option)["strategy"] == "dsatur");
        check_refused("count coloring wheel.col --colors 4 --strategy blocks " + option, "it has no use for");
    }
    shell(
        "rm -f s?; for i in 0 1; do backtrack count coloring wheel.col --colors 4 --shard $i/2 --checkpoint s$i; done");
    CHECK(backtrack("merge s0 s1").out == "120\n");

    // 3 * 2^199
    shell("seq 199 | awk '{print $1, $1 + 1}' >path.txt");
    CHECK(backtrack("count coloring path.txt --colors 3").out ==
          "2410407066388485413312943138511743903783304490674189252952064\n");
}

TEST_CASE("vertices are printed as the input names them") {
    write_file("friends.csv",
               "source,target\nAda,\"B \"\"b\"\"\"\nAda,</script>\n</script>,\"B \"\"b\"\"\"\nDee,Ada\nDee,Dee\n");
    const std::string strategy = GENERATE(" --strategy highest-bound", " --strategy bitsets", " --strategy lists");
    const Ran ran = shell("backtrack solve clique - <friends.csv" + strategy);
    CHECK(ran.out == "size: 3\nAda \"B \\\"b\\\"\" </script>\n");
    CHECK_THAT(ran.err, containing("self-loop"));
    CHECK(summary("solve clique friends.csv" + strategy)["solution"] == json{"Ada", "B \"b\"", "</script>"});
}

TEST_CASE("hamilton and knights count each tour once") {
    write_wheel();
    const std::string strategy = GENERATE(" --strategy edges", " --strategy path");
    CHECK(backtrack("count hamilton wheel.col" + strategy).out == "5\n");
    CHECK(backtrack("count hamilton wheel.col --path" + strategy).out == "40\n");
    CHECK(summary("solve hamilton wheel.col" + strategy)["solution"].size() == 6);
    CHECK(backtrack("count hamilton wheel.col --strategy reduced").out == "5\n");
    CHECK(backtrack("solve knights 4" + strategy).status == 1);
    CHECK(backtrack("solve knights 1" + strategy).out == "1\n");

    const json tour = summary("solve knights 6" + strategy)["solution"];
    REQUIRE(tour.size() == 36);
    for (std::size_t step = 1; step < tour.size(); ++step) {
        const auto moved = [&](int axis) {
            return std::abs(tour[step][axis].get<int>() - tour[step - 1][axis].get<int>());
        };
        CHECK(moved(0) * moved(1) == 2);
    }
}

TEST_CASE("tiles answers each board in turn, and a bad one loses no other") {
    write_file("boards", "1 2 3 4 0 5 7 8 6\n1 2 3 4 4 5 7 8 0\n2 1 3 4 5 6 7 8 0\n1 2 3 4 5 6 7 8 0\n");
    const Ran ran = backtrack("solve tiles boards --format json");
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, containing("boards: line 2: the tile 4 is repeated"));
    const std::vector<json> records = ran.records();
    REQUIRE(records.size() == 3);
    CHECK(records[0]["solution"] == json{5, 6});
    CHECK(records[0]["blank_moves"] == "RD");
    CHECK(records[1]["instance"] == 2);
    CHECK(records[1]["solution"].is_null());
    CHECK(records[2]["objective"] == 0);
}

TEST_CASE("tiles says when a board suits the other goal") {
    write_file("board", "1 0 2 3\n4 5 6 7\n8 9 10 11\n12 13 14 15\n");
    const Ran ran = backtrack("solve tiles board");
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, containing("solvable only with --goal blank-first"));
    CHECK(backtrack("solve tiles board --goal blank-first").out == "length: 1\n1\n");
}

TEST_CASE("bad input exits 2 with the file and the line") {
    write_wheel();
    write_file("huge.col", "c a comment\np edge 5000000000 1\ne 1 2\n");
    write_file("empty", "");
    const auto [arguments, message] =
        GENERATE(table<std::string, std::string>({{"solve clique huge.col", "huge.col: line 2"},
                                                  {"solve clique missing", "cannot read 'missing'"},
                                                  {"solve clique .", "folder"},
                                                  {"solve clique wheel.col --output wheel.col", "overwrite"},
                                                  {"count clique wheel.col", "cannot count"},
                                                  {"solve tiles empty", "no board"},
                                                  {"solve tiles empty --goal sideways", "blank-last, blank-first"}}));
    check_refused(arguments, message);
}
