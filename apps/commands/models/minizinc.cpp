// The command `minizinc`: MiniZinc flattens a model, the command `flatzinc` searches it, and MiniZinc words the
// solutions.

#include <filesystem>
#include <mutex>
#include <sstream>

#include "backtrack/cli/errors.hpp"
#include "commands.hpp"
#include "models/child_process.hpp"
#include "models/flatzinc.hpp"

namespace backtrack::app {

namespace {

/// Our configuration, which tells MiniZinc what globals we have. It lies beside the program, or is installed.
std::string solver_for_minizinc() {
    std::error_code ignored;
    const std::filesystem::path own = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() /
                                      "../share/minizinc/solvers/backtrack.msc";
    return std::filesystem::exists(own, ignored) ? own.lexically_normal().string() : "backtrack";
}

/// The FlatZinc, and after it MiniZinc's description of the output.
std::string flatten(const cli::Instance& parameters, std::string_view verb, const GivesUp& gives_up) {
    std::vector<std::string> words{
        "minizinc", "--compile", "--solver", solver_for_minizinc(), "--output-fzn-to-stdout", "--output-ozn-to-stdout"};
    if (verb == "explain") {
        words.emplace_back("-g");  // or else simple constraints become domains, which are never blamed
    }
    if (verb == "explain" || verb == "compare" || verb == "check" || verb == "tree") {
        words.emplace_back("--keep-paths");
    }
    const auto as_file = [](const std::string& name) { return name.starts_with('-') ? "./" + name : name; };
    const std::string& model = parameters.text("MODEL");
    words.push_back(model == "-" ? "--input-from-stdin" : as_file(model));
    for (const std::string& data : parameters.texts("DATA")) {
        if (std::error_code ignored; data.find('=') != std::string::npos && !std::filesystem::exists(data, ignored)) {
            words.insert(words.end(), {"--cmdline-data", data});
        } else {
            words.push_back(as_file(data));
        }
    }
    ChildProcess minizinc(std::move(words));
    std::string flat = minizinc.read({}, gives_up);
    if (!minizinc.has_succeeded()) {
        throw cli::UsageError("MiniZinc could not flatten the model, for the cause above");
    }
    return flat;
}

/// Words solutions as the model's `output` says. MiniZinc is started for the first.
class OutputWriter {
public:
    explicit OutputWriter(std::string description) : description_(std::move(description)) {}

    std::string write(const std::string& values) {
        const std::string end = "% end of a solution for backtrack";
        const std::scoped_lock lock(mutex_);
        if (!minizinc_) {
            minizinc_.emplace(std::vector<std::string>{"minizinc", "--ozn-file", ChildProcess::file_name,
                                                       "--non-unique", "--soln-sep", end},
                              description_);
        }
        minizinc_->write(values + "\n----------\n");
        std::string text = minizinc_->read(end + '\n');
        if (!text.ends_with(end + '\n')) {
            throw cli::UsageError(
                "MiniZinc could not work out the model's output, for the cause above; the solution is\n" + values);
        }
        text.resize(text.size() - end.size() - 1);
        return text.ends_with('\n') ? text.substr(0, text.size() - 1) : text;
    }

private:
    std::string description_;
    std::mutex mutex_;
    std::optional<ChildProcess> minizinc_;
};

void read_flattened(cli::Source& source) {
    // MiniZinc writes each item on a line, and the solve item last.
    std::string flat;
    for (std::string line; !line.starts_with("solve") && std::getline(source.stream(), line);) {
        flat.append(line) += '\n';
    }
    const auto writer =
        std::make_shared<OutputWriter>(std::string(std::istreambuf_iterator<char>(source.stream()), {}));
    std::istringstream input(std::move(flat));
    try {
        ReadModel model = read_flat_model(input, "", source);
        model.format = [writer](const std::string& values) { return writer->write(values); };
        source.add(std::move(model));
    } catch (const InputError& error) {
        throw InputError(std::string("in its FlatZinc, ") + error.what());
    }
}

}  // namespace

cli::Command minizinc_command() {
    cli::Command command = flatzinc_command();
    command.name = "minizinc";
    command.summary = "a model in the MiniZinc language; the program minizinc must be installed";
    command.parameters.front() = cli::file("MODEL", "the model; each NAME of a constraint in it is a pruner");
    command.parameters.insert(command.parameters.begin() + 1,
                              cli::texts("DATA", "DATA", "a .dzn or .json file, or a value such as n=8"));
    std::erase_if(command.parameters, [](const cli::Parameter& each) { return each.name == "--encoding"; });
    command.read = read_flattened;
    command.examples = {"solve minizinc roster.mzn week.dzn", "compare minizinc queens.mzn n=8"};
    command.migrate = nullptr;
    command.translate = flatten;
    return command;
}

}  // namespace backtrack::app
