#include "invocation.hpp"

#include <fmt/format.h>
#include <climits>

#include <deque>
#include <ranges>

#include "backtrack/cli/errors.hpp"
#include "backtrack/detail/parallel/machine.hpp"
#include "names.hpp"
#include "numbers.hpp"
#include "option_values.hpp"
#include "options.hpp"
#include "words.hpp"

namespace backtrack::cli::detail {

namespace {

constexpr std::uint64_t max_threads = 4096;
constexpr std::uint64_t max_samples = 1'000'000;

class Parser {
public:
    Parser(const Application& application, Words words)
        : application_(application),
          common_(common_options_of(application.program)),
          positional_(words.positional.begin(), words.positional.end()),
          options_(std::move(words.options)),
          given_(options_),
          unknown_(std::move(words.unknown)) {}

    Invocation parse() {
        result_.front_end = &application_.front_end;
        result_.host = application_.host;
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
        suggest_verb();
        result_.verb = static_cast<Verb>(take_name("verb", names_of(verbs)));
        refuse_other_verbs_options();
        // `run` has looked at these two already.
        for (const char* option : {"--mpi", "--no-mpi"}) {
            if (contains(names_of(common_), option)) {
                take(option);
            }
        }
        if (result_.verb == Verb::resume || result_.verb == Verb::merge) {
            parse_files();
            return result_;
        }
        const bool searches = result_.verb != Verb::problems;
        if (application_.names_problem && (searches || !positional_.empty())) {
            result_.command = &commands()[take_name("problem", names_of(commands()))];
        }
        parse_output_options();
        if (searches) {
            parse_parameters();
            parse_search_options();
            parse_optimizing_options();
            parse_long_run_options();
            parse_solution_choice();
            parse_analysis_options();
        }
        if (!positional_.empty()) {
            throw UsageError(fmt::format("unexpected argument '{}'", positional_.front()));
        }
        if (!options_.empty()) {
            refuse_option(options_.begin()->first);
        }
        return result_;
    }

private:
    const std::vector<Command>& commands() const { return application_.program.commands; }

    std::optional<std::string> take_repeated(const std::string& option) {
        auto entry = options_.extract(option);
        return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
    }

