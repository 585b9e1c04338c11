#include <backtrack/input_error.hpp>
#include <backtrack/problems/graphs/graph_file.hpp>

#include <algorithm>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace graph_file_test {

namespace {

using backtrack::graphs::GraphFile;
using backtrack::graphs::GraphFormat;
using Options = backtrack::graphs::GraphFileOptions;
using namespace std::string_literals;
using Strings = std::vector<std::string>;
using Edges = decltype(GraphFile::edges);

/// Cannot seek, like standard input.
struct Pipe : std::streambuf {
    explicit Pipe(std::string& text) { setg(text.data(), text.data(), text.data() + text.size()); }
};

GraphFile parse(std::string text, const Options& options = {}) {
    Pipe pipe(text);
    std::istream input(&pipe);
    return backtrack::graphs::read_graph(input, options);
}

/// The vertex count and the edges by name: "3: a-b b-c".
std::string shape(const std::string& text, const Options& options = {}) {
    const auto graph = parse(text, options);
    auto shown = std::to_string(graph.vertex_count) + ":";
    for (const auto& [first, second] : graph.edges) {
        shown += " " + graph.name(first) + "-" + graph.name(second);
    }
    return shown;
}

std::string notes(const std::string& text) {
    std::string all;
    for (const auto& note : parse(text).notes) {
        all += note + ".";
    }
    return all;
}

/// The message with which `text` is refused.
std::string fault(const std::string& text, const Options& options = {}) {
    try {
        return "accepted as " + shape(text, options);
    } catch (const backtrack::InputError& error) {
        return error.what();
    }
}

Options columns(const char* source, const char* target) { return {.columns = std::pair(source, target)}; }

std::string repeated(const std::string& piece, std::size_t count) {
    std::string text;
    while (count-- > 0) {
        text += piece;
    }
    return text;
}

std::string graphml(const std::string& body) { return "<graphml><graph>\n" + body + "\n</graph></graphml>\n"; }

/// A graph with vertices from 1, and its text in each format.
struct RandomGraph {
    RandomGraph(std::uint32_t size, std::mt19937& random) : vertex_count(size) {
        const auto percent = random() % 100;
        for (std::uint32_t first = 0; first < size; ++first) {
            for (std::uint32_t second = first + 1; second < size; ++second) {
                if (random() % 100 < percent) {
                    edges.emplace_back(first, second);
                }
            }
        }
        listed = edges;
        std::ranges::shuffle(listed, random);
    }

    bool joins(std::uint32_t one, std::uint32_t other) const {
        return std::ranges::binary_search(edges, std::pair(std::min(one, other), std::max(one, other)));
    }

    std::string edge_lines(const char* before, const char* between, const char* after) const {
        std::ostringstream text;
        for (const auto& [first, second] : listed) {
            text << before << second + 1 << between << first + 1 << after << '\n';
        }
        return text.str();
    }

    /// With `between`, each vertex is written twice, as a self-loop.
    std::string vertex_lines(const char* before, const char* between, const char* after) const {
        std::ostringstream text;
        for (std::uint32_t vertex = vertex_count; vertex > 0; --vertex) {
            text << before << vertex << (between != nullptr ? between + std::to_string(vertex) : "") << after << '\n';
        }
        return text.str();
    }

    std::string binary_dimacs(const std::string& preamble) const {
        std::string bytes = std::to_string(preamble.size()) + "\n" + preamble;
        for (std::uint32_t row = 0; row < vertex_count; ++row) {
            std::vector<unsigned char> bits(row / 8 + 1);
            for (std::uint32_t column = 0; column < row; ++column) {
                bits[column / 8] |= static_cast<unsigned char>(joins(row, column) ? 0x80 >> column % 8 : 0);
            }
            bytes.append(bits.begin(), bits.end());
        }
        return bytes;
    }

    std::string matrix_and_lists(bool as_matrix) const {
        std::string text;
        for (std::uint32_t row = 0; row < vertex_count; ++row) {
            text += as_matrix ? "" : std::to_string(row + 1) + ":";
            for (std::uint32_t column = 0; column < vertex_count; ++column) {
                text += !joins(row, column) ? (as_matrix ? " 0" : "")
                        : as_matrix         ? " 1"
                                            : " " + std::to_string(column + 1);
            }
            text += '\n';
        }
        return text;
    }

    Strings in_every_format() const {
        const auto size = std::to_string(vertex_count);
        const auto counts = size + " " + std::to_string(edges.size()) + "\n";
        std::string array;
        std::string adjacency;
        for (std::uint32_t column = 0; column < vertex_count; ++column) {
            adjacency += std::to_string(column + 1);
            for (std::uint32_t row = column; row < vertex_count; ++row) {
                array += joins(row, column) ? "0.5\n" : "0.0\n";
                adjacency += joins(row, column) ? " " + std::to_string(row + 1) : "";
            }
            adjacency += " -1\n";
        }
        const auto tsplib = "TYPE : HCP\nDIMENSION : " + size + "\nEDGE_DATA_FORMAT : ";
        return {
            matrix_and_lists(true),
            matrix_and_lists(false),
            "c random\np edge " + counts + edge_lines("e ", " ", ""),
            binary_dimacs("c random\np edge " + counts),
            "# SNAP\n1\t1\n" + vertex_lines("", "\t", "") + edge_lines("", "\t", ""),
            "source,target,weight\n" + edge_lines("\"", "\",", ",0.5") + vertex_lines("", ",", ",1"),
            "%%MatrixMarket matrix coordinate pattern symmetric\n" + size + " " + counts + edge_lines("", " ", ""),
            "%%MatrixMarket matrix array real symmetric\n" + size + " " + size + "\n" + array,
            graphml(vertex_lines("<node id='", nullptr, "'/>") + edge_lines("<edge source='", "' target='", "'/>")),
            "graph {\n" + edge_lines("", " -- ", ";") + vertex_lines("", nullptr, ";") + "}\n",
            tsplib + "EDGE_LIST\nEDGE_DATA_SECTION\n" + edge_lines("", " ", "") + "-1\nEOF\n",
            tsplib + "ADJ_LIST\nEDGE_DATA_SECTION\n" + adjacency + "-1\nEOF\n",
        };
    }

