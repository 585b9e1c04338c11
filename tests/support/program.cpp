#include "support/program.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "support/catch.hpp"

namespace test {

namespace {

namespace fs = std::filesystem;

struct Scratch {
    fs::path path = fs::temp_directory_path() / ("backtrack-test-" + std::to_string(getpid()));

    Scratch() { fs::create_directories(path); }
    ~Scratch() { fs::remove_all(path); }
};

const fs::path& folder() {
    static const Scratch scratch;
    return scratch.path;
}

}  // namespace

std::vector<nlohmann::json> Ran::records() const {
    std::vector<nlohmann::json> parsed;
    std::istringstream lines(out);
    for (std::string line; std::getline(lines, line);) {
        parsed.push_back(nlohmann::json::parse(line));
    }
    return parsed;
}

Ran shell(const std::string& script) {
    write_file("script", "PATH='" BACKTRACK_BINARY_DIR "/bin:" BACKTRACK_BINARY_DIR "/examples':$PATH\n" + script);
    const std::string command =
        "cd '" + folder().string() + "' && env --default-signal=INT,HUP bash script >stdout 2>stderr </dev/null";
    const int status = std::system(command.c_str());  // NOLINT(concurrency-mt-unsafe,bugprone-command-processor)
    return {WEXITSTATUS(status), read_file("stdout"), read_file("stderr")};
}

nlohmann::json summary(const std::string& arguments) {
    const Ran ran = backtrack(arguments + " --format json");
    return ran.out.empty() ? throw std::runtime_error("no summary: " + ran.err) : ran.records().back();
}

void check_refused(const std::string& arguments, const std::string& cause) {
    CAPTURE(arguments);
    const Ran ran = backtrack(arguments);
    CHECK(ran.status == 2);
    CHECK(ran.out.empty());
    CHECK_THAT(ran.err, containing(cause));
}

void write_file(const std::string& name, const std::string& text) {
    std::ofstream(folder() / name, std::ios::binary) << text;
}

std::string read_file(const fs::path& name) {
    std::ostringstream text;
    text << std::ifstream(folder() / name, std::ios::binary).rdbuf();
    return text.str();
}

}  // namespace test
