#include "saved_command.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "backtrack/cli/errors.hpp"
#include "cli/args/names.hpp"
#include "cli/io/held_input.hpp"
#include "identity.hpp"

namespace backtrack::cli::detail {
namespace {

SavedSearch search_in(const CheckpointData& data) {
    const auto extension = data.notes.find("extension");
    return {data.version, data.identity, extension != data.notes.end() ? extension->second : "", data.instance};
}

void migrate(const Application& application, const Command& command, SavedSearch& search) {
    if (command.migrate && search.version != application.program.version) {
        command.migrate(search);
    }
}

/// With `more` options.
Invocation invocation_for(const Application& application, SavedSearch search, Texts more, const std::string& name) {
    std::vector<std::string> words;
    std::erase_if(more, [&](const auto& option) {
        const auto own = search.options.find(option.first);
        return own != search.options.end() && own->second == option.second;
    });
    try {
        words = words_for(application, search.options);
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("'{}' cannot be used: {}", name, error.what()));
    }
    add_options(words, more);
    Invocation invocation = parse_command_line(application, words);
    restore_extension(invocation, search.extension);
    invocation.input = HeldInput{name, std::move(search.input)};
    return invocation;
}

/// A file is named from the checkpoint's folder, so that the two can move together.
std::filesystem::path folder_of(const std::string& checkpoint) {
    return std::filesystem::absolute(checkpoint).parent_path();
}

}  // namespace

Texts notes_of(const Invocation& invocation) {
    Texts notes = run_options_of(invocation);
    std::erase_if(notes, [](const auto& note) { return note.first != "--max-solutions" && note.first != "--stats"; });
    if (const std::string extension = input_extension(invocation); !extension.empty()) {
        notes["extension"] = extension;
    }
    if (invocation.verb == Verb::list && invocation.output.value_or("-") != "-") {
        notes["--output"] =
            std::filesystem::absolute(*invocation.output).lexically_proximate(folder_of(*invocation.checkpoint));
    }
    return notes;
}

Invocation saved_command(const Application& application, const CheckpointData& data, const Invocation& asked) {
    const std::string& file = asked.files.front();
    Texts options(asked.passed_on.begin(), asked.passed_on.end());
    Texts notes = data.notes;
    notes.erase("extension");
    if (asked.verb == Verb::resume) {
        options["--checkpoint"] = file;
        if (data.reached_solution_limit()) {
            notes.erase("--max-solutions");
        }
        if (notes.contains("--output")) {
            notes["--output"] = std::filesystem::path(file).parent_path() / notes["--output"];
        }
    } else {
        notes.erase("--output");
    }
    options.merge(notes);

    SavedSearch search = search_in(data);
    for (const Command& command : application.program.commands) {
        if (data.identity.contains("problem") && command.name == data.identity.at("problem")) {
            migrate(application, command, search);
        }
    }
    Invocation invocation = invocation_for(application, std::move(search), options, file);
    if (invocation.verb == Verb::list && asked.verb == Verb::resume &&
        identity_of(invocation).contains("--format") != data.identity.contains("--format")) {
        throw UsageError("a listing goes on in the --format that it began in");
    }
    invocation.merges = asked.verb == Verb::merge;
    invocation.shard = data.shard;
    invocation.request.is_shard = data.shard.has_value();
    return invocation;
}

std::optional<std::string> go_on_with(const Application& application, const CheckpointData& saved,
                                      Invocation& invocation) {
    const auto difference_to = [&](const SavedSearch& search) {
        CheckpointData wanted{.identity = identity_of(invocation), .instance = invocation.input->bytes};
        if (const auto strategy = search.options.find("--strategy"); strategy != search.options.end()) {
            wanted.identity.insert(*strategy);
        }
        return difference({.identity = search.options, .instance = search.input}, wanted);
    };
    SavedSearch search = search_in(saved);
    std::optional<std::string> cause = difference_to(search);
    const auto problem = search.options.find("problem");
    if (problem == search.options.end()) {
        // It was saved through the library, which keeps no input. A migration may know it all the same.
        search.input = invocation.input->bytes;
    } else if (problem->second != invocation.command->name) {
        return cause;
    }
    migrate(application, *invocation.command, search);
    if (cause) {
        if (std::optional<std::string> still = difference_to(search)) {
            return still;
        }
    }
    Invocation old = invocation_for(application, std::move(search), {}, invocation.input->name);
    invocation.strategy = old.strategy;
    invocation.inputs = std::move(old.inputs);
    invocation.input = std::move(old.input);
    return std::nullopt;
}

}  // namespace backtrack::cli::detail
