#include <cstdlib>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include "support/catch.hpp"
#include "support/program.hpp"

using nlohmann::json;
using namespace test;

namespace {

/// What does not vary from run to run.
json answer_of(json summary) {
    summary.erase("seconds");
    if (summary.contains("objective")) {
        summary.erase("nodes");
    }
    return summary;
}

void write_random_graph(const std::string& name, int vertices, unsigned percent) {
    std::mt19937_64 random(1);
    std::string edges;
    for (int one = 0; one < vertices; ++one) {
        for (int other = 0; other < one; ++other) {
            edges += random() % 100 < percent ? std::to_string(one) + ' ' + std::to_string(other) + '\n' : "";
        }
    }
    write_file(name, edges);
}

}  // namespace

TEST_CASE("resume goes on where a limit stopped, and so does the same command") {
    const Ran stopped = shell("rm -f f; backtrack count queens 9 --max-nodes 300 --checkpoint f");
    CHECK(stopped.status == 3);
    CHECK_THAT(stopped.err, containing("to go on: backtrack resume f"));
    CHECK(summary("count queens 9 --max-nodes 300 --checkpoint f")["nodes"] == "600");
    CHECK(summary("resume f --max-nodes 100 --threads 3")["nodes"] == "700");
    CHECK(answer_of(summary("resume f")) == answer_of(summary("count queens 9")));
    CHECK(backtrack("resume f").out == "352\n");
}

TEST_CASE("resume keeps a solution limit until it has been reached") {
    shell("rm -f f; backtrack count queens 8 --max-solutions 40 --max-nodes 20 --checkpoint f");
    CHECK(backtrack("resume f").out == ">=40\n");
    CHECK(backtrack("resume f").out == "92\n");
}

TEST_CASE("a checkpoint holds the instance, and the problem's own options") {
    write_random_graph("g", 30, 50);
    const json whole = answer_of(summary("solve clique g --seed 4"));
    CHECK(shell("rm -f f; backtrack solve clique - --seed 4 --max-nodes 5 --checkpoint f <g").status == 3);
    CHECK(answer_of(summary("solve clique g --seed 4 --checkpoint f")) == whole);
    CHECK(answer_of(summary("resume f")) == whole);

    const std::string placed = "count queens 9 --place 1,1 --place 2,3 --toroidal --prune none";
    shell("rm -f f; backtrack " + placed + " --max-nodes 3 --checkpoint f");
    CHECK(answer_of(summary("resume f")) == answer_of(summary(placed)));
    CHECK(shell("rm -f f; langford count 8 --max-nodes 9 --checkpoint f >/dev/null; langford resume f").out == "300\n");
    check_refused("resume f", "of the problem 'langford', which this program lacks");
}

TEST_CASE("a checkpoint of another search is refused with the cause, and kept") {
    write_random_graph("g", 30, 50);
    write_random_graph("h", 31, 50);
    shell("rm -f f c; backtrack count queens 9 --max-nodes 9 --checkpoint f; backtrack solve clique g --checkpoint c");
    const std::string before = read_file("f");
    write_file("out", "mine");
    check_refused("count queens 10 --checkpoint f --output out", R"(its N is "9", not "10")");
    check_refused("solve queens 9 --checkpoint f", R"(its verb is "count", not "solve")");
    check_refused("count knights 9 --checkpoint f", R"(its problem is "queens", not "knights")");
    check_refused("count queens 9 --checkpoint f --strategy arrays", R"(--strategy is "rows", not "arrays")");
    check_refused("count queens 9 --checkpoint f --unique", "it was saved without --unique\n");
    check_refused("count queens 9 --checkpoint f --prune none", R"(it was saved without --prune "none")");
    check_refused("count queens 13 --checkpoint f", R"(its N is "9", not "13")");
    check_refused("count queens 9 --checkpoint f --shard 0/2", "it is a whole search, not shard 0/2");
    check_refused("count queens 9 --checkpoint f --output ./f", "would overwrite the checkpoint");
    check_refused("solve clique h --checkpoint c", "its input is another");
    check_refused("solve clique g --checkpoint g", "'g' is not a checkpoint");
    CHECK(read_file("f") == before);
    CHECK(read_file("out") == "mine");
}

TEST_CASE("checkpoint options are refused where they cannot be honoured") {
    write_file("two", "1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 0 7 8\n");
    write_file("one", "1 2 3 4 5 6 0 7 8\n");
    shell("rm -f f");
    check_refused("solve tiles two --checkpoint f", "holds one instance, and two has several");
    check_refused("solve tiles one --checkpoint f --shard 0/2", "cannot be sharded");
    check_refused("count queens 5 --shard 0/2", "--shard needs --checkpoint");
    check_refused("count queens 5 --checkpoint f --shard 2/2", "from 0 to 1");
    check_refused("count queens 5 --checkpoint f --checkpoint-every 0", "above 0");
    check_refused("count queens 27 --checkpoint none/f", "cannot write the checkpoint 'none/f'");
    check_refused("count queens 27 --checkpoint /dev/null", "not a plain file");
    check_refused("resume f", "cannot read 'f'");
    check_refused("resume f --seed 1", "resume does not take --seed");
    CHECK(shell("test -e f").status == 1);
}