    std::uint32_t vertex_count;
    Edges edges;
    Edges listed;
};

}  // namespace

TEST_CASE("DIMACS is read as it is published", "[graph_file]") {
    for (const std::string kind : {"edge", "edges", "col", "band"}) {
        CHECK(shape("c a path\nc\np " + kind + "  4\t2\ne 2 1\nc more\n\ne\t2 3\n") == "4: 1-2 2-3");
    }
    CHECK(shape("\xEF\xBB\xBFp edge 2 1\r\ne 1 2\r\n\x1A") == "2: 1-2");
    CHECK(shape("p edge 3 0\n") == "3:");
    CHECK(shape("p edge 0 0\n") == "0:");
    CHECK(shape("p tw 3 2\n1 2\n2 3\n") == "3: 1-2 2-3");
    CHECK(notes("p edge 2 1\ne 1 2\n").empty());
    CHECK(notes("p edge 2 2\ne 1 1 5\ne 1 2 7\nn 1 3\nf 1 1 2\n") ==
          "ignored the edge weights.ignored the 'n' lines.ignored the 'f' lines.dropped 1 self-loop.");
    CHECK(notes("p sp 2 1\na 1 2\n") == "read directed edges as undirected.");
    CHECK_THAT(notes("p edge 12 1\ne 2 1"), containing("line 2 has no line end"));
    CHECK_THAT(notes("p edge 3 1\ne 1 2\ne 2 3\n"), containing("promises 1 edge but the file has 2"));
    for (const std::string count : {"2", "4"}) {
        CHECK(shape("p edge 3 " + count + "\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n") == "3: 1-2 2-3");
    }
}

TEST_CASE("faulty DIMACS is refused with the line", "[graph_file]") {
    CHECK_THAT(fault("c x\np edge 3 2\ne 1 2\n"), containing("line 2: the header promises 2 edges but the file has 1"));
    CHECK_THAT(fault("p edge 4 3\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n"), containing("has 2 distinct edges"));
    CHECK_THAT(fault("p edge 3 9000000000000\ne 1 2\n"), containing("cut short"));
    CHECK(fault("p edge 3 1\ne 1 4\n") == "line 2: the vertex must be from 1 to 3, not 4");
    CHECK(fault("p edge 3 1\ne 0 1\n") == "line 2: the vertex must be from 1 to 3, not 0");
    CHECK(fault("p edge 4000000000 0\n") ==
          "line 1: the number of vertices must be from 0 to 10000000, not 4000000000");
    CHECK_THAT(fault("p edge 3 1\ne 1"), containing("line 2: an edge needs two vertices"));
    CHECK_THAT(fault("p edge 3 1\ne 1 2 e 2 3\n"), containing("line 2: unexpected 'e'"));
    CHECK_THAT(fault("e 1 2\ne 2 3\n"), containing("line 1: expected 'p edge"));
    CHECK_THAT(fault("c cut within the comments\n"), containing("no 'p edge"));
    CHECK_THAT(fault("p edge 2 0\np edge 2 0\n"), containing("line 2: a second 'p' line"));
    CHECK_THAT(fault("p cnf 2 1\n1 2 0\n"), containing("a formula"));
}

TEST_CASE("binary DIMACS is checked by its length and its count", "[graph_file]") {
    const auto path = "11\np edge 3 2\n\0\x80\x40"s;
    CHECK(shape(path) == "3: 1-2 2-3");
    CHECK_THAT(fault(path.substr(0, path.size() - 1)), containing("cut short in the row of vertex 3"));
    CHECK_THAT(fault(path + "\x80"), containing("bytes follow the last row"));
    CHECK_THAT(fault("11\np edge 3 3\n\0\x80\x40"s), containing("promises 3 edges but the matrix has 2"));
    CHECK_THAT(fault("18\np edge 10000000 0\n\0"s), containing("cut short"));
    CHECK_THAT(fault("9000000000\np edge 1 0\n"), containing("line 1: the length of a binary DIMACS preamble"));
}

TEST_CASE("edge lists may use any separator", "[graph_file]") {
    for (const auto* text :
         {"1 2\n2 10\n", "1\t2\n2  10", "1,2\n2,10\n", "1; 2\n2; 10\n", "1|2\n2|10\n", "1\t\t2\n2\t\t10\n",
          "\"1\",\"2\"\r\n\"2\",\"10\"\r\n", "1,2,,\n,,,\n2,10,,\n", "1;2;0,5\n2;10;1,5\n", "1 2 0,5\n2 10 1,5\n",
          "1 -> 2\n2 -> 10\n", ",1,,2\n,2,,10\n", "| a | b |\n|---|---|\n| 1 | 2 |\n| 2 | 10 |\n", "sep=;\n1;2\n2;10\n",
          "My graph\nleft,right\n1,2\n2,10\n", "% x\n1 2 # y\n// z\n2 10\n", "1,2 # y\n2,10\n",
          "1 2 {'a': 1, 'b': 2}\n2 10 {}\n"}) {
        CAPTURE(text);
        CHECK(shape(text) == "3: 1-2 2-10");
    }
    CHECK(shape(repeated("1\t2\n", 500) + "2 10\n") == "3: 1-2 2-10");
    CHECK(shape("New York,Los Angeles\nLos Angeles,San Jose\n") == "3: New York-Los Angeles Los Angeles-San Jose");
    CHECK(shape("Lee, A\tKim, B\nKim, B\tRoy, C\n") == "3: Lee, A-Kim, B Kim, B-Roy, C");
    CHECK(shape("\"a, b\",c\nc,\"#d\"\n") == "3: a, b-c c-#d");
    CHECK(shape("from,to,remark\na,b,\"two\nlines\"\nb,c\n") == "3: a-b b-c");
}

