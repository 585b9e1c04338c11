#include "held_input.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <sstream>

#include "backtrack/cli/errors.hpp"
#include "input.hpp"

namespace backtrack::cli::detail {

namespace {

constexpr std::size_t most_bytes = std::size_t{1} << 30;

}  // namespace

const std::string* input_path(const Command& command, const Values& values) {
    for (const Parameter& parameter : command.parameters) {
        if (parameter.kind == Parameter::Kind::file && values.contains(parameter.name)) {
            return &values.at(parameter.name);
        }
    }
    return nullptr;
}

void check_input(const std::string& path, const std::optional<std::string>& output) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        throw UsageError("cannot read '" + path + "': it is a folder");
    }
    if (output && std::filesystem::equivalent(path, *output, ignored)) {
        throw UsageError("--output would overwrite the input file '" + path + "'");
    }
    // A pipe can be opened only once.
    if (!std::filesystem::is_other(path, ignored)) {
        const Input opened(path, {});
    }
}

HeldInput hold_input(const Invocation& invocation, const Values& values, const GivesUp& gives_up) {
    const Command& command = *invocation.command;
    const std::string* const path = input_path(command, values);
    if (path == nullptr) {
        return {};
    }
    if (*path != "-") {
        check_input(*path, invocation.output);
    }
    HeldInput held{*path == "-" ? "standard input" : *path, {}};
    if (command.translate) {
        held.bytes = command.translate({command.parameters, values}, info_of(invocation.verb).name, gives_up);
        return held;
    }
    Input input(*path, {});
    std::array<char, 1 << 16> part{};
    while (const std::streamsize count = input.bytes().sgetn(part.data(), part.size())) {
        held.bytes.append(part.data(), static_cast<std::size_t>(count));
        if (held.bytes.size() > most_bytes) {
            throw UsageError(held.name + " is larger than the 1 GiB that a checkpoint or a cluster takes");
        }
    }
    return held;
}

std::string input_extension(const Invocation& invocation) {
    const std::string* const path = input_path(*invocation.command, invocation.inputs.front());
    const std::string extension = path == nullptr ? "" : std::filesystem::path(*path).extension().string();
    const auto is_plain = [](unsigned char each) { return each == '.' || (each < 0x80 && std::isalnum(each) != 0); };
    return std::ranges::all_of(extension, is_plain) ? extension : "";
}

void restore_extension(Invocation& invocation, const std::string& extension) {
    for (auto& [name, value] : invocation.inputs.front()) {
        if (&value == input_path(*invocation.command, invocation.inputs.front())) {
            value += extension;
        }
    }
}

}  // namespace backtrack::cli::detail