    std::optional<std::string> take(const std::string& option) {
        if (each_value(given_, option).size() > 1) {
            throw UsageError("the option " + option + " is given twice");
        }
        return take_repeated(option);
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

    /// For `queens 8`, `queens solve 8` and `8`, throws a UsageError with the command line that was likely meant.
    void suggest_verb() const {
        if (positional_.empty() || contains(names_of(verbs), positional_.front())) {
            return;
        }
        const std::string& first = positional_.front();
        const bool is_problem = application_.names_problem && contains(names_of(commands()), first);
        if (!is_problem && first.find_first_not_of("0123456789") != std::string::npos) {
            return;
        }
        std::vector<std::string> words(positional_.begin(), positional_.end());
        const auto given = std::ranges::find_first_of(words, names_of(verbs));
        const std::string verb = given != words.end() ? *given : "solve";
        std::erase(words, verb);
        if (application_.names_problem && !is_problem) {
            words.insert(words.begin(), commands().front().name);
        }
        throw UsageError(fmt::format("unknown verb '{}'; did you mean: {} {} {}\nverbs: {}", first,
                                     application_.program.name, verb, fmt::join(words, " "), list_of(names_of(verbs))));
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
        for (const OptionInfo& common : common_) {
            choices.emplace_back(common.name);
        }
        throw UsageError(fmt::format("unknown option '{}'{}; choose from: {}", option,
                                     result_.command != nullptr ? " for " + result_.command->name : "",
                                     list_of(choices)));
    }

    void refuse_other_verbs_options() const {
        std::vector<std::string> choices;
        for (const OptionInfo& option : common_) {
            if (option.suits(result_.verb)) {
                choices.emplace_back(option.name);
            }
        }
        for (const auto& [name, value] : options_) {
            const bool is_common = contains(names_of(common_), name);
            if (!contains(choices, name) && (is_common || (any_of(result_.verb) & instance_verbs) == 0)) {
                throw UsageError(fmt::format("{} does not take {}; choose from: {}", info_of(result_.verb).name, name,
                                             list_of(choices)));
            }
        }
    }

    void parse_output_options() {
        if (const auto format = take("--format")) {
            choose_name("format", *format, split(info_of(result_.verb).formats, ' '));
            result_.request.format =
                static_cast<Format>(std::ranges::find(format_names, *format) - format_names.begin());
        }
        result_.output = take("--output");
    }

    /// A parameter's values: none if it is left out, and several only for `compare` or `--sizes`.
    std::vector<std::string> take_values(const Parameter& parameter) {
        if (is_option(parameter.name)) {
            const std::optional<std::string> value =
                parameter.kind == Parameter::Kind::texts ? take_repeated(parameter.name) : take(parameter.name);
            const bool has_default = parameter.kind == Parameter::Kind::choice;
            return value || has_default ? std::vector{value ? *value : parameter.choices.front()}
                                        : std::vector<std::string>{};
        }
        if (const auto sizes = parameter.kind == Parameter::Kind::number ? take("--sizes") : std::nullopt) {
            return result_.sizes = parse_ranges("--sizes", *sizes, parameter.least, parameter.greatest);
        }
        if (parameter.kind == Parameter::Kind::texts) {
            const std::string rest = fmt::format("{}", fmt::join(std::exchange(positional_, {}), std::string(1, '\0')));
            return rest.empty() ? std::vector<std::string>{} : std::vector{rest};
        }
        if (positional_.empty()) {
            if (given_.contains(parameter.unless)) {
                return {};
            }
            throw UsageError(fmt::format("{} needs {}: {}{}", result_.command->name, parameter.name, parameter.help,
                                         parameter.unless.empty() ? "" : "; or else " + parameter.unless));
        }
        const auto is_positional = [](const Parameter& each) { return !is_option(each.name); };
        const bool is_last =
            &*std::ranges::find_if(result_.command->parameters | std::views::reverse, is_positional) == &parameter;
        std::vector<std::string> values{*take_positional()};
        while (result_.verb == Verb::compare && is_last && !positional_.empty()) {
            values.push_back(*take_positional());
        }
        return values;
    }

    void parse_parameters() {
        result_.inputs.resize(1);
        for (const Parameter& parameter : result_.command->parameters) {
            std::vector<Values> inputs;
            for (const std::string& value : take_values(parameter)) {
                if (parameter.kind == Parameter::Kind::choice) {
                    choose_name(parameter.name, value, parameter.choices);
                } else if (parameter.kind == Parameter::Kind::number) {
                    parse_int(parameter.name, value, parameter.least, parameter.greatest);
                }
                for (const Values& input : result_.inputs) {
                    inputs.emplace_back(input).emplace(parameter.name, value);
                }
            }
            if (!inputs.empty()) {
                result_.inputs = std::move(inputs);
            }
        }
        if (take("--sizes")) {
            throw UsageError(fmt::format("{} has no size for --sizes{}", result_.command->name,
                                         result_.verb == Verb::compare ? "; give it several files" : ""));
        }
        const auto is_given_file = [&](const Parameter& each) {
            return each.kind == Parameter::Kind::file && result_.inputs.front().contains(each.name);
        };
        if (result_.verb == Verb::count && !result_.sizes.empty() &&
            (given_.contains("--checkpoint") || std::ranges::any_of(result_.command->parameters, is_given_file))) {
            throw UsageError("count --sizes takes no file and no --checkpoint");
        }
    }

    void parse_files() {
        if (positional_.empty() || (result_.verb == Verb::resume && positional_.size() > 1)) {
            throw UsageError(result_.verb == Verb::resume ? "resume needs one FILE: a checkpoint"
                                                          : "merge needs the checkpoint FILE of each shard");
        }
        result_.files.assign(positional_.begin(), positional_.end());
        result_.passed_on = options_;
        parse_output_options();
        if (result_.request.format == Format::csv && !options_.empty()) {
            throw UsageError("merge --format csv only lists the shards, and has no use for " + options_.begin()->first);
        }
    }

    void parse_optimizing_options() {
        Request& request = result_.request;
        if (const auto method = take("--method")) {
            request.method = parse_method(*method);
        }
        if (const auto cost = take("--better-than")) {
            for (const std::string& part : split(*cost, ',')) {
                request.better_than.push_back(parse_cost("--better-than", part));
            }
        }
        if (const auto gap = take("--gap")) {
            request.gap = parse_share("--gap", *gap);
        }
    }

    void parse_long_run_options() {
        const bool shown = take("--progress").has_value();
        const bool hidden = take("--no-progress").has_value();
        if (shown && hidden) {
            throw UsageError("--progress and --no-progress contradict each other");
        }
        if (shown || hidden) {
            result_.progress = shown;
        }
        result_.checkpoint = take("--checkpoint");
        for (const std::string option : {"--checkpoint-every", "--shard"}) {
            if (given_.contains(option) && !result_.checkpoint) {
                throw UsageError(option + " needs --checkpoint FILE");
            }
        }
        if (const auto every = take("--checkpoint-every")) {
            result_.checkpoint_every = parse_duration("--checkpoint-every", *every);
            if (result_.checkpoint_every.count() == 0) {
                throw UsageError("--checkpoint-every must be above 0");
            }
        }
        if (const auto shard = take("--shard")) {
            result_.shard = parse_shard(*shard);
            result_.request.is_shard = true;
        }
    }

    void parse_solution_choice() {
        SolutionChoice& choice = result_.solutions;
        choice.only_optimal = take("--optimal").has_value();
        if (choice.only_optimal && (result_.shard || given_.contains("--partial"))) {
            throw UsageError("--optimal takes no --shard and no --partial");
        }
        choice.samples = take_number("--samples", 1, max_samples).value_or(1);
        if (result_.verb == Verb::sample) {
            choice.seed = std::exchange(result_.request.seed, {}).value_or(0);
        }
    }

    void parse_analysis_options() {
        if (const auto target = take("--for")) {
            result_.target = static_cast<Verb>(choose_name("verb for --for", *target, {"solve", "count"}));
        }
        if (take_repeated("--row") && (result_.strategy || result_.request.pruners || result_.request.ordering)) {
            throw UsageError(
                "--row names its own strategy, pruners and ordering; drop --strategy, --prune and --order");
        }
        for (const std::string& row : each_value(given_, "--row")) {
            result_.rows.push_back(parse_row(row, *result_.command));
        }
        result_.has_all_rows = take("--all").has_value();
        if (result_.has_all_rows && !result_.rows.empty()) {
            throw UsageError("--row replaces the usual rows, so it has no use for --all");
        }
        if (const auto depths = take("--depths")) {
            if (result_.request.depth_limit || result_.inputs.size() > 1) {
                throw UsageError("--depths takes one instance, and no --max-depth");
            }
            for (const std::string& depth : parse_ranges("--depths", *depths, 0, INT_MAX)) {
                result_.depths.push_back(std::stoull(depth));
            }
        }
        result_.lists_nodes = take("--partial").has_value();
        if (result_.lists_nodes && (!result_.request.depth_limit || result_.checkpoint)) {
            throw UsageError("--partial needs --max-depth, and takes no --checkpoint");
        }
        result_.baseline = take_number("--baseline", 1, 1000).value_or(1) - 1;
        if (const auto repeats = take_number("--repeats", 1, 1000)) {
            result_.repeats = static_cast<int>(*repeats);
        }
        result_.entries = take_number("--entries", 2, 1'000'000);
        const Format format = result_.request.format;
        if (result_.verb == Verb::compare && result_.request.wants_statistics && format != Format::json &&
            format != Format::html) {
            throw UsageError("compare shows nodes at each depth only with --format json or html");
        }
    }

    void parse_search_options() {
        Request& request = result_.request;
        if (const auto strategy = take("--strategy")) {
            std::vector<std::string> choices = names_of(current_strategies(*result_.command));
            choices.insert(choices.begin(), "auto");
            if (contains(names_of(result_.command->strategies), *strategy) ||
                choose_name("strategy", *strategy, choices) != 0) {
                result_.strategy = strategy;
            }
        }
        if (const auto pruners = take("--prune")) {
            request.pruners = parse_pruners(*pruners);
        }
        request.ordering = take("--order");
        request.seed = take_number("--seed");
        if (request.seed && result_.verb != Verb::estimate && result_.verb != Verb::sample &&
            request.ordering == backtrack::detail::natural_order) {
            throw UsageError("--seed shuffles the moves, and --order natural forbids that; drop one of them");
        }
        request.depth_limit = take_number("--max-depth");
        request.node_limit = take_number("--max-nodes");
        request.solution_limit = take_number("--max-solutions", 1);
        if (const auto time = take("--time-limit")) {
            request.time_limit = parse_duration("--time-limit", *time);
        }
        if (const auto memory = take("--memory")) {
            request.memory_limit = parse_bytes("--memory", *memory);
        }
        if (const auto threads = take_number("--threads", 1, max_threads)) {
            result_.threads = static_cast<unsigned>(*threads);
        }
        const std::optional<unsigned> settled = result_.threads ? result_.threads : application_.share_of_cores;
        request.threads = settled ? *settled : result_.verb == Verb::compare ? 1 : backtrack::detail::usable_cores();
        if (const auto device = take("--device")) {
            request.device =
                static_cast<Device>(choose_name("device", *device, {device_names.begin(), device_names.end()}));
        }
        request.wants_statistics = take("--stats").has_value();
    }

    const Application& application_;
    std::vector<OptionInfo> common_;
    std::deque<std::string> positional_;
    Values options_;
    Values given_;  ///< the options, taken or not
    std::vector<std::string> unknown_;
    Invocation result_;
};

}  // namespace

Invocation parse_command_line(const Application& application, const std::vector<std::string>& arguments) {
    return Parser(application, split_words(application.program, arguments)).parse();
}

}  // namespace backtrack::cli::detail