TEST_CASE("names are in numeric order, or else in order of appearance", "[graph_file]") {
    CHECK(parse("10 9\n9 -1\n0 10\n").names == Strings{"-1", "0", "9", "10"});
    CHECK(parse("10 9\n9 x\n").names == Strings{"10", "9", "x"});
    CHECK(parse("100000000000000000000 99999999999999999999\n").names.front() == "99999999999999999999");
    CHECK(parse("graph { z -- y; a }").names == Strings{"z", "y", "a"});
    CHECK(parse("p edge 2 0\n").names.empty());
}

TEST_CASE("a header is told from an edge", "[graph_file]") {
    for (const std::string header : {"source,target", "From,To", "FromNodeId,ToNodeId", "node_1,node_2"}) {
        CHECK(shape(header + "\nann,bob\nbob,cy\n") == "3: ann-bob bob-cy");
        CHECK_THAT(notes(header + "\nann,bob\n"), containing("took line 1 as a header"));
    }
    CHECK(shape("left right\n1 2\n") == "2: 1-2");
    CHECK(shape("u v\n1 2\n") == "2: 1-2");
    CHECK(shape("person,friend,years\nann,bob,3\n") == "2: ann-bob");
    CHECK(shape(",weight,target,source\n0,7,1,2\n1,7,2,3\n") == "3: 1-2 2-3");
    CHECK(shape("My own graph\n\nsource,target\n1,2\nsource,target\n2,3\n") == "3: 1-2 2-3");

    CHECK(shape("who,whom,years\nsource,target,weight\nann,bob,3\n") == "2: ann-bob");

    CHECK_THAT(notes("left,right\n"), containing("as an edge and not as a header"));
    CHECK(shape("u v\nv w\n") == "3: u-v v-w");
    CHECK(shape("v1 v2\nv3 v4\n") == "4: v1-v2 v3-v4");
    CHECK(shape("c p\np e\n") == "3: c-p p-e");
    CHECK(shape("graph tree\ntree path\n") == "3: graph-tree tree-path");
    CHECK_THAT(notes("s 1\n1 2\n2 3\n"), containing("took 's' as a vertex"));

    CHECK_THAT(fault("person,friend\nann,bob\nbob,cy\n"),
               containing("line 1: 'person' and 'friend' occur in no other"));
    CHECK_THAT(fault("s t\n1 2\n2 3\n3 4\n4 5\n5 t\n"), containing("looks like a header, but names a vertex"));
    CHECK_THAT(fault("id,left,right\n1,5,6\n"), containing("which columns"));
    CHECK_THAT(fault("source,target\n"), containing("no edges"));
}

TEST_CASE("adjacency matrices are read, with or without labels", "[graph_file]") {
    for (const auto* text :
         {"0 1 1\n1 0 0\n1 0 0\n", "3\n0 1 1\n1 0 0\n1 0 0\n", "011\n100\n100\n", "0,1,1\n0,0,0\n0,0,0\n",
          "[[0. 1. 1.]\n [1. 0. 0.]\n [1. 0. 0.]]\n", "[[0, 1, 1],\n [1, 0, 0],\n [1, 0, 0]]\n",
          "0.0e+00 1.0e+00 1.0e+00\n1.0e+00 0.0e+00 0.0e+00\n1.0e+00 0.0e+00 0.0e+00\n",
          "x,1,2,3\n1,0,1,1\n2,1,0,0\n3,1,0,0\n", "1,2,3\n0,1,1\n1,0,0\n1,0,0\n",
          "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,1\n\"2\",1,0,0\n\"3\",1,0,0\n"}) {
        CAPTURE(text);
        CHECK(fault(text) == "accepted as 3: 1-2 1-3");
    }
    for (const auto* text :
         {"a,b,c\n0,1,1\n1,0,0\n1,0,0\n", ",a,b,c\na,0,7,2\nb,7,0,0\nc,2,0,0\n", "a 0 1 1\nb 1 0 0\nc 1 0 0\n",
          "  a b c\na 0 1 1\nb 1 0 0\nc 1 0 0\n", "Roads\n;a;b;c\na;0;1;1\nb;1;0;0\nc;1;0;0\n"}) {
        CAPTURE(text);
        CHECK(fault(text) == "accepted as 3: a-b a-c");
    }
    CHECK(shape(",Al,Bo,Cy\nAl,0,1,1\nBo,1,0,0\nCy,1,0,0\n") == "3: Al-Bo Al-Cy");
    CHECK(shape(",x,y,z\n0,0,1,1\n1,1,0,0\n2,1,0,0\n") == "3: 0-1 0-2");
    CHECK(shape(",0,1,2\n0,0,1,1\n1,1,0,0\n2,1,0,0\n") == "3: 0-1 0-2");
    CHECK(shape("0 4 2 3 4\n4 0 0 0 0\n2 0 0 0 0\n3 0 0 0 0\n4 0 0 0 0\n") == "5: 1-2 1-3 1-4 1-5");
    CHECK_THAT(fault("0 1 2 3 4\n1 0 1 0 0\n2 1 0 0 0\n3 0 0 0 0\n4 0 0 0 0\n"), containing("--input-format"));
    CHECK(shape("0,5,2\n5,0,0\n2,0,0\n", {GraphFormat::adjacency_matrix}) == "3: 1-2 1-3");
    for (const auto* text :
         {"0 1 1\n1 0\n1 0 0\n", "0 1 1 0\n1 0 0 1\n1 0 0 0\n", ",a,b\nb,0,1\na,1,0\n", "0 1\n1 inf\n"}) {
        CHECK_THAT(fault(text, {GraphFormat::adjacency_matrix}), containing("an adjacency matrix"));
    }
}

