// The program among closed streams, stalled readers, signals and a system that fails.

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace test;

namespace {

std::string with_fault(const std::string& fault) {
    return "FAULT=" + fault + " LD_PRELOAD='" BACKTRACK_SYSTEM_FAULTS "' ";
}

/// Starts `command` in the background, with its output in a pipe that descriptor 3 holds open and nobody reads.
std::string stalled(const std::string& command) {
    return "rm -f pipe; mkfifo pipe; exec 3<>pipe; env --default-signal=INT " + command + " & ";
}

}  // namespace

TEST_CASE("a closed standard stream never sends text into a file") {
    const std::string closing = GENERATE("2>&-", ">&-", "<&- >&- 2>&-");
    CAPTURE(closing);
    shell("rm -f f; backtrack count queens 9 --max-nodes 10 --checkpoint f");
    CHECK(shell("backtrack resume f --max-nodes 100 " + closing).status == (closing == "2>&-" ? 3 : 2));
    CHECK(backtrack("resume f").out == "352\n");
    CHECK(shell("backtrack count queens 9 --max-nodes 0 --output out " + closing).status == 3);
    CHECK(read_file("out") == ">=0\n");
}

TEST_CASE("SIGHUP saves, unless it was ignored at the start") {
    const std::string run = "backtrack count queens 20 --strategy arrays --checkpoint f --checkpoint-every ";
    const std::string begun = " >first & until grep -qs fingerprint f; do sleep 0.02; done; kill -HUP $!; ";
    CHECK(shell("rm -f f; env --default-signal=HUP " + run + "10ms" + begun + "wait $!").status == 128 + 1);
    CHECK(backtrack("resume f --max-nodes 0").out == read_file("first"));
    // Of two signals, the first that is not ignored gives the status.
    CHECK(shell("rm -f f; nohup " + run + "10ms" + begun + "kill -TERM $!; wait $!").status == 128 + 15);
}

TEST_CASE("a slow reader gets all that was found by the time limit, and holds up no signal") {
    const std::string errors = GENERATE("", " 2>&1");
    const std::string listing = "backtrack list queens 20 --strategy bitboard ";
    const Ran timed = shell(listing + "--time-limit 100ms --format json | { sleep 0.6; cat; }");
    CHECK(timed.records().back()["count"] == std::to_string(timed.records().size() - 1));
    const std::string blocked = stalled(listing + ">pipe" + errors);
    for (const auto& [name, number] : {std::pair{"INT", 2}, {"TERM", 15}}) {
        const std::string signal = "read -r <&3; sleep 0.3; kill -" + std::string(name) + " $!; wait $!";
        CHECK(shell(blocked + signal).status == 128 + number);
    }
}

TEST_CASE("a non-blocking pipe gets every solution") {
    const Ran ran = shell(
        "set -o pipefail; { dd oflag=nonblock count=0 status=none; backtrack list queens 11; } | { sleep 0.5; grep -c "
        "Q; "
        "}");
    CHECK(ran.status == 0);
    CHECK(ran.out == std::to_string(11 * 2680) + "\n");
}

TEST_CASE("control characters in names do not reach the terminal") {
    const std::string name =
        "a\x1b\x7f\xc2\x9b"
        "b";
    write_file("names.csv", "source,target\n" + name + ",y\ny,z\nz," + name + "\n");
    write_file("names.dlx", name + " y\n" + name + " y\n");
    write_file("faulty.dlx", "y\n" + name + "\n");
    write_file(name, "1 2\n");
    for (const std::string& arguments : std::vector<std::string>{
             "solve hamilton names.csv", "solve hamilton names.csv --format json", "solve coloring names.csv",
             "tree hamilton names.csv", "tree hamilton names.csv --format dot", "tree hamilton names.csv --format html",
             "solve exact-cover names.dlx", "solve exact-cover faulty.dlx", "solve " + name, "resume " + name,
             "compare clique " + name + " --format csv", "check clique " + name + " --format json"}) {
        CAPTURE(arguments);
        const Ran ran = backtrack(arguments);
        CHECK((ran.out + ran.err).find_first_of("\x1b\x7f\x9b") == std::string::npos);
        CHECK_FALSE((ran.out + ran.err).empty());
    }
    CHECK(summary("solve hamilton names.csv")["solution"][0] == name);
    CHECK_THAT(backtrack("solve hamilton names.csv").out, containing("a\\u001b\\u007f\\u009bb"));
}

TEST_CASE("the program loads no library from the working folder") {
    const Ran ran =
        shell("mkdir -p decoy; cd decoy; echo no >libstdc++.so.6; echo no >libc.so.6; backtrack count queens 8");
    CHECK(ran.out == "92\n");
}

// A sanitizer must be the first library to be loaded, so these cannot run under one.
TEST_CASE("an error from close is reported", "[heavy]") {
    for (const std::string place : {"", " --output out"}) {
        const Ran ran = shell(with_fault("close") + "backtrack count queens 8" + place);
        CHECK(ran.status == 2);
        CHECK_THAT(ran.err, containing("cannot write to") && containing("quota"));
    }
}

TEST_CASE("a checkpoint resumes where locks are mandatory", "[heavy]") {
    shell("rm -f f; backtrack count queens 9 --max-nodes 10 --checkpoint f");
    CHECK(shell(with_fault("smb") + "backtrack resume f").out == "352\n");
}

TEST_CASE("a run that can start no thread still counts and saves", "[heavy]") {
    const std::string options = " --threads 4 --progress --checkpoint f --checkpoint-every 5ms";
    CHECK(shell("rm -f f; " + with_fault("threads") + "backtrack count queens 16" + options).out == "14772512\n");
    shell("rm -f f; " + with_fault("threads") + "backtrack count queens 22" + options +
          " & until grep -qs fingerprint f || ! kill -0 $!; do sleep 0.02; done; kill -KILL $!; wait");
    CHECK(summary("resume f --max-nodes 0")["nodes"] != "0");
}
