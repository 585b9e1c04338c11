// Public instances with known answers. They are not part of the project: these tests are registered only where
// BACKTRACK_INSTANCES names a folder that holds them.

#include <cmath>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "backtrack/problems/graphs/graph_file.hpp"
#include "backtrack/problems/salesman/timed_places_file.hpp"
#include "backtrack/problems/salesman/tsplib_file.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

using nlohmann::json;
using namespace test;

namespace {

const std::string instances = BACKTRACK_INSTANCES;

/// The rows of a table, without its header.
std::vector<std::vector<std::string>> table_of(const std::string& name) {
    std::vector<std::vector<std::string>> rows;
    std::istringstream lines(read_file(instances + "/" + name));
    for (std::string line; std::getline(lines, line);) {
        std::istringstream fields(line);
        rows.emplace_back();
        for (std::string field; std::getline(fields, field, '\t');) {
            rows.back().push_back(field);
        }
    }
    REQUIRE(rows.size() > 1);
    rows.erase(rows.begin());
    return rows;
}

std::set<std::string> names_in(const json& vertices) {
    std::set<std::string> names;
    for (const json& vertex : vertices) {
        names.insert(vertex.is_string() ? vertex.get<std::string>() : vertex.dump());
    }
    return names;
}

}  // namespace

TEST_CASE("counts match the OEIS", "[instances]") {
    const std::map<std::string, std::pair<std::string, int>> commands{
        {"A000170", {"count queens ", 17}}, {"A000166", {"count permutations --derangements ", 11}}};
    for (const auto& row : table_of("sequences.tsv")) {
        const auto command = commands.find(row[0]);
        if (command != commands.end() && std::stoi(row[2]) <= command->second.second) {
            CHECK(test::backtrack(command->second.first + row[2]).out == row[3] + "\n");
        }
    }
}

TEST_CASE("graph answers are right, or else their bounds are", "[instances]") {
    const std::string problem = GENERATE("coloring", "clique");
    for (const auto& row : table_of(problem + "/answers.tsv")) {
        CAPTURE(row[0]);
        const std::string file = (std::filesystem::path(instances) / problem / row[0]).string();
        const json record =
            summary(std::string("solve ").append(problem).append(" '").append(file).append("' --max-nodes 1000000"));
        const auto [least, most] = std::minmax({record["objective"].get<int>(), record["bound"].get<int>()});
        CHECK(least <= std::stoi(row[3]));
        CHECK(most >= std::stoi(row[3]));
        CHECK((record["status"] == "complete" ? least == most : record["status"] == "node_limit"));

        std::ifstream input(file, std::ios::binary);
        const ::backtrack::graphs::GraphFile graph = ::backtrack::graphs::read_graph(input);
        CHECK(graph.vertex_count == std::stoul(row[1]));
        CHECK(graph.edges.size() == std::stoul(row[2]));
        const json& solution = record["solution"];
        if (problem == "coloring") {
            CHECK(std::ranges::none_of(
                graph.edges, [&](const auto& edge) { return solution[edge.first] == solution[edge.second]; }));
            CHECK(std::set<int>(solution.begin(), solution.end()).size() == record["objective"]);
        } else {
            const std::set<std::string> names = names_in(solution);
            const auto inside = [&](const auto& edge) {
                return names.contains(graph.name(edge.first)) && names.contains(graph.name(edge.second));
            };
            CHECK(names.size() == record["objective"]);
            CHECK(2 * static_cast<std::size_t>(std::ranges::count_if(graph.edges, inside)) ==
                  names.size() * (names.size() - 1));
        }
    }
}

