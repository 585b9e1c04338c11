#include "support/catch.hpp"
#include "support/program.hpp"

using namespace test;

TEST_CASE("the examples print the known answers") {
    CHECK(shell("queens").out == "14200\n");
    CHECK(shell("graceful").out == "1328 permutations in 332 classes\n");
    CHECK(shell("permutations_to_queens").out == "40320\n92\n");
    CHECK(shell("golomb").out.ends_with("0 1 4 10 18 23 25\n0 1 4 9 15 22 32 34\n0 1 5 12 25 27 35 41 44\n"));
    CHECK_THAT(shell("compare").out, containing("fault in 'no-corners': it cuts move 1"));
    CHECK(shell("walks").out == "1\n4\n12\n36\n100\n284\n780\n2172\n5916\n16268\n44100\n");
}

TEST_CASE("a user's own program has the verbs without the problem word") {
    CHECK(shell("langford count 8").out == "300\n");
    CHECK(shell("langford list 3").out == "3 1 2 1 3 2\n2 3 1 2 1 3\n");
    CHECK(shell("langford solve 5").status == 1);
    CHECK_THAT(shell("langford --help").out, containing("Usage: langford VERB N [OPTIONS]"));
    CHECK_THAT(shell("langford count 17").err, containing("langford: N must be a whole number from 1 to 16"));
}

TEST_CASE("check tests an optimisation's bounds as well as its count") {
    const Ran checked = shell("coins check 12");
    CHECK(checked.status == 0);
    CHECK_THAT(checked.out, containing("rising, solve: no fault") && containing("rising, count: no fault"));
}

TEST_CASE("the examples that remember states print the known answers") {
    CHECK(shell("dominoes count 12 --memory 1G").out == "53060477521960000\n");
    CHECK(shell("dominoes count 6 --prune none").out == "6728\n");
    CHECK(shell("dominoes count 6 --memory 2K --threads 3").out == "6728\n");
    CHECK(shell("dominoes count 8 --stats --format json").records().back()["table"]["name"] == "profile");
    CHECK(shell("dominoes count 8 --memory lots").status == 2);
    CHECK(shell("dominoes check 4").status == 0);
    // The hardest board with one wall, from Michael Fogleman's enumeration.
    CHECK(shell("rush_hour IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM").out.starts_with("60 moves: "));
    CHECK(shell("rush_hour ooooooooooooAAoxoooooooooooooooooooo").out == "no solution\n");
    CHECK(shell("rush_hour AAB").status == 2);
}

TEST_CASE("counts with tables reach the known large numbers", "[heavy]") {
    CHECK(shell("dominoes count 18").out == "548943583215388338077567813208427340288\n");
    CHECK(shell("peg_solitaire").out == "40861647040079968\n");
}
