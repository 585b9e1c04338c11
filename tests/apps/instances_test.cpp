// Public instances with known answers. They are not part of the project: these tests are registered only where
// BACKTRACK_INSTANCES names a folder that holds them.

#include <map>
#include <sstream>

#include "support/catch.hpp"
#include "support/program.hpp"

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

}  // namespace

TEST_CASE("counts match the OEIS", "[instances]") {
    const std::map<std::string, std::pair<std::string, int>> commands{
        {"A000170", {"count queens ", 17}}, {"A000166", {"count permutations --derangements ", 11}}};
    for (const auto& row : table_of("sequences.tsv")) {
        const auto command = commands.find(row[0]);
        if (command != commands.end() && std::stoi(row[2]) <= command->second.second) {
            CHECK(backtrack(command->second.first + row[2]).out == row[3] + "\n");
        }
    }
}
