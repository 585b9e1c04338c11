// The verb `sample`, and the options `--optimal`, `--sizes` and `--method` of a count.

#include <set>

#include "support/catch.hpp"
#include "support/program.hpp"

using nlohmann::json;
using namespace test;

namespace {

std::multiset<json> solutions_of(const std::string& arguments) {
    std::multiset<json> solutions;
    for (const json& record : backtrack(arguments + " --format json").records()) {
        if (record["type"] == "solution") {
            solutions.insert(record["solution"]);
        }
    }
    return solutions;
}

}  // namespace

TEST_CASE("sample draws from the solutions that list prints, whatever the threads") {
    write_file("square.col", "p edge 4 4\ne 1 2\ne 2 3\ne 3 4\ne 4 1\n");
    write_file("pairs.dlx", "a b c d\na b\nc d\na c\nb d\na\nb\n");
    write_file("two.fzn",
               "var 1..3: x :: output_var;\nvar 1..3: y :: output_var;\nconstraint int_lt(x, y);\nsolve satisfy;\n");
    write_file("four.txt", "12..34..........\n");
    for (const std::string problem :
         {"queens 6", "queens 7 --unique", "queens 6 --place 1,2", "queens 5 --strategy arrays", "permutations 3",
          "coloring square.col --colors 3", "hamilton square.col --path", "exact-cover pairs.dlx",
          "exact-cover pairs.dlx --strategy sweep", "sudoku four.txt", "flatzinc two.fzn"}) {
        CAPTURE(problem);
        const std::multiset<json> all = solutions_of("list " + problem.substr(0, problem.find(" --strategy")));
        const std::multiset<json> drawn = solutions_of("sample " + problem + " --samples 300 --threads 1");
        CHECK(drawn.size() == 300);
        CHECK(std::set(drawn.begin(), drawn.end()) == std::set(all.begin(), all.end()));
        CHECK(solutions_of("sample " + problem + " --samples 300 --threads 3") == drawn);
    }
    CHECK(backtrack("sample queens 8 --seed 1").out != backtrack("sample queens 8 --seed 2").out);
    CHECK(shell("dominoes sample 12 --samples 3 | sort -u | wc -l").out == "3\n");
}

TEST_CASE("sample says when it has nothing to draw from") {
    const Ran none = backtrack("sample queens 3");
    CHECK(none.out == "no solution\n");
    CHECK(none.status == 1);
    const Ran stopped = backtrack("sample queens 9 --max-nodes 100");
    CHECK(stopped.out.empty());
    CHECK(stopped.status == 3);
    check_refused("sample queens 8 --checkpoint drawn.ckpt", "sample does not take --checkpoint");
    check_refused("sample queens 8 --samples 0", "--samples");
}

TEST_CASE("count --sizes prints a sequence as a b-file") {
    CHECK(backtrack("count queens --sizes 4..8").out == "4 2\n5 10\n6 4\n7 40\n8 92\n");
    CHECK(shell("dominoes count --sizes 2,4,6").out == "2 2\n4 36\n6 6728\n");
    CHECK(summary("count queens --sizes 7..8 --unique")["size"] == 8);
    CHECK(shell("timeout 20 backtrack count queens --sizes 4,26 --time-limit 1 | head -1").out == "4 2\n");
    check_refused("count queens --sizes 4..8 --checkpoint sizes.ckpt", "no --checkpoint");
}

