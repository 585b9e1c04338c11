// The solver under MiniZinc itself. Each global must give the solutions of MiniZinc's own decomposition.

#include <algorithm>

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace test;

namespace {

Ran minizinc(const std::string& model, const std::string& flags) {
    write_file("model.mzn", "include \"globals.mzn\";\n" + model);
    return shell("set -o pipefail; MZN_SOLVER_PATH='" BACKTRACK_BINARY_DIR
                 "/share/minizinc/solvers' '" BACKTRACK_MINIZINC "' --solver backtrack model.mzn " +
                 flags);
}

}  // namespace

TEST_CASE("each global has the solutions of its decomposition", "[minizinc]") {
    const std::string variables = "array[2..5] of var 0..5: x; array[1..3] of var bool: b;\n";
    for (const std::string constraint : {
             "all_different(x)",
             "circuit(x)",
             "inverse([x[2], x[3]], array1d(3..4, [x[4], x[5]]))",
             "table(array1d(x), [| 1, 2, 3, 4 | 0, 0, 5, 5 | 9, 1, 1, 1 |])",
             "table(b, [| true, false, true | false, false, true |])",
             "regular(x, 2, 3, [| 1, 2, 1 | 0, 1, 0 |], 1, {2})",
             "regular(x, 2, 2..3, array2d(1..2, 2..3, [1, 2, 2, 0]), 1, {2})",
             "subcircuit(x)",
             "nvalue(x[2], x)",
             "bin_packing(5, array1d(x), [3, 2, 4, 0])",
             "bin_packing_capa(array1d(2..4, [4, 0, 6]), array1d(x), [3, 2, 4, 0])",
             "count_eq(x, x[2], x[3])",
             "global_cardinality(x, [1, 2], [x[2], 1])",
             "global_cardinality_closed(x, [1, 2], [x[2], 1 + 1])",
             "global_cardinality(x, [0, 2], [1, 0], [2, 1])",
             "lex_less([x[2], x[3]], [x[4], x[5], 0])",
             "lex_lesseq(b, reverse(b)) /\\ lex_less([b[1]], [b[2]]) /\\ lex_lesseq(x, reverse(x))",
             "cumulative(array1d(x), [2, 3, 1, x[2]], [1, 2, 2, 1], 3)",
             "disjunctive(array1d(x), [2, 1, 0, x[2]])",
             "disjunctive_strict(array1d(x), [2, 1, 0, x[2]])",
             "diffn([x[2], x[3]], [x[4], x[5]], [3, 4], [4, 2])",
             "max(x) - min(x) = 1 \\/ (b[1] /\\ not all_different(x) /\\ x[x[2]] div (x[3] - 2) = 2)",
         }) {
        CAPTURE(constraint);
        const std::string model = std::string(variables).append("constraint ").append(constraint).append(";");
        const std::string listing = "-a --non-unique --soln-sep '' | tr -d '\\n' | sed 's/x =/\\n&/g; s/==*$//' | sort";
        const Ran ours = minizinc(model, listing);
        CAPTURE(ours.err);
        REQUIRE(ours.status == 0);
        CHECK(std::ranges::count(ours.out, 'x') > 0);
        CHECK((ours.out == minizinc(model, "-G std " + listing).out));
    }
}

TEST_CASE("a global that is reified is true just where it can be posted", "[minizinc]") {
    const std::string word = "array[1..3] of var 0..3: x;";
    const std::string sets = "array[1..2] of var set of 1..3: x;";
    const std::string graph = R"(array[1..9] of var 0..1: x; var int: r = 1 + x[8] + x[9]; var int: t = 1 + 2 * x[9];
        array[int] of var bool: ns = [x[i] = 1 | i in 1..3]; array[int] of var bool: es = [x[i] = 1 | i in 4..7];
        array[int] of int: from = [1, 2, 3, 2]; array[int] of int: to = [2, 3, 1, 1]; array[int] of int: w = [1, 1, 2, 0];)";
    for (const auto& [variables, global] : std::initializer_list<std::pair<std::string, std::string>>{
             {word, "circuit(x)"},
             {word, "subcircuit(x)"},
             {word, "table(x, [| 1, 2, 3 | 0, 0, 3 | 9, 1, 1 |])"},
             {word, "table([x[1] > 1, x[2] > 1], [| true, false | false, false |])"},
             {word, "regular(x, 2, 3, [| 1, 2, 1 | 0, 1, 0 |], 1, {2})"},
             {word, "regular(x, 2, 2..3, array2d(1..2, 2..3, [1, 2, 2, 0]), 1, {2})"},
             {word, "regular_nfa(x, 2, 2, [| {1, 2}, {1} | {}, {2} |], 1, {2})"},
             {word, "cost_regular(x[1..2], 2, 3, [| 1, 2, 1 | 0, 2, 0 |], 1, {2}, [| 0, 1, 2 | 0, 1, 0 |], x[3])"},
             {word,
              "cost_mdd(x[1..2], 3, [1, 2, 2], 4, [1, 1, 2, 3], [{0, 1}, {3}, {2}, 1..2], [1, 0, 1, 3], [2, 3, 0, 0], "
              "x[3])"},
             {word, "nvalue(x[1], x)"},
             {word, "value_precede(2, 1, x)"},
             {word, "value_precede_chain([2, 0, 1], x)"},
             {word, "seq_precede_chain(x)"},
             {sets, "value_precede(2, 1, x)"},
             {sets, "value_precede_chain([2, 3, 1], x)"},
             {graph, "connected(from, to, ns, es)"},
             {graph, "dconnected(from, to, ns, es)"},
             {graph, "dag(from, to, ns, es)"},
             {graph, "reachable(from, to, r, ns, es) /\\ dreachable(3, 4, from, to, t, ns, es)"},
             {graph, "tree(from, to, r, ns, es) /\\ tree(3, 4, from, to, t, ns, es)"},
             {graph, "dtree(from, to, r, ns, es) /\\ dtree(3, 4, from, to, r, ns, es)"},
             {graph, "path(from, to, r, t, ns, es) /\\ path(3, 4, from, to, r, t, ns, es)"},
             {graph, "dpath(from, to, r, t, ns, es)"},
             {graph, "steiner(3, 4, from, to, w, ns, es, r)"},
             {graph, "dsteiner(3, 4, from, to, w, t, ns, es, r)"},
             {graph, "weighted_spanning_tree(3, 4, from, to, w, es, r)"},
             {graph, "d_weighted_spanning_tree(3, 4, from, to, w, t, es, r)"},
         }) {
        CAPTURE(global);
        const auto solutions = [&](const std::string& rest) {
            const Ran ran = minizinc(variables + rest, "-a | sed '/^[-=]*$/d' | sort -u");
            CAPTURE(ran.err);
            REQUIRE(ran.status == 0);
            return ran.out;
        };
        const std::string posted = solutions("constraint " + global + "; output [show(x)];");
        CHECK(std::ranges::count(posted, '[') > 0);
        const std::string both = solutions("var bool: b = " + global + "; output [show(b), show(x)];");
        std::string where_true;
        for (std::size_t at = 0; (at = both.find("true", at)) != std::string::npos;) {
            at = both.find('[', at);
            where_true += both.substr(at, both.find('\n', at) + 1 - at);
        }
        CHECK((where_true == posted));
        CHECK(std::ranges::count(both, '[') == (variables == graph ? 512 : 64));
    }
    CHECK(minizinc(word + "constraint circuit(x) \\/ sum(x) = 0;", "-a | grep -c x").out == "3\n");
}

