#include "identity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "backtrack/cli/errors.hpp"
#include "cli/args/names.hpp"
#include "common/number_text.hpp"

namespace backtrack::cli::detail {

namespace {

template <class T>
void note(Texts& texts, const char* option, const std::optional<T>& value) {
    if (value) {
        texts[option] = fmt::format("{}", *value);
    }
}

}  // namespace

Texts identity_of(const Invocation& invocation) {
    const Values& values = invocation.inputs.front();
    Texts identity(values.begin(), values.end());
    for (const Parameter& parameter : invocation.command->parameters) {
        if (parameter.kind == Parameter::Kind::file && identity.contains(parameter.name)) {
            identity[parameter.name] = "-";
        }
        // So that a later release can add a choice, and still take the files from before.
        if (parameter.kind == Parameter::Kind::choice && identity[parameter.name] == parameter.choices.front()) {
            identity.erase(parameter.name);
        }
    }
    if (invocation.verb == Verb::list && invocation.request.format != Format::text) {
        identity["--format"] = format_names.at(static_cast<std::size_t>(invocation.request.format));
    }
    identity["verb"] = info_of(invocation.verb).name;
    identity["problem"] = invocation.command->name;
    const Request& request = invocation.request;
    note(identity, "--strategy", invocation.strategy);
    note(identity, "--order", request.ordering);
    note(identity, "--seed", request.seed);
    note(identity, "--max-depth", request.depth_limit);
    if (invocation.solutions.only_optimal) {
        identity["--optimal"];
    }
    if (request.gap) {
        identity["--gap"] = fmt::format("{:.17f}", *request.gap);
    }
    if (request.method) {
        identity["--method"] = analysis::to_string(*request.method);
    }
    if (!request.better_than.empty()) {
        identity["--better-than"] = cost_text(backtrack::detail::CostValue(request.better_than));
    }
    if (std::optional<std::vector<std::string>> pruners = request.pruners) {
        std::ranges::sort(*pruners);
        identity["--prune"] = pruners->empty() ? "none" : fmt::format("{}", fmt::join(*pruners, ","));
    }
    return identity;
}

Texts run_options_of(const Invocation& invocation) {
    const Request& request = invocation.request;
    Texts options{{"--format", std::string(format_names.at(static_cast<std::size_t>(request.format)))}};
    note(options, "--max-nodes", request.node_limit);
    note(options, "--max-solutions", request.solution_limit);
    note(options, "--memory", request.memory_limit);
    note(options, "--threads", invocation.threads);
    if (request.device) {
        options["--device"] = device_names.at(static_cast<std::size_t>(*request.device));
    }
    if (request.time_limit) {
        options["--time-limit"] = fmt::format("{:.6f}", request.time_limit->count());
    }
    if (request.wants_statistics) {
        options["--stats"];
    }
    return options;
}

std::vector<std::string> words_for(const Application& application, Texts identity) {
    const auto take = [&](const std::string& key) {
        auto entry = identity.extract(key);
        return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
    };
    const std::vector<Command>& commands = application.program.commands;
    const std::optional<std::string> problem = take("problem");
    const std::optional<std::string> verb = take("verb");
    const auto command = std::ranges::find(commands, problem.value_or(""), &Command::name);
    if (command == commands.end() || (verb != "solve" && verb != "count" && verb != "list")) {
        throw UsageError(problem && verb ? fmt::format("it is of the problem '{}', which this program lacks", *problem)
                                         : "it was saved through the library, so only its own program can use it");
    }
    std::vector<std::string> words{*verb};
    if (application.names_problem) {
        words.push_back(command->name);
    }
    for (const Parameter& parameter : command->parameters) {
        if (const auto value = is_option(parameter.name) ? std::nullopt : take(parameter.name)) {
            std::ranges::copy(each_value({{parameter.name, *value}}, parameter.name), std::back_inserter(words));
        }
    }
    add_options(words, identity);
    return words;
}

void add_options(std::vector<std::string>& words, const Texts& options) {
    for (const auto& [name, values] : options) {
        for (const std::string& value : each_value({{name, values}}, name)) {
            words.push_back(value.empty() ? name : fmt::format("{}={}", name, value));
        }
    }
}

}  // namespace backtrack::cli::detail
