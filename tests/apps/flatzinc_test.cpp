// FlatZinc through `backtrack` and `fzn-backtrack`.

#include <random>

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace test;

namespace {

/// Permutations of 1 to `n`, with `goal` as the solve item.
void write_permutations(int n, const std::string& goal) {
    std::string text;
    std::string names;
    for (int at = 0; at < n; ++at) {
        const std::string name = "x" + std::to_string(at);
        text += "var 1.." + std::to_string(n) + ": " + name + (at == 0 ? " :: output_var;\n" : ";\n");
        names += (at == 0 ? "" : ",") + name;
    }
    write_file("m.fzn", text + "constraint fzn_all_different_int([" + names + "]);\nsolve :: int_search([" + names +
                            "], input_order, indomain_min, complete) " + goal + ";\n");
}

std::string solver_output(const std::string& arguments) {
    const Ran ran = shell("fzn-backtrack " + arguments);
    CHECK(ran.status == 0);
    CHECK(ran.err.empty());
    return ran.out;
}

}  // namespace

TEST_CASE("every verb takes FlatZinc") {
    write_permutations(4, "maximize x0");
    CHECK(backtrack("count flatzinc m.fzn").out == "24\n");
    CHECK(summary("count flatzinc m.fzn --strategy free-walk --prune fzn_all_different_int:domains")["count"] == "24");
    CHECK(backtrack("list flatzinc m.fzn --format json").records().front()["solution"].dump() == R"([["x0",1]])");
    CHECK(summary("solve flatzinc m.fzn")["objective"] == 4);
    CHECK(summary("solve flatzinc m.fzn --strategy free-walk --better-than 3")["objective"] == 4);
    for (const std::string verb : {"compare", "check", "estimate", "tree"}) {
        CHECK(backtrack(verb + " flatzinc m.fzn").status == 0);
    }
    CHECK(shell("for i in 0 1; do backtrack count flatzinc m.fzn --shard $i/2 --checkpoint fzn$i >/dev/null; done\n"
                "backtrack merge fzn0 fzn1")
              .out == "24\n");
    write_file("bad.fzn", "var 1..2: x;\nconstraint nothing(x);\n");
    check_refused("count flatzinc bad.fzn", "line 2: there is no constraint 'nothing'");
}

TEST_CASE("explain") {
    write_file("cycle.fzn",
               "var 1..9: x; var 1..9: y;\nconstraint int_lt(x, y) :: mzn_constraint_name(\"up\\n\");\n"
               "constraint int_le(x, 5);\nconstraint int_lt(y, x);\nsolve satisfy;");
    CHECK(summary("explain flatzinc cycle.fzn")["conflict"].dump() == R"(["up\n","line 4"])");
    CHECK(backtrack("explain flatzinc cycle.fzn").out.ends_with("  up\\u000a\n  line 4\n"));
    write_permutations(3, "satisfy");
    CHECK(backtrack("explain flatzinc m.fzn").status == 1);
    check_refused("explain permutations 3", "it cannot explain");
    check_refused("explain flatzinc m.fzn --checkpoint saved", "does not take --checkpoint");
}

TEST_CASE("warm starts, restarts and neighbourhoods") {
    write_permutations(6, ":: warm_start_array([warm_start([x0, 3], [4, 3])]) satisfy");
    CHECK(solver_output("m.fzn") == "x0 = 4;\n----------\n");
    CHECK(solver_output("-f m.fzn") == "x0 = 4;\n----------\n");
    for (const std::string restarts : {"luby(2)", "constant(9)", "linear(3)", "geometric(1.5, 2)"}) {
        write_permutations(6, ":: restart_" + restarts + " :: relax_and_reconstruct([x1, x2, x3], 70) maximize x0");
        CHECK(solver_output("m.fzn") == "x0 = 6;\n----------\n==========\n");
    }
    write_permutations(6, ":: restart_luby(0) satisfy");
    check_refused("solve flatzinc m.fzn", "at least 1");
}

