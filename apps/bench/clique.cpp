// Maximum clique on one thread beside another solver. Both are timed as whole processes on the same DIMACS text.

#include <fmt/format.h>
#include <fmt/os.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "backtrack/problems/graphs/graph_file.hpp"
#include "harness.hpp"
#include "process.hpp"

namespace backtrack::bench {

namespace {

namespace fs = std::filesystem;

/// Below this, a peer's time is mostly that of starting a process.
constexpr double least_seconds = 0.05;

void write_dimacs(const std::string& from, const fs::path& to) {
    std::ifstream input(from, std::ios::binary);
    const graphs::GraphFile graph = graphs::read_graph(input);
    auto output = fmt::output_file(to.string());
    output.print("p edge {} {}\n", graph.vertex_count, graph.edges.size());
    for (const auto& [first, second] : graph.edges) {
        output.print("e {} {}\n", first + 1, second + 1);
    }
}

Work running(const std::string& command) {
    return [command] {
        if (run_shell(command).status != 0) {
            throw std::runtime_error("this failed: " + command);
        }
        return 0;
    };
}

}  // namespace

void clique(const Options& options) {
    if (options.peer.empty() || options.files.empty()) {
        fmt::print("\nClique: skipped; it needs --peer COMMAND and --files GRAPH...\n");
        return;
    }
    const fs::path scratch = fs::temp_directory_path() / fmt::format("backtrack-bench-{}.clq", getpid());
    const std::string file = shell_word(scratch.string());
    std::vector<double> ratios;
    print_heading("Maximum clique", "peer", "backtrack");
    for (const std::string& name : options.files) {
        write_dimacs(name, scratch);
        const Comparison comparison =
            compare(running(options.peer + " " + file),
                    running(shell_word(BACKTRACK_PROGRAM) + " solve clique --threads 1 " + file), options.repeats);
        if (comparison.first_seconds >= least_seconds) {
            print_row(fs::path(name).filename().string(), comparison);
            ratios.push_back(comparison.ratio);
        }
    }
    fs::remove(scratch);
    print_geometric_mean(ratios);
}

}  // namespace backtrack::bench
