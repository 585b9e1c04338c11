#include "words.hpp"

#include <boost/program_options.hpp>
#include <cctype>

#include "backtrack/cli/errors.hpp"
#include "options.hpp"

namespace backtrack::cli::detail {

namespace {

namespace po = boost::program_options;

po::options_description describe(const Program& program) {
    po::options_description description;
    const auto add = [&](std::string_view dashed, bool takes_value) {
        const std::string name(dashed.substr(2));
        if (description.find_nothrow(name, false) != nullptr) {
            return;
        }
        if (takes_value) {
            description.add_options()(name.c_str(), po::value<std::string>());
        } else {
            description.add_options()(name == "help" ? "help,h" : name.c_str(), "");
        }
    };
    for (const OptionInfo& option : common_options_of(program)) {
        add(option.name, !option.value.empty());
    }
    for (const Command& command : program.commands) {
        for (const Parameter& parameter : command.parameters) {
            if (is_option(parameter.name)) {
                add(parameter.name, parameter.kind != Parameter::Kind::flag);
            }
        }
    }
    return description;
}

// So that -5 is refused as a number, not as an option.
std::vector<po::option> negative_number(std::vector<std::string>& arguments) {
    const std::string& word = arguments.front();
    if (word.size() < 2 || word[0] != '-' || std::isdigit(static_cast<unsigned char>(word[1])) == 0) {
        return {};
    }
    po::option positional;
    positional.value = positional.original_tokens = {word};
    arguments.erase(arguments.begin());
    return {positional};
}

}  // namespace

Words split_words(const Program& program, const std::vector<std::string>& arguments) {
    const po::options_description description = describe(program);
    Words words;
    try {
        const po::parsed_options parsed =
            po::command_line_parser(arguments)
                .options(description)
                .style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing)
                .extra_style_parser(negative_number)
                .allow_unregistered()
                .run();
        for (const po::option& option : parsed.options) {
            const std::string name = "--" + option.string_key;
            const std::string value = option.value.empty() ? "" : option.value.front();
            if (option.unregistered) {
                words.unknown.push_back(option.original_tokens.empty() ? option.string_key
                                                                       : option.original_tokens.front());
            } else if (option.string_key.empty()) {
                words.positional.push_back(value);
            } else if (option.original_tokens.size() > 1 && is_option(value)) {
                throw UsageError("the option " + name + " needs a value");
            } else if (const auto [entry, is_new] = words.options.emplace(name, value); !is_new) {
                entry->second += '\0' + value;
            }
        }
    } catch (const po::error& error) {
        throw UsageError(error.what());
    }
    return words;
}

}  // namespace backtrack::cli::detail
