#include "options.hpp"

#include <boost/program_options.hpp>
#include <charconv>
#include <iostream>
#include <stdexcept>

namespace backtrack::minizinc {

namespace {

namespace po = boost::program_options;

/// MiniZinc passes a negative seed as it is, or as its value modulo 2^64.
std::uint64_t seed_from(const std::string& text) {
    const bool is_negative = text.starts_with('-');
    std::uint64_t size = 0;
    const char* const end = text.data() + text.size();
    if (const auto read = std::from_chars(text.data() + (is_negative ? 1 : 0), end, size);
        read.ec != std::errc() || read.ptr != end) {
        throw std::invalid_argument("--random-seed must be a whole number of at most 64 bits");
    }
    return is_negative ? -size : size;
}

/// Nothing if it is not given, or is 0, which MiniZinc passes for no limit.
std::optional<std::uint64_t> limit_from(const po::variables_map& given, const std::string& name) {
    const std::int64_t value = given.contains(name) ? given[name].as<std::int64_t>() : 0;
    if (value < 0) {
        throw std::invalid_argument("--" + name + " must not be negative");
    }
    return value != 0 ? std::optional<std::uint64_t>(value) : std::nullopt;
}

std::vector<std::string> driver_arguments(const po::variables_map& given) {
    const auto text = [&](const std::string& name) {
        return given.contains(name) ? given[name].as<std::string>() : "";
    };
    const std::string file = text("file");
    std::vector<std::string> words{"solve", "flatzinc", file.starts_with('-') && file != "-" ? "./" + file : file,
                                   "--no-progress"};
    const auto add = [&](const std::string& name, std::optional<std::uint64_t> value, const char* unit = "") {
        if (value) {
            words.push_back(name + '=' + std::to_string(*value) + unit);
        }
    };
    if (given["free-search"].as<bool>()) {
        words.emplace_back("--free-search");
    }
    if (given["no-learning"].as<bool>()) {
        words.emplace_back(given["free-search"].as<bool>() ? "--strategy=free-walk" : "--strategy=annotated-walk");
    }
    add("--max-solutions", limit_from(given, "num-solutions"));
    add("--time-limit", limit_from(given, "time-limit"), "ms");
    add("--threads", given.contains("parallel") ? limit_from(given, "parallel") : 1);
    if (const std::uint64_t seed = given.contains("random-seed") ? seed_from(text("random-seed")) : 0; seed != 0) {
        add("--random-seed", seed);
    }
    // MiniZinc passes an empty text for a flag that the user left alone.
    for (const std::string name : {"checkpoint", "shard"}) {
        if (!text(name).empty()) {
            words.push_back("--" + name + '=' + text(name));
        }
    }
    if (!text("merge").empty() && !(text("checkpoint") + text("shard")).empty()) {
        throw std::invalid_argument("--merge takes neither --checkpoint nor --shard");
    }
    return words;
}

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
    Options options;
    po::options_description shown("Usage: fzn-backtrack [OPTIONS] FILE\n\nSolves a FlatZinc model for MiniZinc");
    auto add = shown.add_options();
    add("all-solutions,a", po::bool_switch(&options.all_solutions), "print all solutions, or all improvements");
    add("num-solutions,n", po::value<std::int64_t>()->value_name("N"), "the same, but at most N");
    add("intermediate,i", po::bool_switch(&options.intermediate_solutions), "print all improvements");
    add("free-search,f", po::bool_switch(), "let the solver choose the search");
    add("parallel,p", po::value<std::int64_t>()->value_name("N"), "use N threads; 0 is one for each core");
    add("random-seed,r", po::value<std::string>()->value_name("N"), "for random choices");
    add("statistics,s", po::bool_switch(&options.statistics), "print statistics");
    add("time-limit,t", po::value<std::int64_t>()->value_name("MS"), "stop after MS milliseconds");
    add("no-learning", po::bool_switch(), "only walk, which gives the same solution on any number of threads");
    add("checkpoint", po::value<std::string>()->value_name("FILE"), "save the search, and go on from FILE");
    add("shard", po::value<std::string>()->value_name("I/N"), "search only part I of N; it needs --checkpoint");
    add("merge", po::value(&options.merge)->value_name("FOLDER"), "answer from a folder of finished shards");
    add("help,h", "print this");
    add("version", "print the version");
    po::options_description all;
    all.add(shown).add_options()("file", po::value<std::string>());
    po::variables_map given;
    po::store(po::command_line_parser(argc, argv)
                  .options(all)
                  .positional(po::positional_options_description().add("file", 1))
                  .style(po::command_line_style::default_style ^ po::command_line_style::allow_guessing)
                  .run(),
              given);
    po::notify(given);
    if (given.contains("help") || given.contains("version")) {
        given.contains("help") ? std::cout << shown : std::cout << "fzn-backtrack " BACKTRACK_VERSION "\n";
        return std::nullopt;
    }
    if (!given.contains("file")) {
        throw std::invalid_argument("it needs a FlatZinc file; see --help");
    }
    options.all_solutions =
        options.all_solutions || (given.contains("num-solutions") && limit_from(given, "num-solutions") != 1);
    options.driver_arguments = driver_arguments(given);
    return options;
}

}  // namespace backtrack::minizinc