TEST_CASE("MiniZinc's flags, sets, unbounded integers and floats", "[minizinc]") {
    CHECK(minizinc("var set of 1..3: s; constraint card(s) = 2 /\\ not (2 in s);", "-a").out ==
          "s = {1,3};\n----------\n==========\n");
    CHECK(minizinc("var int: x; var int: y; constraint x * x = y /\\ x > 49999; solve minimize y;",
                   "-f -p 2 -r 1 -t 60000")
              .out == "x = 50000;\ny = 2500000000;\n----------\n==========\n");
    CHECK(minizinc("var 1..3: x;", "-n 2 -s").out.find("%%%mzn-stat: solutions=2") != std::string::npos);
    CHECK(minizinc("var 1..3: x;", "--checkpoint mzn.ckpt && test -f mzn.ckpt").status == 0);
    CHECK_THAT(
        minizinc("var 0..9: x; var 0..9: y; constraint x / 3 + 0.7 * y <= 3.1; solve maximize 0.5 * x + 1.25 * y;",
                 "-s")
            .out,
        containing("x = 3;\ny = 3;\n") && containing("objective=5.25\n"));
    CHECK(minizinc(
              "var 0..9: x; constraint (if x > 7 then 0.5 elseif x > 3 then 0.1 * x else 1.5 endif) * x in 3.6..4.0;",
              "-a | grep x | sort")
              .out == "x = 6;\nx = 8;\n");
    const Ran floats = minizinc("var 0.0..1.0: share; solve maximize share;", "");
    CHECK(floats.status != 0);
    CHECK(floats.err.find("'share' is a float variable") != std::string::npos);
}

TEST_CASE("every verb takes a model, and keeps its names and its output", "[minizinc]") {
    write_file("named.mzn", R"mzn(include "all_different.mzn"; int: n; array[1..n] of var 1..n: q;
        constraint :: "columns" all_different(q);
        constraint :: "rising" all_different([q[i] + i | i in 1..n]);
        constraint :: "falling" all_different([q[i] - i | i in 1..n]);
        solve :: int_search(q, input_order, indomain_min) satisfy;
        output ["rows \(q)"];)mzn");
    write_file("four.dzn", "n = 4;");
    CHECK(backtrack("count minizinc named.mzn n=6").out == "4\n");
    CHECK(backtrack("list minizinc named.mzn four.dzn").out == "rows [2, 4, 1, 3]\nrows [3, 1, 4, 2]\n");
    CHECK(backtrack("solve minizinc named.mzn n=3").status == 1);
    CHECK_THAT(backtrack("explain minizinc named.mzn n=3").out, containing("rising") && containing("falling"));
    CHECK_THAT(backtrack("tree minizinc named.mzn n=6").out, containing("q[3] = ") && !containing("X_INTRODUCED"));
    CHECK_THAT(backtrack("compare minizinc named.mzn n=6 --repeats 1").out,
               containing("annotated-walk without rising") && containing("annotated-walk without columns"));
    CHECK(backtrack("check minizinc named.mzn n=4").status == 0);

    CHECK(backtrack("count minizinc named.mzn n=8 --max-nodes 50 --checkpoint named.ckpt").status == 3);
    write_file("named.mzn", "constraint ;");
    CHECK(backtrack("resume named.ckpt").out == "92\n");
    check_refused("count minizinc named.mzn", "named.mzn:1");

    write_file("bounds.mzn", R"(var 1..9: x; constraint :: "small" x < 3; constraint :: "large" x > 5;)");
    CHECK_THAT(backtrack("explain minizinc bounds.mzn").out, containing("small") && containing("large"));
}