TEST_CASE("a signal saves, and a second run is kept out meanwhile") {
    const Ran ran = shell(
        "rm -f f; backtrack count queens 20 --strategy arrays --checkpoint f --checkpoint-every 10ms >first & "
        "until grep -qs fingerprint f; do sleep 0.02; done; backtrack resume f; kill -TERM $!; wait $!");
    CHECK(ran.status == 128 + 15);
    CHECK_THAT(ran.err, containing("'f' is in use by another run"));
    CHECK(backtrack("resume f --max-nodes 0").out == read_file("first"));
}

TEST_CASE("a failed save is reported, and leaves the last good file") {
    shell("rm -f f; backtrack count queens 9 --strategy arrays --checkpoint f --shard 0/1 --max-nodes 7");
    const std::string good = read_file("f");
    const Ran full = shell("(ulimit -f 1; backtrack resume f) 2>&1 | cat");
    CHECK_THAT(full.out, containing("cannot write the checkpoint 'f': File too large"));
    CHECK(read_file("f") == good);

    // The file has room until the shard's intervals are in it.
    const Ran late = shell(
        "rm -f f; set -o pipefail; (ulimit -f 2; backtrack count queens 9 --strategy arrays --checkpoint f --shard 0/1 "
        "--max-nodes 7) 2>&1 | cat");
    CHECK(late.status == 2);
    CHECK_THAT(late.out, containing("the last good one is kept") && containing(">=0"));
    CHECK(shell("backtrack resume f >/dev/null && backtrack merge f").out == "352\n");
    CHECK(shell("ls -A | grep draft").out.empty());
}

TEST_CASE("shards merge to the answer of one run") {
    write_random_graph("g", 40, 60);
    const std::string question = GENERATE("count queens 10", "count queens 11 --strategy halves --unique",
                                          "solve queens 9 --strategy arrays", "solve clique g", "solve queens 3");
    CAPTURE(question);
    shell("rm -f s?");
    for (int index = 0; index < 3; ++index) {
        const std::string shard = std::to_string(index);
        // NOLINTNEXTLINE(performance-inefficient-string-concatenation)
        CHECK(summary(question + " --checkpoint s" + shard + " --shard " + shard + "/3")["status"] == "shard_complete");
    }
    const Ran merged = backtrack("merge s2 s0 s1");
    const Ran whole = backtrack(question);
    CHECK(merged.out == whole.out);
    CHECK(merged.status == whole.status);
    check_refused("merge s0 s2", "missing shards of 3: 1");
    check_refused("merge s0 s1 s2 --output s1", "would overwrite the checkpoint");
}

TEST_CASE("merge lists the subtotals that the shards gave") {
    shell("rm -f s?");
    std::string expected = "shard,shards,search,count,nodes,file\n";
    for (const std::string index : {"0", "1"}) {
        const json record = summary("count queens 10 --strategy ranked-halves --checkpoint s" + index +
                                    (index == "0" ? " --shard 0/2" : " --shard 1/2"));
        expected += index + ",2,0," + record["count"].get<std::string>() + ",";
        expected += record["nodes"].get<std::string>() + (index == "0" ? ",s0\n" : ",\"s,1\"\n");
    }
    CHECK(shell("mv s1 s,1; backtrack merge s,1 s0 --format csv").out == expected);
    check_refused("merge s0 --format csv", "missing shards of 2: 1");
    check_refused("merge s0 s,1 --format csv --stats", "has no use for --stats");
    shell("rm s0 s,1; backtrack solve queens 6 --shard 0/1 --checkpoint s0");
    check_refused("merge s0 --format csv", "'s0' is not of a count");
    shell("rm s0; backtrack count queens 8 --shard 0/1 --checkpoint s0 --max-solutions 3");
    check_refused("merge s0 --format csv", "'s0' stopped at --max-solutions");
}

TEST_CASE("the same command resumes with the file's strategy, whichever auto would take") {
    shell("rm -f f; backtrack count queens 9 --strategy arrays --max-nodes 9 --checkpoint f");
    const json resumed = summary("count queens 9 --checkpoint f");
    CHECK(resumed["strategy"] == "arrays");
    CHECK(resumed["count"] == "352");
}

TEST_CASE("resume --stats says why it has no depths") {
    shell("rm -f f; backtrack count queens 8 --max-nodes 9 --checkpoint f");
    CHECK_THAT(backtrack("resume f --stats").err, containing("nodes per depth: unknown, since part"));
}

TEST_CASE("merge refuses shards that stopped before they were dealt") {
    shell("rm -f s?; for i in 0 1; do backtrack count queens 9 --shard $i/2 --checkpoint s$i --time-limit 0; done");
    check_refused("merge s0 s1", "'s0' is not finished: resume it; 's1' is not finished");
    CHECK(shell("backtrack resume s0 >/dev/null; backtrack resume s1 >/dev/null; backtrack merge s?").out == "352\n");
}

