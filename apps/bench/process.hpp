#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace backtrack::bench {

struct Finished {
    int status;
    double seconds;
    double peak_megabytes;
    std::string output;
};

/// Runs a shell command and waits for it.
Finished run_shell(const std::string& command);

/// Runs a shell command that must succeed, and returns the first whole number that it prints.
std::function<std::uint64_t()> first_number_of(std::string command);

/// `word` as one word of a shell command.
std::string shell_word(const std::string& word);

}  // namespace backtrack::bench
