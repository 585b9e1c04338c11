#include "invocation.hpp"

#include <fmt/core.h>

#include <deque>
#include <sstream>

#include "backtrack/cli/errors.hpp"
#include "cores.hpp"
#include "names.hpp"
#include "numbers.hpp"
#include "options.hpp"
#include "words.hpp"

namespace backtrack::cli::detail {

namespace {

constexpr std::uint64_t max_threads = 4096;

std::vector<std::string> parse_pruners(const std::string& text) {
    std::vector<std::string> names;
    if (text != "none") {
        std::istringstream items(text + ',');
        for (std::string name; std::getline(items, name, ',');) {
            name.erase(0, name.find_first_not_of(' '));
            name.erase(name.find_last_not_of(' ') + 1);
            names.push_back(name);
        }
    }
    return names;
}

class Parser {
public:
    Parser(const Application& application, Words words)
        : application_(application),
          positional_(words.positional.begin(), words.positional.end()),
          options_(std::move(words.options)),
          unknown_(std::move(words.unknown)) {}

    Invocation parse() {
        result_.help = take("--help").has_value();
        result_.version = take("--version").has_value();
        if (!application_.names_problem) {
            result_.command = &commands().front();
        }
        if (result_.help || result_.version) {
            find_command_for_help();
            return result_;
        }
        if (!unknown_.empty()) {
            find_command_for_help();
            refuse_option(unknown_.front());
        }
        result_.verb = verbs.at(take_name("verb", names_of(verbs))).verb;
        const bool searches = result_.verb != Verb::problems;
        if (application_.names_problem && (searches || !positional_.empty())) {
            result_.command = &commands()[take_name("problem", names_of(commands()))];
        }
        parse_output_options();
        if (searches) {
            parse_parameters();
            parse_search_options();
        }
        if (!positional_.empty()) {
            throw UsageError(fmt::format("unexpected argument '{}'", positional_.front()));
        }
        if (!options_.empty() && !searches) {
            throw UsageError(
                fmt::format("problems does not take {}; choose from: --format, --output", options_.begin()->first));
        }
        if (!options_.empty()) {
            refuse_option(options_.begin()->first);
        }
        return result_;
    }

private:
    const std::vector<Command>& commands() const { return application_.program.commands; }

    std::optional<std::string> take(const std::string& option) {
        auto entry = options_.extract(option);
        return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
    }

    std::optional<std::string> take_positional() {
        if (positional_.empty()) {
            return std::nullopt;
        }
        std::string word = std::move(positional_.front());
        positional_.pop_front();
        return word;
    }

    std::size_t take_name(std::string_view what, const std::vector<std::string>& choices) {
        const std::optional<std::string> word = take_positional();
        if (!word) {
            throw UsageError(fmt::format("a {} is missing; choose from: {} (see --help)", what, list_of(choices)));
        }
        return choose_name(what, *word, choices);
    }

    std::optional<std::uint64_t> take_number(const std::string& option, std::uint64_t least = 0,
                                             std::uint64_t greatest = UINT64_MAX) {
        const std::optional<std::string> text = take(option);
        return text ? std::optional(parse_unsigned(option, *text, least, greatest)) : std::nullopt;
    }

    void find_command_for_help() {
        for (const Command& command : commands()) {
            if (result_.command == nullptr && std::ranges::find(positional_, command.name) != positional_.end()) {
                result_.command = &command;
            }
        }
    }

    [[noreturn]] void refuse_option(const std::string& option) const {
        std::vector<std::string> choices;
        if (result_.command != nullptr) {
            choices = names_of(result_.command->parameters);
            std::erase_if(choices, [](const std::string& name) { return !is_option(name); });
        }
        for (const OptionInfo& common : common_options) {
            choices.emplace_back(common.name);
        }
        throw UsageError(fmt::format("unknown option '{}'{}; choose from: {}", option,
                                     result_.command != nullptr ? " for " + result_.command->name : "",
                                     list_of(choices)));
    }

    void parse_output_options() {
        if (const auto format = take("--format")) {
            result_.request.format = static_cast<Format>(choose_name("format", *format, {"text", "json"}));
        }
        result_.output = take("--output");
    }

    void parse_parameters() {
        for (const Parameter& parameter : result_.command->parameters) {
            const bool optional = is_option(parameter.name);
            std::optional<std::string> value = optional ? take(parameter.name) : take_positional();
            if (!value && !optional) {
                throw UsageError(fmt::format("{} needs {}: {}", result_.command->name, parameter.name, parameter.help));
            }
            if (parameter.kind == Parameter::Kind::choice) {
                value = value.value_or(parameter.choices.front());
                choose_name(parameter.name, *value, parameter.choices);
            } else if (value && parameter.kind == Parameter::Kind::number) {
                parse_int(parameter.name, *value, parameter.least, parameter.greatest);
            }
            if (value) {
                result_.values.emplace(parameter.name, *value);
            }
        }
    }

    void parse_search_options() {
        Request& request = result_.request;
        if (const auto strategy = take("--strategy")) {
            std::vector<std::string> choices = names_of(result_.command->strategies);
            choices.insert(choices.begin(), "auto");
            if (choose_name("strategy", *strategy, choices) != 0) {
                result_.strategy = strategy;
            }
        }
        if (const auto pruners = take("--prune")) {
            request.pruners = parse_pruners(*pruners);
        }
        request.ordering = take("--order");
        request.seed = take_number("--seed");
        if (request.seed && request.ordering == backtrack::detail::natural_order) {
            throw UsageError("--seed shuffles the moves, and --order natural forbids that; drop one of them");
        }
        request.max_depth = take_number("--max-depth");
        request.max_nodes = take_number("--max-nodes");
        request.max_solutions = take_number("--max-solutions", 1);
        if (const auto time = take("--time-limit")) {
            request.time_limit = parse_duration("--time-limit", *time);
        }
        const auto threads = take_number("--threads", 1, max_threads);
        request.threads = threads ? static_cast<unsigned>(*threads) : usable_cores();
        request.statistics = take("--stats").has_value();
    }

    const Application& application_;
    std::deque<std::string> positional_;
    Instance::Values options_;
    std::vector<std::string> unknown_;
    Invocation result_;
};

}  // namespace

Invocation parse_command_line(const Application& application, const std::vector<std::string>& arguments) {
    return Parser(application, split_words(application.program, arguments)).parse();
}

}  // namespace backtrack::cli::detail
