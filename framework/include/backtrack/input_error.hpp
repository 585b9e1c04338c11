#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace backtrack {

/// A fault in the text of an instance. `what()` names the line and the cause; the caller knows the file's name.
class InputError : public std::runtime_error {
public:
    /// A fault of the input as a whole.
    explicit InputError(const std::string& cause) : std::runtime_error(cause) {}

    /// A fault on `line`, counted from 1.
    InputError(std::size_t line, const std::string& cause)
        : std::runtime_error("line " + std::to_string(line) + ": " + cause), line_(line) {}

    /// The line at fault, or 0 if there is no one line.
    std::size_t line() const noexcept { return line_; }

private:
    std::size_t line_ = 0;
};

}  // namespace backtrack
