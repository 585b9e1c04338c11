#include <sstream>

#include "support/catch.hpp"
#include "support/program.hpp"

using nlohmann::json;
using namespace test;

namespace {

void write_inputs() {
    write_file("prism.txt", "1 2\n2 3\n3 1\n4 5\n5 6\n6 4\n1 4\n2 5\n3 6\n1 5\n");
    write_file("board.txt", "4 1 3\n7 2 6\n0 5 8\n");
}

}  // namespace

TEST_CASE("every built-in strategy passes check, and all its variations agree") {
    write_inputs();
    const std::string problem =
        GENERATE("queens 5", "queens 5 --for solve", "permutations 5 --derangements", "permutations 5 --costas",
                 "coloring prism.txt", "coloring prism.txt --colors 4", "coloring prism.txt --colors 4 --for solve",
                 "clique prism.txt", "hamilton prism.txt", "hamilton prism.txt --path",
                 "hamilton prism.txt --for solve", "knights 3", "tiles board.txt");
    CAPTURE(problem);
    const Ran checked = backtrack("check " + problem + " --format json --time-limit 1h");
    CHECK(checked.status == 0);
    CHECK_FALSE(checked.records().empty());
    for (const json& report : checked.records()) {
        CHECK(report["findings"] == json::array());
        CHECK(report["exhaustive"] == true);
    }
    const Ran compared = backtrack("compare " + problem + " --all --format json --repeats 1 --time-limit 1h");
    CHECK(compared.status == 0);
    CHECK(compared.records().size() >= 2);
    CHECK(backtrack("estimate " + problem).status == 0);
    CHECK_THAT(backtrack("tree " + problem).out, containing("root"));
}

TEST_CASE("compare takes chosen rows, a baseline, and several sizes or files") {
    const std::vector<json> rows = backtrack(
                                       "compare queens --sizes 5..6 --row arrays:columns --row bitboard:none:random "
                                       "--baseline 2 --stats --format json")
                                       .records();
    REQUIRE(rows.size() == 4);
    CHECK(rows[0]["nodes"] == "326");
    CHECK(rows[0]["nodes_per_depth"] == json{"1", "5", "20", "60", "120", "120"});
    CHECK(rows[1]["ratio"] == 1.0);
    CHECK(rows[3]["name"] == "queens 6");
    CHECK(rows[3]["ordering"] == "random");
    CHECK(rows[3]["answer"] == "4");

    write_inputs();
    CHECK_THAT(backtrack("compare clique prism.txt prism.txt --format markdown").out, containing("### Growth"));
    CHECK(backtrack("compare queens 5 --format csv").out.starts_with("instance,strategy,"));
}

TEST_CASE("compare has a row for each method, unless one is named") {
    write_inputs();
    const auto methods = [](const std::string& options) {
        std::vector<std::string> found;
        for (const json& row :
             backtrack("compare clique prism.txt --repeats 1 --time-limit 1h --format json " + options).records()) {
            CHECK(row["improvements"].back()["cost"] == 3);
            found.push_back(row["variant"].get<std::string>() + " / " + row["method"].get<std::string>());
        }
        return found;
    };
    using Strings = std::vector<std::string>;
    const std::string one_row = "--strategy lists --order natural --prune none";
    const Strings usual = methods(one_row);
    REQUIRE(usual.size() >= 3);
    CHECK(usual.front() == " / depth-first");
    CHECK(Strings(usual.end() - 2, usual.end()) ==
          Strings{"by discrepancies / discrepancies", "by restarts / restarts"});

    const Strings named = methods(one_row + " --method restarts");
    CHECK(named.size() == usual.size() - 2);
    CHECK(named.back().ends_with(" / restarts"));

    CHECK(methods("--row lists:::restarts --row lists:none::depth-first --row highest-bound --method discrepancies") ==
          Strings{"by restarts / restarts", "with no pruner; by depth-first / depth-first", " / discrepancies"});
    CHECK(backtrack("compare clique prism.txt --gap 50% --repeats 1").status == 0);
}

TEST_CASE("a comparison fits a screen, starts with the textbook, and ends with what saved most") {
    write_inputs();
    const std::string problem = GENERATE("queens 8", "tiles board.txt", "clique prism.txt", "coloring prism.txt",
                                         "knights 4", "hamilton prism.txt", "permutations 6 --costas");
    const Ran compared = backtrack("compare " + problem + " --repeats 1 --time-limit 1h");
    CAPTURE(compared.out);
    CHECK(compared.status == 0);
    std::istringstream text(compared.out);
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) {
        CHECK(line.size() <= 100);
        lines.push_back(line);
    }
    CHECK(lines.size() <= 24);
    if (problem == "queens 8") {
        CHECK(lines[2].starts_with("arrays  "));
        CHECK(lines[2].ends_with("columns 10,212; diagonals 3,452"));
        CHECK(lines.back() == "The pruner diagonals saved most: without it there are 53.3 times as many nodes.");
    }
}