TEST_CASE("adjacency lists are read", "[graph_file]") {
    for (const auto* text : {"1: 2 3\n2: 1\n3: 1\n4:\n", "1 : 2 3;\n2 : ;\n3 : ;\n4 : ;\n",
                             "1: [2, 3]\n2: [1]\n3: [1]\n4: []\n", "1: 2, 3\n4:\n", "Lists:\n1:2,3\n4:\n",
                             "1 2 3\n2 1\n3 1\n4\n", "#a.py\n# GMT Mon Jan  1 00:00:00 2024\n# \n1 2 3\n2\n3\n4\n"}) {
        CAPTURE(text);
        CHECK(fault(text) == "accepted as 4: 1-2 1-3");
    }
    CHECK(shape("San Jose: Reno\n") == "2: San Jose-Reno");
    CHECK(shape("San Jose: Los Angeles, Reno\nReno: San Jose\n") == "3: San Jose-Los Angeles San Jose-Reno");
    CHECK(shape("1 2 3\n2 3\n", {.extension = ".adjlist"}) == "3: 1-2 1-3 2-3");
    CHECK(shape("1,2,3\n2,3,4\n", {GraphFormat::adjacency_list}) == "4: 1-2 1-3 2-3 2-4");
    for (const auto* text :
         {"1: 2(5) 3(1)\n2: 1(5)\n", "a: (b, 5), (c, 1)\n", "a: b(5) c(1)\nb: a(5)\n", "1: 2,5 3,1\n"}) {
        CHECK_THAT(fault(text), containing("weights"));
    }
}

TEST_CASE("GraphML is read as XML says", "[graph_file]") {
    CHECK(parse("<graphml><key id='d' attr.name='label'/><graph><node id='a'><data key='d'>New<!-- c --> "
                "<![CDATA[York]]></data></node></graph></graphml>")
              .labels == Strings{"New York"});
    CHECK(shape("<?xml version='1.0' encoding='ISO-8859-2'?>\n" +
                graphml("<node id='\xA3'/><node id='a b'/><edge source='\xA3' target='a\nb'/>")) == "2: Ł-a b");
    CHECK_THAT(fault("<?xml version='1.0' encoding='nothing'?>\n" + graphml("")),
               containing("line 1: unknown encoding"));
}

TEST_CASE("graph6 and sparse6 are read, a graph a line", "[graph_file]") {
    // The two examples of nauty's formats.txt.
    CHECK(shape("DQc\n") == "5: 0-2 0-4 1-3 3-4");
    CHECK(shape(">>sparse6<<:Fa@x^\n") == "7: 0-1 0-2 1-2 5-6");
    CHECK(shape("~??~" + std::string(325, '?') + "G\n") == "63: 61-62");
    CHECK(shape("[" + std::string(62, '?') + "@\n") == "28: 26-27");
    CHECK(shape("C|\n") == "4: 0-1 0-2 0-3 1-2 2-3");
    CHECK_THAT(fault(":~~~~~~~~\n"), containing("the number of vertices must be"));
    CHECK_THAT(fault("Bw\nBw\n"), containing("several graphs"));

    std::istringstream input(">>graph6<<Bw\nD|\n:An\n");
    backtrack::graphs::GraphReader reader(input);
    CHECK(reader.next().value().edges.size() == 3);
    CHECK_THROWS_WITH(reader.next(), containing("line 2: 'D|' is not a graph"));
    CHECK(reader.next().value().edges == Edges{{0, 1}});
    CHECK_FALSE(reader.next());
}

TEST_CASE("an ambiguous file is refused, with an option that settles it", "[graph_file]") {
    const auto settles = [](const char* text, const char* option, const Options& options, const char* meant) {
        CAPTURE(text);
        CHECK_THAT(fault(text), containing(option));
        CHECK(shape(text, options) == meant);
    };
    const Options edges{GraphFormat::edge_list};
    settles("0 0\n0 0\n", "--input-format", edges, "1:");
    settles("0,5,2\n5,0,3\n2,3,0\n", "--input-format", edges, "4: 0-5 2-3");
    settles("0 1 1 0\n1 0 0 1\n", "--input-format", edges, "2: 0-1");
    settles("0 7 2 3 4\n", "--input-format", edges, "2: 0-7");
    settles("4 2\n1 2\n2 3\n", "--input-format", edges, "4: 1-2 2-3 2-4");
    settles("c x\n", "--input-format", edges, "2: c-x");
    settles("D|C\n", "--input-format", edges, "2: D-C");
    settles("D|C\n", "--input-format", {.extension = ".g6"}, "5: 0-1 0-2 0-3 1-2 2-3 3-4");
    settles("1 2 4\n2 1 3\n3 2 4\n4 3 1\n", "--input-format", {GraphFormat::adjacency_list}, "4: 1-2 1-4 2-3 3-4");
    settles("1 2 4\n2 1 3\n3 2 4\n4 3 1\n", "--input-format", {.extension = ".edges"}, "4: 1-2 2-3 3-4");
    settles("1 2 3\n2 3\n", "line 2: the row has 2 fields but line 1 has 3", columns("1", "2"), "3: 1-2 2-3");
    settles("who,whom\nann,bob\n", "--columns", columns("who", "whom"), "2: ann-bob");
    settles("who,whom\nann,bob\n", "--input-format", edges, "4: who-whom ann-bob");
    settles("id,left,right\n1,5,6\n", "--columns", columns("right", "left"), "2: 5-6");
    settles("a binds b\nb binds c\n", "--columns", columns("1", "3"), "3: a-b b-c");
    settles("a\tpd\tb\na\tpd\tc\n", "--columns", columns("1", "3"), "3: a-b a-c");
    settles("1,pp,2\n1,pp,3\n", "--columns", columns("1", "3"), "3: 1-2 1-3");
    settles("1 pp 2\n2 pp 3\n", "--columns", columns("1", "3"), "3: 1-2 2-3");
    settles("0,ann,bob\n1,bob,cy\n", "--columns", columns("2", "3"), "3: ann-bob bob-cy");

    CHECK_THAT(fault("a,b\n1,2\n", columns("a", "c")), containing("no header has one column 'a' and one 'c'"));
    CHECK_THAT(fault("1,2\n", columns("1", "3")), containing("line 1: expected two vertices"));
    CHECK_THAT(fault("1,2\n", columns("2", "2")), containing("two different columns"));
    CHECK_THAT(fault("p edge 2 1\ne 1 2\n", columns("2", "3")), containing("--columns is for edge lists"));
    CHECK_THAT(fault("1 2\n", {GraphFormat::matrix_market}), containing("expected a banner"));
}

