#include "support/catch.hpp"
#include "support/program.hpp"

using nlohmann::json;
using namespace test;

namespace {

/// The only short way round is 1 3 2 4, of length 10.
const std::string one_way_streets =
    "TYPE: ATSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n"
    "0 9 1 9\n9 0 9 3\n9 2 0 9\n4 9 9 0\nEOF\n";

/// Two rows of cities 10 apart, so that the shortest tour is 10 for each.
std::string two_rows(int cities) {
    std::string text =
        "TYPE: TSP\nDIMENSION: " + std::to_string(cities) + "\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n";
    for (int city = 0; city < cities; ++city) {
        text +=
            std::to_string(city + 1) + " " + std::to_string(city / 2 * 10) + " " + std::to_string(city % 2 * 10) + "\n";
    }
    return text;
}

/// The quickest tour, 1 2 3, would reach place 3 at time 3.
std::string deliveries(const std::string& last_window) {
    return "3\n0 1 2\n2.25 0 2\n1 3.1 0\n0 50\n0 50\n" + last_window + "\n";
}

}  // namespace

TEST_CASE("tsp gives the tour by the file's numbers, with every strategy and method") {
    write_file("streets.atsp", one_way_streets);
    const std::string strategy = GENERATE("assignments", "addresses", "held-karp", "spanning-tree", "permutations");
    const std::string command = "solve tsp streets.atsp --strategy " + strategy;
    CHECK(test::backtrack(command).out == "length: 10\n1 3 2 4\n");
    for (const std::string method : {"depth-first", "restarts", strategy < "p" ? "discrepancies" : "beam"}) {
        const json record = summary(std::string(command).append(" --method ").append(method));
        CHECK(record["solution"] == json{1, 3, 2, 4});
        CHECK(record["objective"] == 10);
        CHECK(record["bound"] == 10);
    }
    CHECK(test::backtrack(command + " --better-than 10").status == 1);
}

TEST_CASE("tsp gives tours and paths by a table's names, in its unit") {
    write_file("stops.csv", "name,x,y\nMill,0,0\nOld Forge,1.5,0\nQuay,1.5,2\nMill gate,0,0\n");
    CHECK(summary("solve tsp stops.csv")["objective"] == 6);
    CHECK(summary("solve tsp stops.csv --from Quay")["solution"][0] == "Quay");
    CHECK(summary("solve tsp stops.csv --path")["objective"] == 3.5);
    CHECK(test::backtrack("solve tsp stops.csv --path --from 'Old Forge' --to Mill").out ==
          "length: 4.5\n\"Old Forge\" Quay \"Mill gate\" Mill\n");
    CHECK(test::backtrack("solve tsp stops.csv --path --better-than 3.5").status == 1);
    write_file("fixed.tsp", two_rows(4) + "FIXED_EDGES_SECTION\n1 4\n-1\n");
    CHECK(summary("solve tsp fixed.tsp")["objective"] == 48);
}

TEST_CASE("a stopped tsp has a tour and a true bound") {
    write_file("rows.tsp", two_rows(30));
    CHECK(summary("solve tsp rows.tsp")["objective"] == 300);
    const json stopped = summary("solve tsp rows.tsp --strategy permutations --max-nodes 1000");
    CHECK(stopped["status"] == "node_limit");
    CHECK(stopped["solution"].size() == 30);
    CHECK(stopped["objective"] > 300);
    CHECK(stopped["bound"] <= 300);
}

TEST_CASE("tsp refuses what it cannot honour") {
    write_file("rows.tsp", two_rows(4));
    check_refused("solve tsp rows.tsp --to 2", "--to needs --path");
    check_refused("solve tsp rows.tsp --path --from 9", "no city is called '9'");
    check_refused("solve tsp rows.tsp --path --from 2 --to 2", "another city");
    check_refused("solve tsp rows.tsp --metric taxi", "choose from: euclidean");
    write_file("streets.atsp", one_way_streets);
    check_refused("solve tsp streets.atsp --metric euclidean", "--metric is for coordinates");
    write_file("many.tsp", two_rows(258));
    check_refused("solve tsp many.tsp --strategy permutations", "at most 256 cities");
}

TEST_CASE("tsptw keeps to the windows, and counts from 1 in text and from 0 in JSON") {
    const std::string command = std::string("solve tsptw places --strategy ") + GENERATE("walks", "quickest-arcs");
    write_file("places", deliveries("0 3"));
    CHECK(test::backtrack(command).out == "length: 4\n1 2 3\n");

    write_file("places", deliveries("0 2.99"));
    CHECK(test::backtrack(command).out == "length: 7.35\n1 3 2\n");
    for (const std::string method : {"depth-first", "a-star", "beam"}) {
        const json record = summary(std::string(command).append(" --method ").append(method));
        CHECK(record["solution"] == json{0, 2, 1});
        CHECK(record["objective"].dump() == "7.35");
        CHECK(record["bound"].dump() == "7.35");
    }
    CHECK(test::backtrack(command + " --better-than 7.36").status == 0);
    CHECK(test::backtrack(command + " --better-than 7.35").status == 1);

    write_file("places", deliveries("0 1.99"));
    const Ran none = test::backtrack(command);
    CHECK(none.out == "no solution\n");
    CHECK(none.status == 1);
    CHECK(summary(command)["bound"].is_null());
}

TEST_CASE("tsptw gives whole times as integers, and a bad file's line") {
    write_file("places", "2\n0 7\n8 0\n0 50\n5 20\n");
    CHECK(summary("solve tsptw places")["objective"].dump() == "15");
    write_file("places", deliveries("4 3"));
    check_refused("solve tsptw places", "line 7: window 3 closes before it opens");
}
