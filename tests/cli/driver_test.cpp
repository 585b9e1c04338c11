// The driver inside this process, where ThreadSanitizer sees it.

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <ranges>
#include <sstream>

#include "backtrack/cli/cli.hpp"
#include "support/catch.hpp"

using namespace backtrack;

namespace {

struct BitStrings {
    int length;

    int root() const { return length; }
    static bool is_solution(int left) { return left == 0; }
    static auto moves(int left) { return std::views::iota(0, left > 0 ? 2 : 0); }
    static int child(int left, int /*bit*/) { return left - 1; }
};

/// Its file has a length on each line. It has options of its own whose names the driver has too.
cli::Command bit_strings() {
    const auto prepare = [](const cli::Instance& instance) {
        const int more = (instance.has("--mpi") ? instance.number("--mpi") : 0) + (instance.has("--no-mpi") ? 1 : 0);
        return cli::job(search(BitStrings{instance.data<int>() + more}));
    };
    const auto read = [](cli::Source& source) {
        for (int length = 0; source.stream() >> length && source.add(length);) {
        }
    };
    return {.name = "bits",
            .parameters = {cli::file("FILE", "lengths"), cli::number("--mpi", "more bits", 0, 9),
                           cli::flag("--no-mpi", "one more")},
            .strategies = {{"plain", "", prepare}},
            .read = read};
}

/// The output of `bits VERB FILE OPTIONS`, where FILE holds `input`.
std::string output_of(const char* verb, const std::string& input, std::vector<const char*> options) {
    const std::string stem =
        std::filesystem::temp_directory_path() / ("backtrack-driver-" + std::to_string(::getpid()));
    const std::string result = stem + ".out";
    std::ofstream(stem) << input;
    options.insert(options.begin(), {"bits", verb, stem.c_str(), "--output", result.c_str()});
    CHECK(cli::run(static_cast<int>(options.size()), options.data(), bit_strings()) == 0);
    std::ostringstream text;
    text << std::ifstream(result).rdbuf();
    std::filesystem::remove(stem);
    std::filesystem::remove(result);
    return text.str();
}

}  // namespace

TEST_CASE("instances that are spread over threads are answered in order") {
    std::string input;
    std::string counts;
    for (int index = 0; index < 1500; ++index) {
        const int length = index % 500 == 250 ? 17 : index * 7 % 6;
        input += std::to_string(length) + '\n';
        counts += std::to_string(1 << length) + '\n';
    }
    CHECK(output_of("count", input, {"--threads", "4"}) == counts);
    const std::string listed = input.substr(0, 400) + "13\n2\n";
    CHECK(output_of("list", listed, {"--threads", "4"}) == output_of("list", listed, {"--threads", "1"}));
}

TEST_CASE("a problem's own option comes before a common one of the same name") {
    CHECK(output_of("count", "2\n", {"--mpi", "3", "--no-mpi"}) == "64\n");
}

TEST_CASE("a long list of numbers is a value like any other") {
    std::vector<std::array<int, 2>> pairs;
    cli::Value::List list;
    for (int index = 0; index < 300; ++index) {
        list.emplace_back(pairs.emplace_back(std::array{index, -index}));
    }
    const cli::Value compact = pairs;
    CHECK(cli::to_text(compact).ends_with("[298 -298] [299 -299]"));
    CHECK(cli::to_text(compact) == cli::to_text(list));
    CHECK(cli::to_text(std::get<cli::Value::List>(compact.data())) == cli::to_text(list));

    std::string zeros = "0";
    for (int index = 1; index < 300; ++index) {
        zeros += ",0";
    }
    CHECK(output_of("solve", "300\n", {"--format", "json"}).find("\"solution\":[" + zeros + "],") != std::string::npos);
}

TEST_CASE("a job runs without the command line") {
    const cli::Job job = cli::job(search(BitStrings{10}));
    CHECK(cli::perform(job.count).count == 1024);
    CHECK(cli::perform(job.solve).solution->text == "0 0 0 0 0 0 0 0 0 0");
    cli::Request request;
    request.node_limit = 100;
    CHECK(cli::perform(job.list, request).status == Status::node_limit);
    request.method = analysis::Method::beam;
    CHECK_THROWS_AS(cli::perform(job.solve, request), cli::Unsupported);
}
