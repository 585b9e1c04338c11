#pragma once

// Runs the built programs as a user would.

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace test {

struct Ran {
    int status;
    std::string out;
    std::string err;

    /// Standard output as JSON Lines.
    std::vector<nlohmann::json> records() const;
};

/// Runs `script` with bash in a folder of this process's own, with the programs and the examples on the PATH.
Ran shell(const std::string& script);

inline Ran backtrack(const std::string& arguments) { return shell("backtrack " + arguments); }

/// The summary that `backtrack ARGUMENTS --format json` ends with.
nlohmann::json summary(const std::string& arguments);

/// Checks that `backtrack ARGUMENTS` prints no result, names `cause`, and exits 2.
void check_refused(const std::string& arguments, const std::string& cause);

/// Files in that folder.
void write_file(const std::string& name, const std::string& text);
std::string read_file(const std::filesystem::path& name);

}  // namespace test
