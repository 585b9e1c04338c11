#include "support/catch.hpp"
#include "support/program.hpp"

using nlohmann::json;
using namespace test;

TEST_CASE("a checkpoint keeps what was said about its file, and the file's extension") {
    write_file("said.txt", "\xA0 binds \xA1\n\xA1 binds \xA2\n");
    write_file("lists.adjlist", "1 2 3\n3 2 4\n4 2 3\n");
    write_file("lists.txt", "1 2 3\n3 2 4\n4 2 3\n");
    const auto [arguments, count] =
        GENERATE(table<std::string, std::string>({{"said.txt --columns 1,3 --encoding cp866", "12\n"},
                                                  {"lists.adjlist", "6\n"},
                                                  {"lists.txt --input-format adjacency-list", "6\n"},
                                                  {"lists.txt", "24\n"}}));
    const std::string command = "count coloring --colors 3 " + arguments;
    const Ran stopped = shell("rm -f said.ckpt; backtrack " + command + " --max-nodes 1 --checkpoint said.ckpt");
    CHECK(stopped.status == 3);
    CHECK(backtrack(command).out == count);
    CHECK(backtrack("resume said.ckpt").out == count);
}

TEST_CASE("a checkpoint of version 0.1.0 resumes though its input is now ambiguous") {
    const auto [name, input, count] = GENERATE(table<std::string, std::string, std::string>(
        {{"columns", "ann cat likes\nann dog likes\nbob dog fears\nbob eel likes\n", "48\n"},
         {"format", "1 2\n2 3\n3 4\n#\n1 3\n", "12\n"},
         {"encodings", "Zo\xEB,Al\nAl,Ren\xC3\xA9\nAl,Bo\n", "24\n"},
         {"spellings", "Zo\xEB,Al\nAl,Bo\nBo,Zo\xC3\xAB\n", "6\n"},
         {"colors", "p q | x\np x:red\xA0\nq x:red\nq x:blue\np q\n", "2\n"}}));
    const std::string run = name == "colors" ? "count exact-cover ambiguous" : "count coloring ambiguous --colors 3";
    CAPTURE(name);
    const std::string saved = read_file(BACKTRACK_SOURCE_DIR "/tests/apps/checkpoints/ambiguous." + name + ".ckpt");
    write_file("ambiguous", input);
    CHECK(backtrack(run).status == 2);
    for (const std::string& command : {std::string("resume old"), run + " --checkpoint old"}) {
        write_file("old", saved);
        CHECK(backtrack(command).out == count);
    }
}

TEST_CASE("each graph of a graph6 file is answered") {
    const Ran ran = shell(R"(printf 'C~\nC\nBw\nCF\n' | backtrack count hamilton -)");
    CHECK(ran.out == "3\ninvalid\n1\n0\n");
    CHECK_THAT(ran.err, containing("line 2"));
    write_file("triangle.g6", "Bw\n");
    CHECK(summary("solve clique triangle.g6")["solution"] == json{0, 1, 2});
}

TEST_CASE("GraphML labels are shown in text and under their own key") {
    write_file(
        "towns.graphml",
        "<graphml><key id='t' for='node' attr.name='label'/><graph><node id='a'><data key='t'>Ely</data></node>"
        "<node id='b'><data key='t'>Ely</data></node><node id='c'><data key='t'>Rye</data></node>"
        "<edge source='a' target='b'/><edge source='b' target='c'/><edge source='a' target='c'/></graph></graphml>");
    CHECK(backtrack("solve clique towns.graphml").out == "size: 3\n\"Ely (a)\" \"Ely (b)\" Rye\n");
    CHECK(summary("solve clique towns.graphml")["solution"] == json{"a", "b", "c"});
    for (const std::string problem : {"clique", "coloring", "coloring --colors 3", "hamilton"}) {
        auto labels = summary("solve " + problem + " towns.graphml").at("labels").get<std::vector<std::string>>();
        std::ranges::sort(labels);
        CHECK(labels == std::vector<std::string>{"Ely", "Ely", "Rye"});
    }
}

TEST_CASE("every reader takes an encoding, and refuses one that it does not know") {
    write_file("latin.txt", "\xE9\n");
    for (const std::string problem : {"clique", "exact-cover", "queens --board", "sudoku", "tiles", "tsp", "tsptw"}) {
        check_refused("solve " + problem + " latin.txt --encoding klingon", "unknown encoding 'klingon'");
        check_refused("solve " + problem + " latin.txt", "");
    }
    write_file("spaces.txt",
               "1\xA0"
               "2\xA0"
               "3\n4\xA0"
               "5\xA0"
               "6\n7\xA0"
               "0\xA0"
               "8\n");
    CHECK_THAT(backtrack("solve tiles spaces.txt").err, containing("--encoding windows-1252"));
    CHECK(summary("solve tiles spaces.txt --encoding windows-1252")["objective"] == 1);
    check_refused("count queens 4 --encoding utf-8", "--board");
    check_refused("solve clique latin.txt --columns a", "--columns must be A,B");
    CHECK(shell("echo 1 3 0 2 | backtrack count queens --board - --input-format columns-from-0").out == "1\n");
    CHECK(shell(R"(printf '1 0\n0 1\n1 1\n' | backtrack count exact-cover - --input-format matrix)").out == "2\n");
}

TEST_CASE("hamilton follows directions and fixed edges") {
    write_file("arcs.dot", "digraph { a -> b -> c; a -> c; }");
    write_file("round.dot", "digraph { c -> b -> a -> c; b -> c }");
    write_file("fixed.hcp",
               "TYPE : HCP\nDIMENSION : 4\nEDGE_DATA_SECTION\n1 2\n2 3\n3 4\n4 1\n2 4\n-1\nFIXED_EDGES :\n2 4\n-1\n");
    for (const std::string strategy : {" --strategy reduced", " --strategy edges", " --strategy path"}) {
        CHECK(backtrack("solve hamilton arcs.dot" + strategy).out == "no solution\n");
        CHECK(backtrack("list hamilton arcs.dot --path" + strategy).out == "a b c\n");
        CHECK(backtrack("count hamilton arcs.dot --undirected" + strategy).out == "1\n");
        CHECK(backtrack("list hamilton round.dot" + strategy).out == "c b a\n");
        CHECK(backtrack("count hamilton fixed.hcp" + strategy).out == "0\n");
        CHECK(backtrack("count hamilton fixed.hcp --path" + strategy).out == "2\n");
    }
    CHECK(summary("solve clique arcs.dot")["objective"] == 3);
}
