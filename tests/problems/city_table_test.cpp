#include <sstream>

#include "backtrack/problems/salesman/city_file.hpp"
#include "support/catch.hpp"

namespace city_table_test {

using namespace backtrack::salesman;

namespace {

/// The names, and then the distances above the diagonal.
std::string read(const std::string& text, const CityFileOptions& options = {}) {
    std::istringstream input(text);
    const Cities cities = read_cities(input, options);
    std::string shown;
    for (const std::string& name : cities.names) {
        shown += name + "/";
    }
    for (int from = 0; from < cities.distances.size(); ++from) {
        for (int to = from + 1; to < cities.distances.size(); ++to) {
            shown += " " + std::to_string(cities.distances[from][to]);
        }
    }
    return shown + " e-" + std::to_string(cities.decimals);
}

}  // namespace

TEST_CASE("places are read however their table is laid out") {
    for (const char* text : {"0,0\n1.5,0\n0,2\n", "x,y\n0,0\n1.5,0\n0,2", "1 7 7\n2 8.5 7\n3 7 9\nEOF\n",
                             "sep=;\nMy stops;\n;\nX;Y\n0;0\n1,5;0\n0;2\n", "[[0, 0],\n [1.5, 0],\n [0, 2]]\n",
                             "demand,y,x\n7,0,0\n8,0,1.5\n9,2,0\n", "x,y,z\n0,0,0\n0,0,1.5\n0,2,0\n"}) {
        CAPTURE(text);
        CHECK(read(text) == "1/2/3/ 15 20 25 e-1");
    }
    for (const char* text : {"a,0,0\nb c,1.5,0\nd,0,2\n", "a 0 0\nb c 1.5 0\nd 0 2 # last\n",
                             ",town,east,north\n0,a,0,0\n1,b c,1.5,0\n2,d,0,2\n",
                             "| name | x | y |\n|---|--:|--:|\n| a | 0 | 0 |\n| b c | 1.5 | 0 |\n| d | 0 | 2 |\n",
                             "0\t0\ta\n1.5\t0\tb c\n0\t2\td\n"}) {
        CAPTURE(text);
        CHECK(read(text) == "a/b c/d/ 15 20 25 e-1");
    }
    CHECK(read("7,0,0\n5,1.5,0\n9,0,2\n", {.columns = {{"2", "3"}}}) == "1/2/3/ 15 20 25 e-1");
}

TEST_CASE("headings choose the great circle, and a metric may be named") {
    // A quarter of the equator is 10,007.557 km.
    CHECK(read("name,Longitude,lat\na,0,0\nb,90,0\n") == "a/b/ 1000755722 e-5");
    CHECK(read("name,x,y\nA,0,0\nEof,3,4\nC,6,0\n") == "A/Eof/C/ 5 6 5 e-0");
    CHECK(read("x,y\n0,60\n180,60\n", {.metric = "great-circle"}) == read("lat,lon\n0,0\n60,0\n"));
    CHECK(read("0 0\n1 1\n") == "1/2/ 1414213562 e-9");
    CHECK(read("0 0\n1 1\n", {.metric = "euc_2d"}) == "1/2/ 1 e-0");
}

TEST_CASE("a matrix of distances may be bare or labelled, whole or a triangle") {
    for (const char* text : {"0 1.5 2\n1.5 0 3\n2 3 0\n", "3\n0 1.5 2\n1.5 0 3\n2 3 0\n", ";1,5;2\n1,5;;3\n2;3;\n",
                             "-,1.5,2\n1.5,-,3\n2,3,-\n", ",1,2,3\n1,0,1.5,2\n2,1.5,0,3\n3,2,3,0\n"}) {
        CAPTURE(text);
        CHECK(read(text) == "1/2/3/ 15 20 30 e-1");
    }
    for (const char* text : {",x,y,z\nx,0,1.5,2\ny,1.5,0,3\nz,2,3,0\n", "x,y,z\n0,1.5,2\n1.5,0,3\n2,3,0\n",
                             "Roads,,,\nkm,x,y,z\nx,0,,\ny,1.5,0,\nz,2,3,0\n", "x 0 1.5 2\ny 1.5 0 3\nz 2 3 0\n"}) {
        CAPTURE(text);
        CHECK(read(text, {.format = text[1] == ',' ? CityFormat::matrix : CityFormat::automatic}) ==
              "x/y/z/ 15 20 30 e-1");
    }
}

TEST_CASE("a table that is faulty or in doubt is refused with the cause") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"x,y\n0,0\n1,east\n", "line 3: a coordinate must be a number such as 12 or 12.5, not 'east'"},
        {"x,y\n#N/A,0\n1,1\n2,2\n", "line 2: a coordinate must be"},
        {"x,y\n0,0\n1\n2,2\n", "line 3: the row has 1 field"},
        {"7,0,0\n5,1,0\n9,0,2\n4,4,4\n", "--columns"},
        {"name,lat,lon\nA,,2\nB,3,4\nC,5,6\n", "line 2: a coordinate must be a number"},
        {"name,lat,lon\nA,,\nB,3,4\nC,5,6\n", "line 2: a coordinate must be a number"},
        {"name,lat,lon\n,deg,deg\nB,3,4\nC,5,6\n", "line 2: a coordinate must be a number"},
        {"name,a,b\nA,1,\nB,3,4\nC,5,6\n", "line 2: a coordinate must be a number"},
        {"A,,2\nB,3,4\nC,5,6\n", "line 1: a coordinate must be a number"},
        {"x,y\nEOF\n", "no cities"},
        {"x,y\n0,0\n3,4\nEOF\n9,9\n", "line 5: this follows the EOF of line 4"},
        {"lat,lon\n0,0\n100,0\n", "line 3: great-circle needs a latitude"},
        {"x,y\n0,0\n\"1,250\",0\n", "decimals or thousands"},
        {",a,b,c\na,0,1,2\nb,1,0,\nc,2,3,0\n", "line 3: the distance to city 3 must be"},
        {",a,b,c\na,0,1,2\nc,1,0,3\nb,2,3,0\n", "the same labels"},
        {"0 1 2 3 4\n1 0 2 3 4\n2 2 0 3 4\n3 3 3 0 4\n", "is the file cut short?"},
        {"0 1 2 3\n0 0 2 3\n0 0 0 3\n0 0 0 0\n", "half of the matrix is 0"},
    }));
    CHECK_THROWS_WITH(read(text), containing(message));
}

}  // namespace city_table_test