TEST_CASE("the solver's status lines") {
    write_permutations(2, "satisfy");
    const std::string one = "x0 = 1;\n----------\n";
    const std::string two = "x0 = 2;\n----------\n";
    CHECK(solver_output("m.fzn") == one);
    CHECK(solver_output("-a -p 2 m.fzn") == one + two + "==========\n");
    CHECK(solver_output("-a -n 1 m.fzn") == one);
    CHECK(solver_output("-n 3 m.fzn") == one + two + "==========\n");
    write_permutations(2, "maximize x0");
    CHECK(solver_output("-f -r 7 m.fzn") == two + "==========\n");
    CHECK(solver_output("-i m.fzn") == one + two + "==========\n");
    CHECK(solver_output("-s m.fzn").find("%%%mzn-stat: objective=2\n") != std::string::npos);
    write_file("none.fzn", "constraint int_lt(1, 1); solve satisfy;");
    CHECK(solver_output("none.fzn") == "=====UNSATISFIABLE=====\n");
    write_file("up.fzn", "var int: x; constraint int_mod(x, 7, 3); solve maximize x;");
    const Ran unbounded = shell("fzn-backtrack up.fzn");
    CHECK(unbounded.out == "----------\n");
    CHECK_THAT(unbounded.err, containing("partial result: 'x' has no bounds"));
    for (const std::string harmless :
         {"-r -1", "-r 4294967295", "-r 18446744073709551615", "--shard '' --checkpoint ''"}) {
        CHECK(solver_output(harmless + " m.fzn") == two + "==========\n");
    }
    for (const std::string wrong : {"", "missing.fzn", "-n -1 m.fzn", "--shard 1/2 m.fzn", "--bogus m.fzn"}) {
        const Ran ran = shell("fzn-backtrack " + wrong);
        CHECK(ran.status == 2);
        CHECK(ran.out.empty());
    }
}

TEST_CASE("a time limit keeps the solver's best solution") {
    std::string text = "var 0..1: all :: output_var; var bool: b;\n";
    std::string constraints = "constraint bool2int(b, all);\n";
    // Three sums of random numbers that are so large that no choice makes each of them half its total.
    constexpr int choices = 80;
    std::string names;
    for (int each = 0; each < choices; ++each) {
        text += "var 0..1: c" + std::to_string(each) + ";\n";
        names += (each == 0 ? "c" : ", c") + std::to_string(each);
    }
    std::mt19937_64 random(1);  // NOLINT(*-msc*, *-random-generator-seed): the same model each time
    for (int sum = 0; sum < 3; ++sum) {
        std::string weights;
        std::uint64_t total = 0;
        for (int each = 0; each < choices; ++each) {
            const std::uint64_t weight = random() % (std::uint64_t{1} << 40);
            weights += (each == 0 ? "" : ", ") + std::to_string(weight);
            total += weight;
        }
        constraints.append("constraint int_lin_eq_imp([").append(weights).append("], [").append(names);
        constraints.append("], ").append(std::to_string(total / 2)).append(", b);\n");
    }
    write_file("hard.fzn", text + constraints + "solve :: int_search([all], input_order, indomain_min) maximize all;");
    CHECK(solver_output("-t 1500 hard.fzn") == "all = 0;\n----------\n");
    write_file("hard.fzn", text + constraints + "constraint int_eq(all, 1); solve satisfy;");
    CHECK(solver_output("-t 50 hard.fzn") == "=====UNKNOWN=====\n");
}

TEST_CASE("the solver saves, shards and merges") {
    write_permutations(5, "satisfy");
    const std::string first = solver_output("m.fzn");
    shell("mkdir parts; for i in 0 1; do fzn-backtrack --shard $i/2 --checkpoint parts/$i m.fzn; done");
    CHECK(solver_output("--merge parts m.fzn") == first);
    CHECK(solver_output("--checkpoint saved m.fzn") == first);
    CHECK(solver_output("--checkpoint saved m.fzn") == first);
    write_permutations(5, "maximize x0");
    CHECK(shell("fzn-backtrack --checkpoint saved m.fzn").status == 2);
    CHECK(shell("fzn-backtrack --merge parts m.fzn").status == 2);
}

TEST_CASE("the solver's checkpoint knows a piped model, and survives signals and failed saves") {
    const auto piped = [](int least) {
        return shell("echo 'var " + std::to_string(least) +
                     "..9: x :: output_var; solve satisfy;' | fzn-backtrack --checkpoint piped /dev/stdin");
    };
    CHECK(piped(1).out == "x = 1;\n----------\n");
    CHECK(piped(2).status == 2);

    write_permutations(40, "satisfy");
    const std::string listing =
        "rm -f pipe saved; mkfifo pipe; exec 3<>pipe; env --default-signal=HUP fzn-backtrack -a m.fzn ";
    CHECK(shell(listing + ">pipe & read -r <&3; sleep 0.2; kill -TERM $!; wait $!").status == 0);
    CHECK(
        shell(listing + "--checkpoint saved >listed & until test -s listed; do sleep 0.02; done; kill -HUP $!; wait $!")
            .status == 0);
    CHECK_THAT(read_file("saved"), containing("fingerprint"));
}

TEST_CASE("queens as constraints agrees with the other strategies") {
    for (const std::string puzzle : {"0", "1", "3", "8", "7 --toroidal", "8 --place 2,3"}) {
        CHECK(backtrack("count queens " + puzzle + " --strategy constraints").out ==
              backtrack("count queens " + puzzle).out);
    }
    CHECK(shell("queens_model").out == "14200\n");
    CHECK(shell("job_shop").out == "11\none talk a day\nAnn leaves early\nBob before Cat\nCat leaves early\n");
    CHECK(shell("magic_square count 3").out == "1\n");
}
