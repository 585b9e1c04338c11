#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "backtrack/checkpoint/checkpoint.hpp"
#include "backtrack/cli/command.hpp"
#include "backtrack/cli/host.hpp"
#include "options.hpp"

namespace backtrack::cli::detail {

/// A program, and whether its command line has the PROBLEM word.
struct Application {
    const Program& program;
    bool names_problem;
    FrontEnd front_end{};
    std::optional<unsigned> share_of_cores{};  ///< of an MPI rank; its default number of threads
    const Host* host = nullptr;                ///< null if the process is the driver's own
};

/// A row of `compare` that the user chose.
struct RowChoice {
    std::string strategy;
    std::optional<std::vector<std::string>> pruners{};
    std::optional<std::string> ordering{};
    std::optional<analysis::Method> method{};
};

/// A file's bytes, and its name for messages.
struct HeldInput {
    std::string name{};
    std::string bytes{};
};

/// Which solutions a verb is about, and for `sample` how it draws them.
struct SolutionChoice {
    bool only_optimal = false;
    std::size_t samples = 1;
    std::uint64_t seed = 0;
};

/// A command line that has been checked.
struct Invocation {
    const FrontEnd* front_end = nullptr;
    const Host* host = nullptr;
    bool help = false;
    bool version = false;
    Verb verb = Verb::solve;
    const Command* command = nullptr;     ///< null if none was named
    std::vector<Values> inputs;           ///< one, unless there are several sizes or files
    std::vector<std::string> sizes;       ///< of `--sizes`, one for each input
    std::optional<std::string> strategy;  ///< empty for `auto`
    std::optional<std::string> output;
    std::optional<unsigned> threads;  ///< if they were chosen
    std::optional<bool> progress;     ///< likewise
    bool lists_nodes = false;         ///< those at the depth limit
    SolutionChoice solutions;
    Request request;

    // Of long runs.
    std::optional<std::string> checkpoint;
    std::chrono::duration<double> checkpoint_every = CheckpointOptions().every;
    std::optional<Shard> shard;
    bool merges = false;             ///< it is the command that saved some shards, run again by `merge`
    std::optional<HeldInput> input;  ///< is read in place of the file
    std::vector<std::string> files;  ///< of `resume` and `merge`
    Values passed_on;                ///< their options, for the command that saved the files

    // Of the analyses.
    std::optional<Verb> target;
    std::vector<RowChoice> rows;
    bool has_all_rows = false;
    std::vector<std::uint64_t> depths;
    std::size_t baseline = 0;
    std::optional<int> repeats;
    std::optional<std::size_t> entries;
};

/// Throws UsageError.
Invocation parse_command_line(const Application& application, const std::vector<std::string>& arguments);

}  // namespace backtrack::cli::detail
