#include "describe.hpp"

#include <fmt/format.h>

#include "cli/args/names.hpp"
#include "cli/args/options.hpp"
#include "cli/io/json.hpp"

namespace backtrack::cli::detail {

namespace {

std::string row(std::string_view term, std::string_view text) { return fmt::format("  {:<22} {}", term, text); }

/// "N" or "--colors N".
std::string term_of(const Parameter& parameter) {
    if (!is_option(parameter.name) || parameter.kind == Parameter::Kind::flag) {
        return parameter.name;
    }
    if (parameter.kind == Parameter::Kind::text || parameter.kind == Parameter::Kind::texts) {
        return parameter.name + " " + parameter.form;
    }
    return parameter.name + (parameter.kind == Parameter::Kind::number ? " N"
                             : parameter.kind == Parameter::Kind::file ? " FILE"
                                                                       : " NAME");
}

std::string help_of(const Parameter& parameter) {
    if (parameter.kind == Parameter::Kind::number) {
        return fmt::format("{} ({} to {})", parameter.help, parameter.least, parameter.greatest);
    }
    if (parameter.kind == Parameter::Kind::choice) {
        return fmt::format("{} ({}; the first is the default)", parameter.help, list_of(parameter.choices));
    }
    return parameter.kind == Parameter::Kind::texts ? parameter.help + "; may be repeated" : parameter.help;
}

/// " N", and with `options` " N [--costas]".
std::string arguments_of(const Command& command, bool options) {
    std::string text;
    for (const Parameter& parameter : command.parameters) {
        if (!is_option(parameter.name)) {
            text += parameter.kind == Parameter::Kind::texts ? " [" + parameter.name + "...]"
                    : parameter.unless.empty()               ? " " + parameter.name
                                                             : " [" + parameter.name + "]";
        } else if (options) {
            text += " [" + term_of(parameter) + "]";
        }
    }
    return text;
}

Instance sample_of(const Command& command) {
    Values values;
    for (const Parameter& parameter : command.parameters) {
        if (parameter.kind == Parameter::Kind::choice) {
            values.emplace(parameter.name, parameter.choices.front());
        } else if (parameter.kind == Parameter::Kind::number && !is_option(parameter.name)) {
            values.emplace(parameter.name, std::to_string(parameter.least));
        } else if (parameter.kind == Parameter::Kind::text) {
            values.emplace(parameter.name, parameter.form);
        }
    }
    return {command.parameters, values, command.sample};
}

/// The names that any verb of a strategy takes.
Task offer_of(const Command& command, const Strategy& strategy) {
    const Job job = strategy.prepare(sample_of(command));
    Task offer;
    for (const Task* task : {&job.count, &job.solve, &job.list}) {
        for (const auto names : {&Task::pruners, &Task::orderings, &Task::off_by_default}) {
            for (const std::string& name : task->*names) {
                if (!contains(offer.*names, name)) {
                    (offer.*names).push_back(name);
                }
            }
        }
    }
    offer.methods = job.solve.methods;
    for (const analysis::Method method : job.count.methods) {
        if (std::ranges::count(offer.methods, method) == 0) {
            offer.methods.push_back(method);
        }
    }
    return offer;
}

void print_strategies(const Command& command, Output& output) {
    for (const Strategy& strategy : current_strategies(command)) {
        const Task offer = offer_of(command, strategy);
        output.line(row(strategy.name, strategy.summary));
        std::vector<std::string> pruners = offer.pruners;
        for (std::string& pruner : pruners) {
            pruner += contains(offer.off_by_default, pruner) ? " (off by default)" : "";
        }
        output.line(row("", fmt::format("pruners: {}; orderings: {}", list_of(pruners), list_of(offer.orderings))));
        if (offer.methods.size() > 1) {
            output.line(row("", "methods: " + list_of(method_names(offer.methods))));
        }
    }
}

}  // namespace

void print_help(const Application& application, const Command* command, Output& output) {
    const Program& program = application.program;
    const std::string arguments =
        command == nullptr ? " PROBLEM ARGS"
                           : (application.names_problem ? " " + command->name : "") + arguments_of(*command, false);
    output.line(fmt::format("Usage: {} VERB{} [OPTIONS]\n\n{}\n\nVerbs:", program.name, arguments,
                            command == nullptr ? program.summary : command->summary));
    for (const VerbInfo& verb : verbs) {
        output.line(row(verb.name, verb.summary));
    }
    if (command == nullptr) {
        output.line("\nProblems:");
        for (const Command& each : program.commands) {
            output.line(row(each.name + arguments_of(each, false), each.summary));
        }
    } else {
        output.line("\nArguments:");
        for (const Parameter& parameter : command->parameters) {
            output.line(row(term_of(parameter), help_of(parameter)));
        }
        output.line("\nStrategies:");
        print_strategies(*command, output);
    }
    output.line("\nOptions:");
    for (const OptionInfo& option : common_options_of(program)) {
        output.line(row(fmt::format("{} {}", option.name, option.value), option.help));
    }
    std::string examples;
    for (const Command& each : program.commands) {
        for (const std::string& example : each.examples) {
            if (command == nullptr || command == &each) {
                examples += fmt::format("\n  {} {}", program.name, example);
            }
        }
    }
    if (!examples.empty()) {
        output.line("\nExamples:" + examples);
    }
    output.line(
        "\nExit status: 0 done; 1 no solution exists, or check or compare found a fault; 2 bad usage,\n"
        "bad input or a failed write; 3 stopped by a limit but --max-solutions or --gap; 128 plus the signal.");
}

void print_version(const Program& program, Output& output) {
    output.line(program.name + " " + program.version);
    for (const Command& command : program.commands) {
        for (const Strategy& strategy : current_strategies(command)) {
            try {
                if (const std::string name = strategy.prepare(sample_of(command)).count.instruction_set;
                    !name.empty()) {
                    return output.line("vector instructions: " + name);
                }
            } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a strategy may refuse the sample
            }
        }
    }
}

void print_problems(const Application& application, const Invocation& invocation, Output& output) {
    std::string gap;
    for (const Command& command : application.program.commands) {
        if (invocation.command != nullptr && invocation.command != &command) {
            continue;
        }
        if (invocation.request.format == Format::text) {
            output.line(fmt::format("{}{}{}: {}", gap, command.name, arguments_of(command, true), command.summary));
            print_strategies(command, output);
            gap = "\n";
            continue;
        }
        for (const Strategy& strategy : current_strategies(command)) {
            const Task offer = offer_of(command, strategy);
            output.line(to_json({{"type", "strategy"},
                                 {"problem", command.name},
                                 {"strategy", strategy.name},
                                 {"summary", strategy.summary},
                                 {"pruners", offer.pruners},
                                 {"off_by_default", offer.off_by_default},
                                 {"orderings", offer.orderings},
                                 {"methods", method_names(offer.methods)}}));
        }
    }
}

}  // namespace backtrack::cli::detail
