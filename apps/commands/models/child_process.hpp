#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/give_up.hpp"

namespace backtrack::app {

/// Another program, found on the PATH and started with no shell. It writes its messages to our standard error, and is
/// ended with this object. Members throw std::system_error.
class ChildProcess {
public:
    /// Where it finds `file`.
    static constexpr const char* file_name = "/dev/fd/3";

    /// With a `file`, it reads what `write` is given. Otherwise it reads our standard input.
    explicit ChildProcess(std::vector<std::string> arguments, const std::optional<std::string>& file = {});
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    void write(std::string_view bytes) const;

    /// Its output, until that ends with `end`, or if `end` is empty or never comes, until it is closed. Throws GaveUp.
    std::string read(std::string_view end = {}, const GivesUp& gives_up = {}) const;

    /// Waits for it to end.
    bool has_succeeded();

private:
    pid_t process_ = 0;
    int socket_ = -1;
};

}  // namespace backtrack::app