TEST_CASE("rows of one comparison answer the same question") {
    write_file("two.fzn", "var 1..2: x :: output_var;\nsolve satisfy;\n");
    for (const json& row : backtrack("compare flatzinc two.fzn --repeats 1 --format json").records()) {
        CHECK(row["answer"] == "2");
    }
    CHECK(backtrack("compare flatzinc two.fzn --repeats 1 --row learning --row annotated-walk").status == 0);
    CHECK(summary("estimate flatzinc two.fzn")["solutions"]["value"] == 2);
}

TEST_CASE("depth limits are compared by their last levels, which a listing prints") {
    const std::vector<json> rows =
        backtrack("compare queens 8 --depths 2..3 --row arrays --row arrays:columns --repeats 1 --format json")
            .records();
    std::vector<json> last_levels;
    std::ranges::transform(rows, std::back_inserter(last_levels), [](const json& row) { return row["last_level"]; });
    CHECK(last_levels == std::vector<json>{"42", "56", "140", "336"});

    const Ran boards = backtrack("list queens 4 --max-depth 2 --partial");
    CHECK(boards.status == 0);
    CHECK(boards.out.starts_with("Q...\n..Q.\n....\n....\n\nQ...\n...Q\n"));
    CHECK(std::ranges::count(boards.out, 'Q') == 12);
    check_refused("list queens 4 --partial", "--max-depth");
}

TEST_CASE("deepening and decisions are shown round by round") {
    write_inputs();
    CHECK_THAT(backtrack("tree tiles board.txt --prune none").out,
               containing("within 5? no") && containing("within 6? yes"));
    CHECK_THAT(backtrack("compare coloring prism.txt --repeats 1").out, containing("Round 1 of "));
}

TEST_CASE("permutations are drawn as boards") {
    CHECK(backtrack("list permutations 2 --as-board").out == "Q.\n.Q\n\n.Q\nQ.\n");
}

TEST_CASE("estimate gives an interval for a count that would take years", "[heavy]") {
    const json record = summary("estimate queens 27 --time-limit 2s");
    CHECK(record["exact"] == false);
    CHECK(record["solutions"]["low"] <= record["solutions"]["value"]);
    CHECK(record["solutions"]["value"] > 1e12);
}

TEST_CASE("tree shows the board of a node") {
    CHECK_THAT(backtrack("tree queens 4 --format dot").out, containing(R"(label=".Q..\n...Q\nQ...\n..Q.\nsolution")"));
    CHECK_THAT(backtrack("tree queens 4 --strategy bitboard --format dot").out,
               containing(R"(label=".Q..\n...Q\n....\n..Q.)"));
    CHECK(backtrack("tree queens 4 --max-nodes 3").status == 3);
}

TEST_CASE("an analysis refuses an option that it cannot honour") {
    const auto [arguments, message] = GENERATE(
        table<std::string, std::string>({{"count queens 5 --row arrays", "count does not take --row"},
                                         {"count queens 5 --format html", "choose from: text, json"},
                                         {"tree queens 5 --threads 2", "tree does not take --threads"},
                                         {"tree queens 5 --format csv", "text, dot, html"},
                                         {"check queens 5 --order random", "check does not take --order"},
                                         {"estimate queens 5 --max-nodes 1", "estimate does not take --max-nodes"},
                                         {"compare queens 5 --all --baseline 99", "from 1 to 31"},
                                         {"compare queens 5 --stats", "json or html"},
                                         {"compare queens 5 --row magic", "unknown strategy 'magic'"},
                                         {"compare queens 5 --row arrays:magic", "no pruner 'magic'"},
                                         {"compare queens 5 --row arrays:::magic", "unknown method 'magic'"},
                                         {"compare queens 5 --row arrays:::beam", "no method 'beam'"},
                                         {"compare queens 5 --row arrays::::", "[:ORDERING[:METHOD]]]"},
                                         {"compare queens 5 --row arrays --prune none", "drop"},
                                         {"compare queens 5 --sizes 6..7", "unexpected argument '5'"},
                                         {"compare queens --sizes 7..6", "from 7"},
                                         {"compare queens --sizes 1..100000", "at most 1000"},
                                         {"compare clique a --sizes 1..2", "several files"},
                                         {"compare queens 5 --for list", "solve, count"}}));
    check_refused(arguments, message);
}
