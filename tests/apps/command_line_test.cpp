#include "support/catch.hpp"
#include "support/program.hpp"

using nlohmann::json;
using namespace test;

TEST_CASE("count prints the number alone") {
    const std::string strategy = GENERATE("auto", "arrays", "bitboard", "vector");
    const Ran ran = backtrack("count queens 8 --strategy " + strategy);
    CHECK(ran.status == 0);
    CHECK(ran.out == "92\n");
    CHECK(ran.err.empty());
    CHECK(summary("count queens 8 --prune none --max-depth 1 --strategy " + strategy)["nodes"] == "9");
}

TEST_CASE("list draws every board in order") {
    const std::string strategy = GENERATE("auto", "arrays", "bitboard", "vector");
    CHECK(backtrack("list queens 4 --strategy " + strategy).out ==
          ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n");
    CHECK(backtrack("list queens 0 --strategy " + strategy).out == "\n");
    CHECK(backtrack("list queens 1 --strategy " + strategy).out == "Q\n");
    CHECK(backtrack("list queens 3 --strategy " + strategy).out.empty());
}

TEST_CASE("a listing is the same on any number of threads") {
    CHECK(backtrack("list queens 10 --threads 1").out == backtrack("list queens 10 --threads 5").out);
}

TEST_CASE("solve exits 1 only when there is no solution") {
    CHECK(backtrack("solve queens 4").out == ".Q..\n...Q\nQ...\n..Q.\n");
    const Ran none = backtrack("solve queens 3");
    CHECK(none.status == 1);
    CHECK(none.out == "no solution\n");
    CHECK(summary("solve queens 3")["solution"].is_null());
    const Ran cut = backtrack("solve queens 8 --max-depth 4");
    CHECK(cut.status == 3);
    CHECK(cut.out == "unknown\n");
    CHECK(backtrack("count queens 3").status == 0);
}

TEST_CASE("JSON Lines follow the contract") {
    const std::vector<json> records = backtrack("list queens 4 --format json").records();
    REQUIRE(records.size() == 3);
    CHECK(records[0] == json::parse(R"({"type": "solution", "instance": 0, "solution": [1, 3, 0, 2],
                                        "board": [".Q..", "...Q", "Q...", "..Q."]})"));
    json last = records[2];
    CHECK(last["seconds"].is_number());
    last.erase("seconds");
    CHECK(last == json::parse(R"({"type": "summary", "instance": 0, "status": "complete", "count": "2",
                                  "nodes": "17", "strategy": "vector"})"));
}

TEST_CASE("permutations count from 1 in text and from 0 in JSON") {
    CHECK(backtrack("list permutations 3 --derangements").out == "2 3 1\n3 1 2\n");
    CHECK(summary("solve permutations 3 --derangements")["solution"] == json{1, 2, 0});
    CHECK(backtrack("count permutations 7").out == "5040\n");
    CHECK(backtrack("count permutations 8 --costas").out == "444\n");
    CHECK(backtrack("list permutations 3 --costas --derangements").out == "2 3 1\n3 1 2\n");
}

TEST_CASE("a stopped run prints what it has, marked as partial") {
    const auto [arguments, status, exit_status] =
        GENERATE(table<std::string, std::string, int>({{"count queens 8 --max-solutions 2", "solution_limit", 0},
                                                       {"count queens 8 --max-nodes 100", "node_limit", 3},
                                                       {"count queens 8 --max-depth 7", "depth_limit", 3},
                                                       {"count queens 25 --time-limit 20ms", "time_limit", 3},
                                                       {"count queens 1000 --time-limit 0.02", "time_limit", 3}}));
    CAPTURE(arguments);
    const Ran ran = backtrack(arguments);
    CHECK(ran.status == exit_status);
    CHECK(ran.out.starts_with(">="));
    CHECK(summary(arguments)["status"] == status);
}

TEST_CASE("a signal stops the search and leaves a partial result") {
    const auto [name, number] = GENERATE(table<std::string, int>({{"INT", 2}, {"TERM", 15}}));
    // The first solution shows that the search has begun.
    const Ran ran = shell(
        "rm -f out; env --default-signal=INT backtrack list queens 22 --format json --output out &\n"
        "until [ -s out ]; do sleep 0.01; done; kill -" +
        name + " $!; wait $!; status=$?; tail -n 1 out; exit $status");
    CHECK(ran.status == 128 + number);
    CHECK(ran.records().back()["status"] == "interrupted");
}

TEST_CASE("auto takes the first strategy that honours the options") {
    CHECK(summary("count queens 8")["strategy"] == "rows");
    CHECK(summary("count queens 8 --prune symmetry")["strategy"] == "vector");
    CHECK(summary("count queens 13")["strategy"] == "vector");
    CHECK(summary("count queens 8 --order random")["strategy"] == "bitboard");
    CHECK(summary("count queens 8 --prune columns")["strategy"] == "arrays");
    CHECK(summary("solve queens 33 --max-nodes 5")["strategy"] == "scatter");
    CHECK(summary("count queens 8 --prune none")["nodes"] == "2057");
}

TEST_CASE("a seed picks a solution, the same each time") {
    const std::string first = backtrack("solve queens 10 --seed 1").out;
    CHECK(first == backtrack("solve queens 10 --seed 1 --order random --threads 3").out);
    CHECK(first != backtrack("solve queens 10 --seed 2").out);
}

TEST_CASE("--stats gives cuts and depths") {
    const json record = summary("count queens 4 --strategy arrays --stats");
    CHECK(record["nodes_per_depth"] == json{"1", "4", "6", "4", "2"});
    CHECK(record["cuts"] == json{{"columns", "28"}, {"diagonals", "16"}, {"lookahead", "0"}});
    const Ran text = backtrack("count queens 4 --strategy arrays --stats");
    CHECK(text.out == "2\n");
    CHECK_THAT(text.err, containing("cuts by columns: 28"));
}

TEST_CASE("bad usage exits 2 with the cause and the choices") {
    const auto [arguments, message] = GENERATE(table<std::string, std::string>(
        {{"", "solve, count, list"},
         {"cuont queens 8", "unknown verb 'cuont'; choose from: solve"},
         {"count rooks 8", "unknown problem 'rooks'; choose from: queens, permutations"},
         {"count queens", "needs N"},
         {"count queens -1", "from 0 to 10000000, not '-1'"},
         {"count queens eight", "not 'eight'"},
         {"count queens 8.0", "not '8.0'"},
         {"count queens 99999999999999999999", "from 0 to 10000000"},
         {"count queens 1000", "would never end"},
         {"count queens 8 9", "unexpected argument '9'"},
         {"count queens 8 --thread 2", "unknown option '--thread' for queens; choose from: --board"},
         {"count queens 8 --costas", "unknown option '--costas' for queens"},
         {"count queens 8 --threads -1", "--threads must be a whole number from 1"},
         {"count queens 8 --threads 0", "from 1 to 4096"},
         {"count queens 8 --threads", "--threads"},
         {"count queens 8 --output --stats", "--output"},
         {"count queens 8 --threads 1 --threads 2", "twice"},
         {"count queens 8 --max-solutions 0", "from 1"},
         {"count queens 8 --time-limit soon", "such as 500ms"},
         {"count queens 8 --time-limit -1s", "such as 500ms"},
         {"count queens 8 --format xml", "text, json"},
         {"count queens 8 --strategy magic",
          "auto, ranked-halves, halves, rows, vector, bitboard, scatter, fewest-first, constraints, arrays"},
         {"count queens 8 --prune magic", "its pruners: columns, diagonals"},
         {"count queens 8 --order magic", "natural, random"},
         {"count queens 8 --strategy vector --seed 1", "--seed"},
         {"count queens 8 --order natural --seed 1", "--seed"},
         {"list queens 8 --prune symmetry", "no pruner 'symmetry' for list"},
         {"solve queens 33 --strategy bitboard", "up to 32"},
         {"count permutations 65", "from 0 to 64"},
         {"count permutations 33 --costas", "from 0 to 32"},
         {"problems --threads 2", "does not take --threads"}}));
    check_refused(arguments, message);
}

TEST_CASE("--output takes the results, and a refused command leaves the file alone") {
    CHECK(backtrack("count queens 6 --output result").out.empty());
    CHECK(read_file("result") == "4\n");
    CHECK(backtrack("count queens 6 --prune magic --output result").status == 2);
    CHECK(read_file("result") == "4\n");
}

TEST_CASE("a failed write exits 2, and a closed pipe ends quietly") {
    for (const std::string arguments : {"count queens 6 --output no/such/folder", "list queens 20 >/dev/full"}) {
        const Ran ran = backtrack(arguments);
        CHECK(ran.status == 2);
        CHECK_THAT(ran.err, containing("cannot write"));
    }
    const Ran piped = shell("backtrack list permutations 20 | head -n 1");
    CHECK(piped.out.starts_with("1 2 3 "));
    CHECK(piped.err.empty());
}

TEST_CASE("the program describes itself, and its examples are valid") {
    CHECK(backtrack("--version").out.starts_with("backtrack "));
    // The program asks the processor itself, and the example asks Highway's library.
    CHECK(shell("backtrack --version | grep vector").out == shell("langford --version | grep vector").out);
    CHECK_THAT(backtrack("--version").out, containing("vector instructions: "));
    CHECK_THAT(backtrack("problems").out, containing("pruners: columns, diagonals"));
    CHECK(backtrack("problems queens --format json").records().back()["strategy"] == "arrays");
    CHECK_THAT(backtrack("count permutations --help").out, containing("--derangements"));
    const Ran examples = shell(
        "backtrack --help | grep -E '^  backtrack [a-z]+ [a-z]+ [0-9]' | while read -r example; do\n"
        "    $example --time-limit 10ms >/dev/null 2>&1; echo $?; done");
    CHECK(examples.out.size() >= 10);
    CHECK(examples.out.find('2') == std::string::npos);
}

TEST_CASE("a command line without a verb gets the likely one") {
    check_refused("queens 8", "did you mean: backtrack solve queens 8");
    check_refused("8", "did you mean: backtrack solve queens 8");
    check_refused("queens count 8", "did you mean: backtrack count queens 8");
}

TEST_CASE("the options of an optimisation are honoured or refused") {
    write_file("graph", "p edge 5 6\ne 1 2\ne 2 3\ne 1 3\ne 3 4\ne 4 5\ne 5 1\n");
    for (const std::string method : {"depth-first", "discrepancies", "restarts"}) {
        CHECK(summary("solve clique graph --method " + method)["objective"] == 3);
    }
    CHECK(summary("solve clique graph --better-than 2.5")["objective"] == 3);
    CHECK(backtrack("solve clique graph --better-than 3").status == 1);
    CHECK_THAT(backtrack("solve clique graph --progress").err, containing(": found 3"));
    const auto rough = summary("solve clique graph --strategy lists --gap 90%");
    CHECK((rough["objective"] <= 3 && rough["bound"] >= 3));
    check_refused("solve clique graph --method beam", "it has no method 'beam'");
    check_refused("solve queens 8 --gap 1%", "no use for --better-than or --gap");
    check_refused("solve clique graph --gap 100%", "--gap must be from 0 to below 100%");
    check_refused("list queens 8 --method beam", "list does not take --method");
}

TEST_CASE("a count past 128 bits is printed whole") {
    std::string edges;
    for (int one = 1; one <= 7; ++one) {
        for (int other = 1; other < one; ++other) {
            edges += std::to_string(one) + " " + std::to_string(other) + "\n";
        }
    }
    write_file("clique", edges);
    CHECK(backtrack("count coloring clique --colors 1000000").out == "999979000174999265001623998236000720000000\n");
}