TEST_CASE("only what plainly is an edge list is read as one", "[graph_file]") {
    CHECK(shape("source target\n4 2\n1 2\n2 3\n") == "4: 1-2 2-3 2-4");
    CHECK(shape("1 2 1\n2 3 1\n3 1 1\n") == "3: 1-2 1-3 2-3");
    CHECK(shape("ann bob friend\nbob cy rival\n") == "3: ann-bob bob-cy");
    CHECK(shape("node1,node2,via\nann,bob,cy\nbob,cy,ann\n") == "3: ann-bob bob-cy");
    CHECK(shape("1,tea,2\n2,jam,1\n") == "4: 1-tea 2-jam");
    CHECK_THAT(fault("a,b,c,note\n0,1,0,new\n1,0,1,old\n0,1,0,new\n"), containing("--input-format"));
    CHECK_THAT(fault("% bip unweighted\n1 1\n"), containing("bipartite"));
    for (const auto* text : {"San Jose Las Vegas {}\nLas Vegas El Paso {}\n", "San Jose Reno\nReno El Paso\n",
                             "Room 1 Room 2\nRoom 2 Room 3\n"}) {
        CHECK_THAT(fault(text, {.extension = ".edgelist"}), containing("names have spaces"));
    }
    for (const auto* text : {"add(1, 2)\n", "1 2;\n2 3;\n", "1 -> 2, 3\n", "n = 5\n", "1,2\n#REF!,3\n"}) {
        CHECK_THAT(fault(text), containing("does not look like a vertex"));
    }
    CHECK_THAT(fault("(1, 2)\n(2, 3)\n"), containing("expected two vertices"));
}

TEST_CASE("edge lists are read as NetworkX, pandas and R write them", "[graph_file]") {
    CHECK(shape("(0, 0) (0, 1) {}\n(0, 1) (1, (2, 3)) {'w': 2, 'x': {}}\n") == "3: (0, 0)-(0, 1) (0, 1)-(1, (2, 3))");
    CHECK(shape("7 8 {'w': 1}\n") == "2: 7-8");
    CHECK(shape("(0, 0),(0, 1)\n") == "2: (0, 0)-(0, 1)");
    CHECK(shape("from,to\nf,any{}\nf,any {}\nf,any\n") == "4: f-any{} f-any {} f-any");
    for (const auto* text : {",0,1\n0,7,8\n1,8,9\n2,8,7\n", "Unnamed: 0,me,you,cost\n0,7,8,1\n1,8,9,1\n",
                             "\"\",\"me\",\"you\"\n\"1\",7,8\n\"2\",8,9\n", "\"me\" \"you\"\n\"1\" 7 8\n\"2\" 8 9\n"}) {
        CAPTURE(text);
        CHECK(fault(text) == "accepted as 3: 7-8 8-9");
    }
    CHECK(shape("0,1\nann,bob\nbob,cy\n") == "3: ann-bob bob-cy");
}

TEST_CASE("bytes that are not UTF-8 are refused in a name, and harmless in a comment", "[graph_file]") {
    const std::string cp866 = "from;to\n\xAB\xA8\xE1;\xAB\xA8\xE1\xA0\n";
    CHECK_THAT(fault(cp866), containing("--encoding"));
    CHECK_THAT(fault("from to\n\xA0 \xA1\n\xA1 \xA2\n"), containing("--encoding"));
    CHECK(shape(cp866, {.encoding = "cp866"}) == "2: лис-лиса");
    CHECK_THAT(fault("from;to\n1\xA0;1\xA1\n1;2\n"), containing("--encoding"));
    CHECK_THAT(fault("a,\xC3\xA9\nb,\xE9\n"), containing("line 2") && containing("--encoding windows-1252"));
    CHECK(shape("Zo\xEB\xA0Li,Al\xA0\n", {.encoding = "windows-1252"}) == "2: Zoë Li-Al");
    CHECK(shape("\xA3\xF3"
                "d\xBC,Al\n",
                {.encoding = "iso-8859-2"}) == "2: Łódź-Al");
    CHECK(shape("# caf\xE9\n1 2 # th\xE9\n") == "2: 1-2");
    CHECK(shape("graph { a -- b // caf\xE9\n}") == "2: a-b");
    CHECK_THAT(fault("<graphml><graph>\n<node id='\xE9'/></graph></graphml>"),
               containing("line 2: cannot read the name"));
}

