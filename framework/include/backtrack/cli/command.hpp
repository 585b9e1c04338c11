#pragma once

#include <any>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "backtrack/cli/job.hpp"
#include "backtrack/cli/parameters.hpp"
#include "backtrack/input_error.hpp"

namespace backtrack::cli {

struct Strategy {
    std::string name;
    std::string summary;

    /// Should be quick, since `auto` may call it and move on. It may throw Unsupported. Where a file has several
    /// instances, it is called from several threads at once, and a hard instance is prepared and run a second time.
    std::function<Job(const Instance&)> prepare;
    bool only_counts = false;  ///< so that `solve` and `list` need not call `prepare`

    /// It is kept only for old checkpoints: it runs if it is named, and is shown and chosen nowhere.
    bool is_superseded = false;
};

/// The file that a command reads its instances from.
class Source {
public:
    virtual ~Source() = default;

    virtual std::istream& stream() = 0;
    virtual const Instance& parameters() const = 0;

    /// Runs one instance, perhaps later and on another thread, so `data` must not refer to the reader. Results and
    /// messages come in input order, and before `stream` waits for input. False if reading should stop.
    virtual bool add(std::any data) = 0;

    /// Reports a faulty instance, which keeps its number, and among answers in text has the line `invalid`.
    /// Throw the error instead if the rest cannot be read.
    virtual void reject(const InputError& error) = 0;

    /// Tells the user something about the input, on standard error.
    virtual void note(const std::string& message) = 0;
};

/// The search that a checkpoint is of.
struct SavedSearch {
    std::string version;                         ///< of the program that began it; empty if that did not say
    std::map<std::string, std::string> options;  ///< `verb`, `problem`, and the parameters and options by their names
    std::string extension;                       ///< of the input file's name, such as ".g6"
    std::string input;                           ///< the bytes of that file
};

/// A problem as the command line knows it.
struct Command {
    std::string name;
    std::string summary{};
    std::vector<Parameter> parameters{};

    /// `auto` takes the first that can honour the options, so put the fastest first.
    std::vector<Strategy> strategies{};

    /// For a command with a `file` parameter.
    std::function<void(Source&)> read{};

    /// Data of the type that `read` adds, for any small instance. `problems` prepares it to learn each strategy's
    /// pruners and orderings.
    std::any sample{};

    /// For `--help`, without the program's name.
    std::vector<std::string> examples{};

    /// For a reader or a problem that has changed since a release. It is given each search that another version of the
    /// program has saved, and rewrites it to what means the same today. The file itself stays as it was.
    std::function<void(SavedSearch&)> migrate{};

    /// For a file that another program must translate first. It returns the bytes that `read` is given, and that a
    /// checkpoint keeps, in place of the file's. It should heed `gives_up`.
    std::function<std::string(const Instance& parameters, std::string_view verb, const GivesUp& gives_up)> translate{};
};

/// A program with several problems, called as `NAME VERB PROBLEM ARGS [OPTIONS]`.
struct Program {
    std::string name;
    std::string version{};
    std::string summary{};
    std::vector<Command> commands{};
};

/// Runs a whole program, and returns its exit status. It handles SIGINT, SIGTERM and SIGHUP while it runs.
int run_program(int argc, const char* const* argv, const Program& program);

/// What a program that another one runs, such as a solver for MiniZinc, needs in place of the usual command line.
struct FrontEnd {
    /// All that is printed for a solution of a listing, and at the end of an instance, with the line feeds.
    std::function<std::string(const Printed&)> solution{};
    std::function<std::string(const Answer&)> summary{};

    /// Finished shards of the search that the arguments ask for, from which it is answered.
    std::vector<std::filesystem::path> shards{};
};

/// The same for arguments that a front end has put together, without the program's name.
int run_program(const std::vector<std::string>& arguments, const Program& program, const FrontEnd& front_end);

/// The same for a program with one problem, called as `NAME VERB ARGS [OPTIONS]`.
int run(int argc, const char* const* argv, const Command& command);

}  // namespace backtrack::cli
