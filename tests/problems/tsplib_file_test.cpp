#include "backtrack/problems/salesman/tsplib_file.hpp"

#include <sstream>

#include "support/catch.hpp"

namespace tsplib_file_test {

using namespace backtrack::salesman;

namespace {

Distances read(const std::string& text) {
    std::istringstream input(text);
    return read_tsplib(input);
}

/// The coordinates start on line 5.
std::string with_coordinates(const std::string& type, const std::string& cities, int size = 2) {
    return "TYPE: TSP\nDIMENSION: " + std::to_string(size) + "\nEDGE_WEIGHT_TYPE: " + type + "\nNODE_COORD_SECTION\n" +
           cities;
}

/// The weights start on line 6.
std::string with_weights(const std::string& format, const std::string& weights, int size = 4,
                         const std::string& type = "TSP") {
    return "TYPE: " + type + "\nDIMENSION: " + std::to_string(size) +
           "\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: " + format + "\nEDGE_WEIGHT_SECTION\n" + weights;
}

}  // namespace

TEST_CASE("each weight type rounds as TSPLIB says") {
    const auto [type, cities, distance] = GENERATE(table<std::string, std::string, int>({
        {"EUC_2D", "1 0 0\n2 1 1\n", 1},
        {"EUC_2D", "2 -1.5 0\n1 1e0 0\n", 3},
        {"EUC_3D", "1 0 0 0\n2 2 3 6\n", 7},
        {"CEIL_2D", "1 0 0\n2 1 1\n", 2},
        {"CEIL_2D", "1 0 0\n2 3 4\n", 5},
        {"MAN_2D", "1 0 0\n2 1.3 -2.3\n", 4},
        {"MAN_3D", "1 0 0 0\n2 1 -2 4\n", 7},
        {"MAX_2D", "1 0 0\n2 1.3 -2.6\n", 3},
        {"MAX_3D", "1 0 0 0\n2 1 -2 4\n", 4},
        {"ATT", "1 0 0\n2 10 0\n", 4},
        {"ATT", "1 0 0\n2 30 10\n", 10},
        // A degree is 111.3 km, and .30 is half of one on either side of the equator.
        {"GEOM", "0 0 0\n1 0 1\n", 111324},
        {"GEO", "1 0 0\n2 0 1\n", 112},
        {"GEO", "1 -0.30 7\n2 +0.30 7\n", 112},
        {"GEO", "1 -1.59 0\n2 -2.00 0\n", 2},
    }));
    CAPTURE(type, cities);
    Distances expected(2);
    expected[0][1] = expected[1][0] = distance;
    CHECK(read(with_coordinates(type, cities)) == expected);
}

TEST_CASE("the nine matrix formats give one matrix") {
    const auto [format, weights] = GENERATE(table<std::string, std::string>({
        {"FULL_MATRIX", "9 12 13 14\n12 9 23 24\n13 23 9 34\n14 24 34 9\n"},
        {"UPPER_ROW", "12 13 14\n23 24\n34\n"},
        {"LOWER_ROW", "12\n13 23\n14 24 34\n"},
        {"UPPER_DIAG_ROW", "0 12 13 14 0 23\n24 0 34 0"},
        {"LOWER_DIAG_ROW", "0 12 0 13 23 0 14 24 34 0\nEOF\n"},
        {"UPPER_COL", "12\n13 23\n14 24 34\n"},
        {"LOWER_COL", "12 13 14\n23 24\n34\n"},
        {"UPPER_DIAG_COL", "0\n12 0\n13 23 0\n14 24 34 0\n"},
        {"LOWER_DIAG_COL", "-1 12 13 14.0\n-1 23 24\n-1 3.4e1\n-1\n"},
    }));
    CAPTURE(format);
    const Distances distances = read(with_weights(format, weights));
    for (int from = 0; from < 4; ++from) {
        for (int to = 0; to < 4; ++to) {
            CHECK(distances[from][to] == (from == to ? 0 : 10 * std::min(from, to) + std::max(from, to) + 11));
        }
    }
}

TEST_CASE("an ATSP keeps its directions") {
    const Distances distances = read(with_weights("FULL_MATRIX", "100000000000 5\n7 9999\n", 2, "ATSP"));
    CHECK(distances[0][1] == 5);
    CHECK(distances[1][0] == 7);
    CHECK(distances[0][0] == 0);
}

TEST_CASE("a TSPLIB header may be written in several ways") {
    const Distances expected = read(with_weights("UPPER_ROW", "3 4 5", 3));
    CHECK(read("\xEF\xBB\xBFname : x\r\nCOMMENT : a: b\r\nCOMMENT : c\r\n\r\ntype:tsp (by me)\r\n DIMENSION :\t3 \r\n"
               "EDGE_WEIGHT_TYPE : euc_2d\r\nEDGE_WEIGHT_FORMAT : FUNCTION\r\nNODE_COORD_TYPE : TWOD_COORDS\r\n"
               "NODE_COORD_SECTION :\r\n1 0 0 # home\r\n\r\n2\t3\t0\r\n3 0 4\r\n EOF\r\n\r\n") == expected);
    CHECK(read(with_weights("UPPER_ROW", "3 4 5\nDISPLAY_DATA_SECTION\n1 0 0\n2 9 9\n3 5 5\nEOF", 3)) == expected);
    CHECK(read(with_weights("UPPER_ROW", "3 4 5\nNODE_COORD_SECTION\n1 0 0\n2 9 9\n3 5 5\n", 3)) == expected);
    CHECK(read(with_weights("UPPER_ROW", "", 1)) == Distances(1));
}

TEST_CASE("a bad TSPLIB file gets its line and the cause") {
    const std::string good = with_coordinates("EUC_2D", "1 0 0\n2 3 4\n");
    const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
        {"", "there are no cities"},
        {"3\n0 1 2\n", "line 1: expected 'KEYWORD : VALUE'"},
        {"NAME: x\nTYPE: CVRP\n", "line 2: the TSPLIB type must be TSP or ATSP, not 'CVRP'"},
        {"DIMENSION: 3001\n", "line 1: the number of cities must be from 1 to 3000, not 3001"},
        {"DIMENSION: 2\nDIMENSION: 3\n", "line 2: 'DIMENSION: 3' comes a second time"},
        {"DIMENSION: 2\nEOF\n", "line 2: the file ends with no NODE_COORD_SECTION"},
        {"NODE_COORD_SECTION\n", "line 1: DIMENSION must come before"},
        {"DIMENSION: 2\nNODE_COORD_SECTION\n", "line 2: EDGE_WEIGHT_TYPE must come before"},
        {"EDGE_WEIGHT_FORMAT: UPPER_ROW\n" + good, "line 5: UPPER_ROW needs the EDGE_WEIGHT_TYPE EXPLICIT"},
        {good + "FIXED_EDGES_SECTION\n1 2\n-1\n", "only read_cities gives"},
        {good + "EDGE_DATA_SECTION\n1 2\n-1\n", "line 7: 'EDGE_DATA_SECTION' is not supported"},
        {"CAPACITY: 5\n" + good, "line 1: 'CAPACITY: 5' is not supported"},
        {good + "EOF\n" + good, "line 8: 'TYPE: TSP' comes after EOF"},
        {good + "EDGE_WEIGHT_SECTION\n1\n", "line 7: EDGE_WEIGHT_SECTION needs the EDGE_WEIGHT_TYPE EXPLICIT"},
        {good + "3 1 1\n", "line 7: the city must be from 1 to 2, not 3"},
        {with_coordinates("XRAY1", ""), "line 3: EDGE_WEIGHT_TYPE 'XRAY1' is not supported"},
        {with_coordinates("EUC_2D", "1 0 0\n"), "line 5: the file ends after 1 of the 2 cities"},
        {with_coordinates("EUC_2D", "1 0 0\nEOF\n"), "line 6: 'EOF' comes after only 1 of the 2 cities"},
        {with_coordinates("EUC_2D", "1 0 0\n1 1 1\n"), "line 6: city 1 is given twice"},
        {with_coordinates("EUC_2D", "1 0 0 0\n"), "line 5: expected a city and its 2 coordinates"},
        {with_coordinates("EUC_2D", "1 0 1,5\n"), "line 5: a coordinate must be a number"},
        {with_coordinates("EUC_2D", "1 0 nan\n"), "line 5: a coordinate must be a number"},
        {with_coordinates("EUC_2D", "1 0 0\n2 0 1e300\n"), "line 6: cities 1 and 2 are more than 2147483647 apart"},
        {with_weights("FUNCTION", ""), "line 5: an EDGE_WEIGHT_FORMAT such as FULL_MATRIX must come before"},
        {with_weights("UPPER_ROW", "1 2 3\n4 5\n"), "line 7: the file ends after 5 of the 6 weights"},
        {with_weights("UPPER_ROW", "1 2 3\n4 5 6 7\n"), "line 7: '7' follows the last of the 6 weights"},
        {with_weights("UPPER_ROW", "1 2,5"), "line 6: a weight must be a number from 0 to 2147483647, not '2,5'"},
        {with_weights("UPPER_ROW", "1 2.5 1e9", 3), "more than 9 digits"},
        {with_coordinates("EUC_2D", "1 0 0\n2 0.1 0.2\n"), "say --metric euclidean"},
        {with_coordinates("GEO", "1 0 0\n2 500 3\n"), "line 6: GEO needs a latitude"},
        {with_coordinates("GEO", "1 48.95 0\n2 5 3\n"), "--metric great-circle"},
        {with_weights("UPPER_ROW", "1 2 3 4 5 6\nFIXED_EDGES_SECTION\n1 2\n2 3\n3 1\n-1\n"),
         "line 8: the fixed edges make a cycle"},
        {with_weights("UPPER_ROW", "1 -2"), "line 6: a weight must be"},
        {with_weights("UPPER_ROW", "2147483648"), "line 6: a weight must be"},
        {with_weights("UPPER_ROW", "1", 2, "ATSP"), "line 5: an ATSP needs a FULL_MATRIX"},
        {with_weights("FULL_MATRIX", "0 1\n2 0\n", 2), "line 7: from city 2 to 1 is 2, but back is 1"},
    }));
    CHECK_THROWS_WITH(read(text), containing(message));
}

}  // namespace tsplib_file_test