TEST_CASE("directions are kept where a file gives them", "[graph_file]") {
    using Arcs = std::optional<backtrack::graphs::GraphFile::Edges>;
    const auto arcs = [](const std::string& text) {
        std::istringstream input(text);
        return backtrack::graphs::read_graph(input, {.keeps_directions = true}).arcs;
    };
    const Arcs::value_type chain{{0, 1}, {2, 1}};
    for (const char* text : {"digraph { 1 -> 2; 3 -> 2; 3 -> 3; 1 -> 2 }", "p sp 3 2\na 1 2\na 3 2\n",
                             "1 -> 2\n3 -> 2\n", "# Directed graph\n1 2\n3 2\n", "0 1 0\n0 0 0\n0 1 0\n",
                             "%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n3 2\n"}) {
        CAPTURE(text);
        CHECK(arcs(text) == chain);
    }
    for (const char* text : {"graph { 1 -- 2 }", "1 2\n3 2\n", "0 1 0\n1 0 1\n0 1 0\n",
                             "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2\n2 1\n"}) {
        CAPTURE(text);
        CHECK_FALSE(arcs(text));
    }
    CHECK(arcs("<graphml><graph edgedefault='directed'><node id='a'/><node id='b'/><node id='c'/><edge source='a' "
               "target='b'/><edge source='b' target='c' directed='false'/></graph></graphml>") ==
          Arcs::value_type{{0, 1}, {1, 2}, {2, 1}});
}

TEST_CASE("GraphML labels follow their vertices", "[graph_file]") {
    CHECK(
        parse(
            "<graphml><key id='k' for='node' attr.name='label'/><graph><node id='2'><data key='k'>R&amp;D</data></node>"
            "<node id='1'/><node id='0'><data key='y'><y:Shape><y:NodeLabel>Mill</y:NodeLabel></y:Shape></data></node>"
            "</graph></graphml>")
            .labels == Strings{"Mill", "1", "R&D"});
    CHECK(parse(graphml("<node id='a'/>")).labels.empty());
}

TEST_CASE("faulty edge lists are refused with the line", "[graph_file]") {
    CHECK_THAT(fault("1 2\n2 3\n3"),
               containing("line 3: the row has 1 field but line 1 has 2; is the file cut short?"));
    CHECK_THAT(fault("# Nodes: 3 Edges: 3\n1 2\n2 3\n"), containing("line 1: the header promises 3 edges"));
    CHECK(fault("a,b\n,b\n").starts_with("line 2: a vertex's field is empty"));
    CHECK(fault("a,b\n\"b,c\nc,d\n") == "line 2: the quote is never closed");
    CHECK_THAT(fault("1,2.0\n2,3.0\n"), containing("'2' and '2.0' may be one vertex or two"));
    CHECK_THAT(fault("1,2e0\n2.0,3\n"), containing("'2e0' and '2.0' may be one vertex or two"));
    CHECK(notes("Ann,Bob\nBOB,Ann\n") == "took 'Bob' and 'BOB' as different vertices.");
    CHECK_THAT(fault("a #b\n#b c\n"), containing("line 2: this may be a comment or an edge"));
}

TEST_CASE("Matrix Market is read in both layouts", "[graph_file]") {
    const auto banner = "%%MatrixMarket matrix "s;
    CHECK(shape("%MatrixMarket matrix coordinate pattern symmetric\n% x\n4 4 2\n2 1\n% y\n3 2\n") == "4: 1-2 2-3");
    CHECK(shape(banner + "coordinate complex hermitian\n3 3 2\n2 1 0 1\n3 1 0 0\n") == "3: 1-2");
    CHECK(shape(banner + "coordinate unsigned-integer general\n3 3 1\n3 1 7\n") == "3: 1-3");
    CHECK(shape(banner + "array integer general\n2 2\n0\n0\n1\n0\n") == "2: 1-2");
    CHECK(shape(banner + "array real skew-symmetric\n3 3\n0\n1e-400\n-2\n") == "3: 1-3 2-3");
    CHECK(notes(banner + "coordinate real general\n3 3 3\n1 1 2\n1 2 .5\n1 3 0e5\n") ==
          "ignored the edge weights.took 1 stored zero as no edge.dropped 1 self-loop."
          "read directed edges as undirected.");

    const auto pattern = banner + "coordinate pattern general\n";
    CHECK_THAT(fault(pattern + "3 3 2\n1 2\n"), containing("line 2: the header promises 2 entries but the file has 1"));
    CHECK_THAT(fault(pattern + "3 3 1\n1 2\n2 3\n"), containing("line 4: more entries"));
    CHECK_THAT(fault(pattern + "3 4 0\n"), containing("must be square"));
    CHECK_THAT(fault(pattern + "3 3 1\n1 4\n"), containing("line 3: the vertex must be from 1 to 3"));
    CHECK_THAT(fault(banner + "array real general\n10000000 10000000\n1\n"), containing("cut short"));
    CHECK_THAT(fault(banner + "coordinate\n1 1 0\n"), containing("line 1: expected a banner"));
}

