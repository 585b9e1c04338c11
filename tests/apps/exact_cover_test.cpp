#include <sstream>

#include "support/catch.hpp"
#include "support/program.hpp"

using nlohmann::json;
using namespace test;

TEST_CASE("exact-cover prints options by their names, in the file's order") {
    write_file("colors.dlx", "p q r | x y\np q x y:A\np r x:A y\np x:B\nq x:A\nr y:B\n");
    CHECK(backtrack("solve exact-cover - < colors.dlx").out == "p r x:A y\nq x:A\n");
    const json solved = summary("solve exact-cover colors.dlx");
    CHECK(solved["solution"] == json::parse(R"([["p", "r", "x:A", "y"], ["q", "x:A"]])"));
    CHECK(solved["options"] == json{1, 3});
    CHECK(solved["strategy"] == "bitsets");
}

TEST_CASE("exact-cover tells a faulty file from one with no solution") {
    const Ran faulty = shell(R"(printf 'a b\na\nc\n' | backtrack count exact-cover -)");
    CHECK(faulty.status == 2);
    CHECK_THAT(faulty.err, containing("line 3: the item 'c' is unknown"));
    const Ran bare = shell(R"(printf 'a b\na\n' | backtrack solve exact-cover -)");
    CHECK(bare.status == 1);
    CHECK_THAT(bare.err, containing("'b' is in no option"));
}

TEST_CASE("exact-cover takes sparse sets for a large sparse file") {
    REQUIRE(shell("for n in 2000 24000; do { seq -s ' ' $n; seq $n; } > $n.dlx; done").status == 0);
    CHECK(summary("count exact-cover 2000.dlx")["strategy"] == "sparse-sets");
    CHECK(backtrack("count exact-cover 2000.dlx --strategy bitsets").out == "1\n");
    CHECK_THAT(backtrack("count exact-cover 24000.dlx --strategy bitsets").err, containing("over 64 MiB"));
}

TEST_CASE("the strategies of exact-cover pass check, and agree") {
    write_file("meeting.dlx", "budget hiring | ann\nbudget ann:mon\nbudget ann:tue\nhiring ann:mon\n");
    const Ran checked = backtrack("check exact-cover meeting.dlx --format json --time-limit 1h");
    CHECK(checked.status == 0);
    CHECK(checked.records().size() == 2);
    CHECK(backtrack("compare exact-cover meeting.dlx --repeats 1").status == 0);
    CHECK_THAT(backtrack("tree exact-cover meeting.dlx").out, containing("budget ann:mon"));
}

TEST_CASE("exact cover counts match the published ones", "[instances]") {
    const std::string folder = std::string(BACKTRACK_INSTANCES) + "/exact_cover/";
    std::istringstream table(read_file(folder + "answers.tsv"));
    std::string row;
    REQUIRE(std::getline(table, row));
    int files = 0;
    for (; std::getline(table, row); ++files) {
        const std::string name = folder + row.substr(0, row.find('\t'));
        CAPTURE(name);
        CHECK(summary("count exact-cover " + name)["count"] == row.substr(row.rfind('\t') + 1));
    }
    CHECK(files > 0);
}