TEST_CASE("merge saves the work that it does itself") {
    shell("rm -f m s?; for i in 0 1; do backtrack count queens 10 --unique --shard $i/2 --checkpoint s$i; done");
    CHECK_THAT(backtrack("merge s? --max-nodes 5").err, containing("with --checkpoint FILE"));
    const auto nodes = [](const json& record) { return std::stoi(record["nodes"].get<std::string>()); };
    const int first = nodes(summary("merge s? --max-nodes 5 --checkpoint m --progress --threads 2"));
    CHECK(nodes(summary("merge s? --max-nodes 5 --checkpoint m")) == first + 5);
    CHECK(answer_of(summary("resume m")) == answer_of(summary("count queens 10 --unique")));
    check_refused("merge s? --checkpoint s0", "it is shard 0/2, not a whole search");
}

TEST_CASE("shards that reach --max-solutions merge as one run that does") {
    shell("rm -f m s?; backtrack count queens 8 --shard 0/2 --checkpoint s0");
    CHECK(backtrack("count queens 8 --shard 1/2 --checkpoint s1 --max-solutions 5").status == 0);
    const Ran merged = backtrack("merge s0 s1 --checkpoint m");
    CHECK(merged.out == ">=5\n");
    CHECK(merged.status == 0);
    CHECK(backtrack("resume m").out == "92\n");
}

TEST_CASE("progress is silent off a terminal unless it is asked for", "[heavy]") {
    const std::string slow = "count queens 22 --strategy vector --time-limit 2500ms";
    const Ran ran = shell("backtrack " + slow + " 2>quiet & backtrack " + slow + " --progress; wait");
    CHECK_THAT(ran.err, containing("after ") && containing(" left, ") && containing(" solutions, "));
    CHECK_THAT(read_file("quiet"), !containing("nodes/s"));
}

// BACKTRACK_KILLS sets their number.
TEST_CASE("runs that are killed at random moments resume to the exact answer", "[heavy]") {
    write_random_graph("dense", 190, 80);
    write_random_graph("sparse", 66, 50);
    write_file("board", "14 13 15 7 11 12 9 5 6 0 2 1 4 8 3 10\n");
    const std::vector<std::string> questions{"count queens 18",
                                             "count queens 14 --strategy arrays",
                                             "count queens 17 --strategy vector --unique",
                                             "solve queens 32",
                                             "solve clique dense",
                                             "solve coloring sparse",
                                             "solve tiles board"};
    const char* const wanted = std::getenv("BACKTRACK_KILLS");  // NOLINT(concurrency-mt-unsafe)
    std::mt19937_64 random(6);
    std::map<std::string, json> wholes;
    for (int kills = 0, turn = 0; kills < (wanted != nullptr ? std::stoi(wanted) : 24); ++turn) {
        const std::string& question = questions[turn % questions.size()];
        CAPTURE(question, turn);
        if (!wholes.contains(question)) {
            wholes[question] = summary(question);
        }
        const double seconds = wholes[question]["seconds"];
        shell("rm -f f");
        for (int each = 0; each < 4; ++each) {
            std::ostringstream script;
            script << "timeout -s KILL " << 0.005 + seconds * static_cast<double>(random() % 1000) / 2500
                   << " backtrack " << question << " --checkpoint f --checkpoint-every 3ms --threads "
                   << 1 + random() % 4;
            const int status = shell(script.str()).status;
            REQUIRE((status == 0 || status == 128 + 9));
            kills += status == 0 ? 0 : 1;
        }
        REQUIRE(answer_of(summary(question + " --checkpoint f")) == answer_of(wholes[question]));
    }
}

// A released strategy's tree must never change: these files were saved part of the way through by the first release.
TEST_CASE("each strategy has its signature, and resumes its old checkpoint") {
    const std::string folder = BACKTRACK_SOURCE_DIR "/tests/apps/checkpoints/";
    std::set<std::string> covered;
    std::istringstream lines(read_file(folder + "signatures.jsonl"));
    for (std::string line; std::getline(lines, line);) {
        const json signature = json::parse(line);
        CAPTURE(line);
        const std::string name = signature["file"];
        write_file("old", read_file(folder + name));
        write_file("input", signature["input"]);
        json fresh = summary(signature["arguments"].get<std::string>() + " --threads 1");
        json resumed = summary("resume old --threads 1");
        for (const auto& [key, value] : signature["summary"].items()) {
            CHECK(fresh[key] == value);
            // A resumed run starts with an empty table, and a beam starts its unfinished round again.
            CHECK(resumed[key] == (key == "nodes" ? signature.value("resumed_nodes", value) : value));
        }
        covered.insert(name.substr(0, name.find('.', name.find('.') + 1)));
    }
    for (const json& each : backtrack("problems --format json").records()) {
        // The command minizinc saves and searches FlatZinc.
        const std::string problem = each["problem"] == "minizinc" ? "flatzinc" : each["problem"];
        CHECK(covered.contains(problem + "." + each["strategy"].get<std::string>()));
    }
}
