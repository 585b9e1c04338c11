#pragma once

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

/// `word` as one word of a shell command.
std::string shell_word(const std::string& word);

}  // namespace backtrack::bench