TEST_CASE("GraphML is read whatever else it carries", "[graph_file]") {
    const std::string yed = R"(<?xml version="1.0"?>
<!DOCTYPE graphml [ <!ENTITY x "y"> ]>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
  <key for="port" id="d0" yfiles.type="portgraphics"/>
  <graph edgedefault="directed">
    <edge source="n1::n0" target="R&amp;D" directed="false"/>
    <!-- <node id="hidden"/> -->
    <node id="R&amp;D"><data key="unknown"><y:Label a="x > y"><![CDATA[<node id="no">]]></y:Label></data></node>
    <node id="n1"><graph><node id="n1::n0"/><node id="n1::n1"/><edge source="n1::n0" target="n1::n1"/></graph></node>
    <edge source="n1" target="R&amp;D"/>
  </graph>
</graphml>)";
    CHECK(shape(yed) == "4: R&D-n1 R&D-n1::n0 n1::n0-n1::n1");
    CHECK_THAT(notes(yed), containing("read directed edges as undirected"));
    CHECK(shape("<g:graphml><g:graph><g:node id='a'/></g:graph></g:graphml>") == "1:");

    CHECK_THAT(fault(graphml("<node id='a'/>\n<edge source='a' target='b'/>")),
               containing("line 3: the edge's target"));
    CHECK_THAT(fault(graphml("<node id='a'/>\n<node id='a'/>")), containing("line 3: a second node"));
    CHECK_THAT(fault(graphml("<node id=a/>")), containing("line 2: malformed XML"));
    CHECK_THAT(fault(graphml("<node/>")), containing("line 2: the <node> has no id"));
    CHECK_THAT(fault(graphml("<hyperedge/>")), containing("line 2: a <hyperedge>"));
    CHECK_THAT(fault(graphml("</graph><graph>")), containing("line 2: a second <graph>"));
    CHECK_THAT(fault(graphml(repeated("<a b='/>'>", 100'000))), containing("line 2: elements nest more than"));
    CHECK_THAT(fault("<svg/>"), containing("no <graphml> element"));
    CHECK_THAT(fault(graphml("&edges;")), containing("an entity in a <graph>"));
    CHECK(shape(graphml("<node id='a'/><node id='b'/><!--> <edge source='a' target='b'/> -->")) == "2:");
}

TEST_CASE("DOT is read as Graphviz reads it", "[graph_file]") {
    CHECK(shape("/* x */ strict Graph \"g\"\n{ a -- b -- c // y\n# z\n d }") == "4: a-b b-c");
    CHECK(shape("graph { rankdir=LR; node [shape=box; label=<<b>x</b><br/>>] a:p:n -- b [x=\"]\"][y=1] }") == "2: a-b");
    CHECK(shape("graph { {a -- b} -- c }") == "3: a-b a-c b-c");
    CHECK(shape("graph { a, b -- { c {d} } }") == "4: a-c a-d b-c b-d");
    CHECK(shape("graph { subgraph s {a} subgraph s {b} -- c; {} -- a }") == "3: a-c b-c");
    CHECK(shape(R"(graph { é -- "a" + "\"b" -- "node" -- -1.5 })") == "4: é-a\"b a\"b-node node--1.5");
    CHECK(shape("digraph{2->1;1->2}") == "2: 1-2");
    CHECK(notes("strict digraph { a -> a }") == "dropped 1 self-loop.read directed edges as undirected.");
    CHECK(shape("graph {}") == "0:");
    CHECK(shape("graph \"m[2]\" {\nx--y\n}\n") == "2: x-y");
    CHECK(shape("graph Map\n/* of\nit */\n{ x--y }\n") == "2: x-y");
    CHECK(shape("graph { subgraph p { subgraph s {x} } subgraph q { subgraph s {y} -- z } }") == "3: y-z");
    CHECK(shape("graph { subgraph p { subgraph s {x} } subgraph p { subgraph s {y} -- z } }") == "3: x-z y-z");

    CHECK(fault("graph {\na -> b }") == "line 2: expected '--' in an undirected graph, not '->'");
    CHECK(fault("graph {\na -- ;\n}") == "line 2: expected a vertex or a subgraph, not ';'");
    CHECK_THAT(fault("graph {\na [x=1\nb -- c [x=1] }"), containing("line 3: expected ']'"));
    CHECK_THAT(fault("graph {}\ngraph {}"), containing("line 2: expected the end of the file"));
    CHECK_THAT(fault("graph " + repeated("{", 100'000)), containing("line 1: subgraphs nest more than"));

    std::string many;
    for (int vertex = 0; vertex < 2000; ++vertex) {
        many += std::to_string(vertex) + " ";
    }
    CHECK_THAT(fault("graph { {" + many + "} -- {" + many + "} }"), containing("stand for more than"));
}

TEST_CASE("TSPLIB HCP is read in both layouts", "[graph_file]") {
    const auto head = "NAME : x\nCOMMENT : a: b\nTYPE: HCP\nDIMENSION:4\n"s;
    CHECK(shape(head + "EDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n 1 2\n 3 2\n-1\nEOF\n") == "4: 1-2 2-3");
    CHECK(shape(head + "EDGE_DATA_FORMAT : ADJ_LIST\nEDGE_DATA_SECTION\n2 1\n3 -1\n4 -1\n-1\n") == "4: 1-2 2-3");
    std::istringstream fixed(head + "EDGE_DATA_SECTION\n1 2\n-1\nFIXED_EDGES :\n4 2\n-1\n");
    CHECK(backtrack::graphs::read_graph(fixed).fixed_edges == backtrack::graphs::GraphFile::Edges{{1, 3}});
    CHECK(shape(head + "EDGE_DATA_SECTION\n1 2\n-1\nDISPLAY_DATA_SECTION\n1 0 .5\n2 3 4\nEOF\n") == "4: 1-2");

    CHECK_THAT(fault(head + "EDGE_DATA_SECTION\n1 2\n"), containing("line 6: the file ends before the -1"));
    CHECK_THAT(fault(head + "EDGE_DATA_SECTION\n1 5\n-1\n"), containing("line 6: the vertex must be from 1 to 4"));
    CHECK_THAT(fault(head + "EDGE_DATA_SECTION\n1 2\n-1\n2 3\n"), containing("line 8: expected"));
    CHECK_THAT(fault("NAME : x\nTYPE : TSP\n"), containing("line 2: the TSPLIB type must be HCP"));
    CHECK_THAT(fault("DIMENSION : 3000000000\n"), containing("line 1: the number of vertices"));
}

TEST_CASE("other kinds of file are named", "[graph_file]") {
    CHECK_THAT(fault(""), containing("empty"));
    CHECK_THAT(fault("# nothing\n\n"), containing("all comments"));
    CHECK_THAT(fault("\x1F\x8B\x08"), containing("gzip"));
    CHECK_THAT(fault("graph [\n node [ id 1 ]\n]\n"), containing("GML"));
    CHECK_THAT(fault("*Vertices 2\n*Edges\n1 2\n"), containing("Pajek"));
    CHECK_THAT(fault("graph\n[\n node [ id 1 ]\n]\n"), containing("GML"));
    CHECK_THAT(fault("[[1, 2], [2, 3]]"), containing("JSON"));
    CHECK_THAT(fault("<gexf/>"), containing("GEXF"));
    CHECK_THAT(fault("1 Oak\n2 Elm\n3 Ash\n#\n1 2\n2 3\n"), containing("TGF"));
    CHECK_THAT(fault("1 Old oak\n2 Tall elm\n#\n1 2 shades\n"), containing("TGF"));
    CHECK_THAT(fault("# oak\nelm 2\nash 1\n# elm\nash 4\n"), containing("LGL"));
    CHECK_THAT(fault("# 1\n2 5\n3 5\n# 2\n3 7\n"), containing("LGL"));
    CHECK_THAT(fault("# oak\nelm 0.5\nash 2.0\n"), containing("LGL"));
    CHECK_THAT(fault("arc(a,b).\narc(b,c).\n"), containing("facts"));
    CHECK_THAT(fault("a b\n", {.extension = ".SIF"}), containing("SIF"));

    CHECK(shape("1 2\n3 4\n#\n2 3\n") == "4: 1-2 2-3 3-4");
    CHECK(shape("# 1\n1 2\n1 3\n# 2\n2 3\n") == "3: 1-2 1-3 2-3");
    CHECK(shape("u1 v1 red\nu1 v2 blue\nu2 v2 red\n") == "4: u1-v1 u1-v2 v2-u2");
    CHECK(shape("# left\n1 2\n# right\n2 3\n") == "3: 1-2 2-3");
    CHECK(shape("a b\n", {.format = GraphFormat::edge_list, .extension = ".sif"}) == "2: a-b");
}

TEST_CASE("random graphs survive every format", "[graph_file]") {
    std::mt19937 random(2024);
    for (std::uint32_t size = 3; size < 40; ++size) {
        const RandomGraph graph(size, random);
        for (const auto& text : graph.in_every_format()) {
            CAPTURE(text);
            const auto parsed = parse(text);
            REQUIRE(parsed.vertex_count == size);
            REQUIRE(parsed.edges == graph.edges);
            REQUIRE(parsed.name(size - 1) == std::to_string(size));
        }
    }
}

TEST_CASE("a file cut anywhere is refused, noted or still whole", "[graph_file]") {
    std::mt19937 random(7);
    const RandomGraph graph(12, random);
    for (const auto& text : graph.in_every_format()) {
        if (parse(text).format == "edge list" || parse(text).format == "adjacency lists") {
            continue;  // nothing marks their end
        }
        for (std::size_t length = 0; length < text.size(); ++length) {
            const auto cut = text.substr(0, length);
            CAPTURE(cut);
            if (fault(cut).starts_with("accepted") && parse(cut).edges != graph.edges) {
                REQUIRE_THAT(notes(cut), containing("cut short"));
            }
        }
    }
}

TEST_CASE("XML elements cannot nest unseen in what looks like a quote", "[graph_file]") {
    CHECK_THAT(fault("<graphml><a='>" + repeated("<b>", 300) + "'></a></graphml>"),
               containing("line 1: malformed XML"));
}

TEST_CASE("naming a DOT subgraph again has a limit only where its vertices are used", "[graph_file][heavy]") {
    std::string cluster = "subgraph s {";
    for (int vertex = 0; vertex < 1000; ++vertex) {
        cluster += " " + std::to_string(vertex);
    }
    cluster += "}" + repeated("subgraph s {};", 2001);
    CHECK(parse("graph {" + cluster + "x -- subgraph s; subgraph s -- y}").edges.size() == 2000);
    CHECK(shape("graph { subgraph s {a} {subgraph s {b}} -- c }") == "3: b-c");
    CHECK_THAT(fault("graph {{" + cluster + "}}"), containing("more than 2000000 vertices"));
}

TEST_CASE("an edge list may have a wide margin", "[graph_file]") {
    const std::string margin(20'000, ',');
    CHECK(shape(margin + "1,,2\n" + margin + "2,,3\n") == "3: 1-2 2-3");
}

TEST_CASE("names that look alike get a note", "[graph_file]") {
    const std::string head = "source,target\n";
    CHECK_THAT(notes(head + "Zo\u00EB,Al\nZoe\u0308,Bo\n"), containing("as different vertices"));
    CHECK_THAT(notes(head + "Ann,Al\n\uFF21\uFF4En,Bo\n"), containing("as different vertices"));
    CHECK_THAT(notes(head + "Zo\u00EB,Zo\u00E9\nZoe,Rene\u0301\n"), !containing("different"));
}

TEST_CASE("a vertex with a spreadsheet's exponent is its number, unless it may have been rounded", "[graph_file]") {
    CHECK(shape("1E+00,1.5E+01\n15,2\n2,1\n") == "3: 1-2 1-15 2-15");
    CHECK_THAT(notes("1.23E+11,5\n5,6\n"), containing("rounded"));
}

}  // namespace graph_file_test
