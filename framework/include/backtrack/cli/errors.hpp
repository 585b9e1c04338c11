#pragma once

#include <stdexcept>

namespace backtrack::cli {

/// A command line that cannot be obeyed. The driver prints the message and exits with status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Thrown by a strategy that cannot take an instance. `--strategy auto` then tries the next.
class Unsupported : public UsageError {
public:
    using UsageError::UsageError;
};

}  // namespace backtrack::cli