TEST_CASE("Hamiltonian cycles are found and counted", "[instances]") {
    for (const auto& row : table_of("hamilton/answers.tsv")) {
        CAPTURE(row[0]);
        const std::string file = instances + "/hamilton/" + row[0];
        const json tour = summary("solve hamilton '" + file + "'")["solution"];
        CHECK(tour.is_null() == (row[1] == "no"));
        if (row[2] != "-") {
            CHECK(summary("count hamilton '" + file + "'")["count"] == row[2]);
        }
        std::ifstream input(file, std::ios::binary);
        const ::backtrack::graphs::GraphFile graph = ::backtrack::graphs::read_graph(input);
        std::set<std::set<std::string>> edges;
        for (const auto& [from, to] : graph.edges) {
            edges.insert({graph.name(from), graph.name(to)});
        }
        for (std::size_t step = 0; step < tour.size(); ++step) {
            CHECK(edges.contains(names_in(json::array({tour[step], tour[(step + 1) % tour.size()]}))));
        }
        CHECK((tour.is_null() || names_in(tour).size() == graph.vertex_count));
    }
}

TEST_CASE("Korf's quick instances have his lengths and his node counts", "[instances]") {
    int checked = 0;
    for (const auto& row : table_of("tiles/answers.tsv")) {
        if (row[3].size() < 2 || row[3].size() > 7) {
            continue;
        }
        CAPTURE(row[0]);
        REQUIRE(shell("awk '$1 == " + row[0] + "' '" + instances + "/tiles/korf100.txt' >board").status == 0);
        const json record = summary("solve tiles board --goal blank-first --strategy manhattan");
        CHECK(record["objective"] == std::stoi(row[2]));
        CHECK(record["generated"] == row[3]);
        CHECK(summary("solve tiles board --goal blank-first")["solution"] == record["solution"]);
        ++checked;
    }
    CHECK(checked > 10);
}

TEST_CASE("TSPLIB's optima are proved, or else lie between the tour and the bound", "[instances]") {
    for (const auto& row : table_of("tsp/answers.tsv")) {
        CAPTURE(row[0]);
        const std::string file = instances + "/tsp/" + row[0];
        const bool is_hard = row[2] == ">20" || row[2] == "not run";
        const json record = summary("solve tsp '" + file + "' --max-nodes " + (is_hard ? "10" : "10000"));
        const std::int64_t optimum = std::stoll(row[1]);
        CHECK(record["bound"] <= optimum);
        CHECK(record["objective"] >= optimum);
        CHECK(record["objective"] <= optimum + optimum / 100);
        CHECK((is_hard || (record["status"] == "complete" && record["bound"] == record["objective"])));

        std::ifstream input(file, std::ios::binary);
        const auto distances = ::backtrack::salesman::read_tsplib(input);
        std::vector<int> tour = record["solution"];
        for (int& city : tour) {
            --city;
        }
        CHECK(std::ssize(tour) == distances.size());
        CHECK(std::set(tour.begin(), tour.end()).size() == tour.size());
        CHECK(::backtrack::salesman::tour_length(distances, tour) == record["objective"]);
    }
}

TEST_CASE("tours with time windows have the published travel times", "[instances]") {
    for (const auto& row : table_of("tsptw/answers.tsv")) {
        CAPTURE(row[0]);
        const std::string file = instances + "/tsptw/" + row[0];
        const json record = summary("solve tsptw '" + file + "'");
        CHECK(record["status"] == "complete");
        CHECK(std::abs(record["objective"].get<double>() - std::stod(row[1])) < 0.00501);

        std::ifstream input(file, std::ios::binary);
        const auto places = ::backtrack::salesman::read_timed_places(input);
        const std::vector<int> tour = record["solution"];
        CHECK(std::ssize(tour) == places.size());
        CHECK(std::set(tour.begin(), tour.end()).size() == tour.size());
        std::int64_t time = places.windows[0].opens;
        std::int64_t travel = 0;
        for (std::size_t step = 0; step < tour.size(); ++step) {
            const int next = tour[(step + 1) % tour.size()];
            travel += places.travel[tour[step]][next];
            time = std::max(time + places.travel[tour[step]][next], places.windows[next].opens);
            CHECK(time <= places.windows[next].closes);
        }
        CHECK(static_cast<double>(travel) / static_cast<double>(places.unit()) == record["objective"]);
    }
}
