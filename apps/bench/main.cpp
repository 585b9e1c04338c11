#include <algorithm>
#include <array>
#include <boost/program_options.hpp>
#include <iostream>
#include <stdexcept>
#include <string_view>

#include "harness.hpp"

namespace {

namespace bench = backtrack::bench;
namespace po = boost::program_options;

struct Suite {
    std::string_view name;
    void (*run)(const bench::Options&);
};

constexpr std::array suites{
    Suite{"overhead", bench::overhead},
    Suite{"vectors", bench::vectors},
    Suite{"threads", bench::threads},
    Suite{"optimization", bench::optimization},
    Suite{"states", bench::states},
    Suite{"clique", bench::clique},
    Suite{"estimates", bench::estimates},
    Suite{"long-runs", bench::long_runs},
    Suite{"ranks", bench::ranks},
    Suite{"simulation", bench::simulation},
    Suite{"queens-counting", bench::queens_counting},
    Suite{"gpu", bench::gpu},
    Suite{"queens-solving", bench::queens_solving},
    Suite{"exact-cover", bench::exact_covers},
    Suite{"sudoku", bench::sudokus},
    Suite{"models", bench::models},
    Suite{"minizinc", bench::minizinc},
    Suite{"tsptw", bench::tsptw},
    Suite{"growth", bench::growth},
    Suite{"footprint", bench::footprint},
};

void run(int argc, char** argv) {
    bench::Options options;
    std::vector<std::string> chosen;
    std::string names;
    for (const Suite& suite : suites) {
        names.append(" ").append(suite.name);
    }
    po::options_description description("Usage: ./run bench [SUITE...] [OPTIONS]\nSuites:" + names);
    description.add_options()("help", "this text")("suite", po::value(&chosen), "default: all")(
        "repeats", po::value(&options.repeats), "turns of each comparison; quick ones take more, slow ones fewer")(
        "peer", po::value(&options.peer), "the command of another solver; see docs/performance.md")(
        "files", po::value(&options.files)->multitoken(), "the instances, for the suites that read them");
    po::variables_map given;
    po::store(po::command_line_parser(argc, argv)
                  .options(description)
                  .positional(po::positional_options_description().add("suite", -1))
                  .run(),
              given);
    po::notify(given);
    if (given.contains("help")) {
        std::cout << description;
        return;
    }
    if (options.repeats < 1) {
        throw std::invalid_argument("--repeats must be at least 1");
    }
    for (const std::string& name : chosen) {
        if (std::ranges::find(suites, name, &Suite::name) == suites.end()) {
            throw std::invalid_argument(std::string("unknown suite '").append(name).append("'; choose from:") + names);
        }
    }
    for (const Suite& suite : suites) {
        if (chosen.empty() || std::ranges::find(chosen, suite.name) != chosen.end()) {
            suite.run(options);
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    try {
        run(argc, argv);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "bench: " << error.what() << '\n';
        return 2;
    }
}
