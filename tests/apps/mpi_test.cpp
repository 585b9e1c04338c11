#include "support/catch.hpp"
#include "support/program.hpp"

using namespace test;

namespace {

/// The start of a command line for the launcher that BACKTRACK_MPIEXEC names.
std::string mpirun(int ranks, const std::string& options = "") {
    return "'" BACKTRACK_SOURCE_DIR "/tests/support/mpirun' \"$BACKTRACK_MPIEXEC\" " + options + " -n " +
           std::to_string(ranks) + " ";
}

}  // namespace

TEST_CASE("ranks count together, and print once", "[mpi]") {
    const Ran ran = shell(mpirun(3) + "backtrack count queens 17 --threads 2");
    CHECK(ran.status == 0);
    CHECK(ran.out == "95815104\n");
    CHECK(shell(mpirun(2) + "langford count 12").out == "216288\n");
    CHECK(shell(mpirun(2) + "long_run 13 f13").out == "73712\n");
    CHECK(shell(mpirun(2) + "backtrack --version").out == backtrack("--version").out);
}

TEST_CASE("ranks count with their cards", "[mpi]") {
    CHECK(shell(mpirun(2) + "backtrack-emulated count queens 17 --device gpu").out == "95815104\n");
    const Ran ran = shell(mpirun(1) + "backtrack-emulated count queens 19 --device gpu : -n 1 " +
                          "env CUDA_EMULATION_FAULT=full backtrack-emulated count queens 19 --device gpu");
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, containing("rank 1: card 0 (emulation) is full"));
}

TEST_CASE("only rank 0 needs the input", "[mpi]") {
    write_file("boards", "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n");
    const std::string question = "solve tiles - --goal blank-first <boards";
    CHECK(shell(mpirun(3) + "backtrack " + question).out == backtrack(question).out);
}

TEST_CASE("ranks list each solution once, in order", "[mpi]") {
    CHECK(shell(mpirun(3) + "backtrack list queens 9").out == backtrack("list queens 9").out);
    write_file("pairs.fzn",
               "var 1..30: x :: output_var; var 1..30: y :: output_var; constraint int_lt(x, y); solve satisfy;");
    CHECK(shell(mpirun(2) + "fzn-backtrack -a pairs.fzn").out == shell("fzn-backtrack -a pairs.fzn").out);
}

TEST_CASE("a fault is reported once", "[mpi]") {
    for (const std::string arguments : {"estimate queens 5", "count queens 5 --prune magic", "solve clique none"}) {
        const Ran ran = shell(mpirun(3) + "backtrack " + arguments + " 2>&1 | grep -c ^backtrack:; exit $PIPESTATUS");
        CHECK(ran.status == 2);
        CHECK(ran.out == "1\n");
    }
}

TEST_CASE("a run whose rank was killed resumes to the exact count", "[mpi]") {
    const std::string victim = GENERATE("0", "2");
    write_file("rank", "echo $$ >pid$OMPI_COMM_WORLD_RANK$PMI_RANK; exec backtrack \"$@\"");
    const Ran killed =
        shell("rm -f f; " + mpirun(3) + "bash rank count queens 19 --checkpoint f --checkpoint-every 50ms & " +
              "until grep -qs fingerprint f || ! kill -0 $!; do sleep 0.02; done; kill -KILL $(cat pid" + victim +
              "); wait $!");
    CHECK(killed.status != 0);
    CHECK(summary("resume f --max-nodes 0")["status"] == "node_limit");
    CHECK(shell(mpirun(2) + "backtrack resume f").out == "4968057848\n");
}

TEST_CASE("the innermost launcher, or the user, says whether a run is one of several ranks", "[mpi]") {
    CHECK(shell("SLURM_STEP_NUM_TASKS=4 PMIX_RANK=0 " + mpirun(1) + "backtrack count queens 8").out == "92\n");
    CHECK(shell(mpirun(2) + "backtrack count queens 8 --no-mpi").out == "92\n92\n");
    CHECK(shell(mpirun(2) + "backtrack count queens 8 --mpi").out == "92\n");
    check_refused("count queens 8 --mpi --no-mpi", "contradict");
}

TEST_CASE("ranks whose arguments differ are refused", "[mpi]") {
    const Ran ran = shell(mpirun(1) + "backtrack count queens 8 : -n 1 backtrack count queens 9");
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, containing("rank 1 was started with 'count queens 9', and rank 0 with 'count queens 8'"));
    CHECK_THAT(ran.out, !containing("92\n"));
}

TEST_CASE("ranks that find their launcher by a port share the job", "[mpich]") {
    CHECK(shell(mpirun(3, "-pmi-port") + "backtrack count queens 12").out == "14200\n");
    CHECK(shell(mpirun(1, "-pmi-port") + "backtrack count queens 12").out == "14200\n");
}