TEST_CASE("--optimal counts, lists and samples the solutions that are as good as the best") {
    write_file("triangles.col", "p edge 5 6\ne 1 2\ne 2 3\ne 1 3\ne 2 4\ne 3 4\ne 4 5\n");
    for (const std::string strategy : {"highest-bound", "lists"}) {
        CHECK(shell("backtrack list clique triangles.col --optimal --strategy " + strategy + " | sort").out ==
              "1 2 3\n2 3 4\n");
    }
    write_file("priced.dlx", "a b\na |1\nb |2\na b |3\na b |4\n");
    CHECK(backtrack("solve exact-cover priced.dlx").out.starts_with("cost: 3\n"));
    CHECK(backtrack("count exact-cover priced.dlx").out == "3\n");
    CHECK(backtrack("count exact-cover priced.dlx --optimal").out == "2\n");
    CHECK(summary("sample exact-cover priced.dlx --optimal")["objective"] == 3);

    // One of the two hardest boards, whose 40 shortest solutions Reinefeld counted.
    write_file("hardest.txt", "8 6 7 2 5 4 3 0 1\n");
    CHECK(backtrack("count tiles hardest.txt --optimal").out == "40\n");
    CHECK(backtrack("count tiles hardest.txt --optimal --strategy conflicts").out == "40\n");
    CHECK(backtrack("count tiles hardest.txt --optimal --strategy manhattan").out == "40\n");

    write_file("sum.fzn",
               "var 0..5: x :: output_var;\nvar 0..5: y :: output_var;\nvar int: z;\n"
               "constraint int_lin_eq([1, 1, -1], [x, y, z], 0);\nconstraint int_le(z, 7);\nsolve maximize z;\n");
    CHECK(backtrack("count flatzinc sum.fzn --optimal").out == "4\n");
    check_refused("count queens 5 --optimal", "needs a cost");
    check_refused("count tiles hardest.txt", "add --optimal");
}

TEST_CASE("a listing of optimal solutions goes on from a checkpoint") {
    write_file("hardest.txt", "8 6 7 2 5 4 3 0 1\n");
    const Ran sliced = shell(
        "for run in $(seq 200); do backtrack list tiles hardest.txt --optimal --max-nodes 200"
        " --checkpoint best.ckpt --output best.txt && break; done; echo $run");
    CHECK(std::stoi(sliced.out) > 3);
    CHECK(read_file("best.txt") == backtrack("list tiles hardest.txt --optimal").out);
}

TEST_CASE("exact-cover counts with multiplicities, and up to a symmetry") {
    write_file("ring.dlx", "2|hub a b c d\nhub a b\nhub b c\nhub c d\nhub d a\nhub a c\nhub b d\n");
    CHECK(backtrack("count exact-cover ring.dlx").out == "3\n");
    CHECK(backtrack("count exact-cover ring.dlx --symmetry 'a b c d'").out == "2\n");
    CHECK(backtrack("count exact-cover ring.dlx --symmetry 'a b c d' --symmetry 'a b'").out == "1\n");
    CHECK(backtrack("check exact-cover ring.dlx --symmetry 'a b c d'").status == 0);
    check_refused("count exact-cover ring.dlx --symmetry 'a hub'", "--symmetry: generator 1 is no symmetry");
    check_refused("solve exact-cover ring.dlx --symmetry 'a b'", "which is for count, list and sample");
}

TEST_CASE("a memoised count has methods, and gets further in each slice") {
    CHECK_THAT(shell("dominoes compare 6").out, containing("by layers") && containing("by depth-first"));
    CHECK(shell("dominoes count 10 --method layers").out == shell("dominoes count 10 --method depth-first").out);
    check_refused("count queens 8 --method layers", "it has no method 'layers'");
    const std::string nodes = shell("dominoes count 12 --format json").records().back()["nodes"];
    const Ran sliced = shell("for run in $(seq 6); do dominoes count 12 --checkpoint layers.ckpt --max-nodes " +
                             std::to_string(std::stoi(nodes) / 4) + "; done | tail -1");
    CHECK(sliced.out == "53060477521960000\n");
    CHECK(shell("for run in $(seq 9); do dominoes count 8 --checkpoint few.ckpt --max-nodes 300; done | tail -1").out ==
          "12988816\n");
    CHECK_THAT(shell("dominoes tree 4 --method layers").out, containing("depth-first search"));
}

TEST_CASE("a count that crawls for lack of memory says so", "[heavy]") {
    CHECK_THAT(shell("dominoes count 18 --memory 200K --time-limit 3").err, containing("give it more with --memory"));
}
