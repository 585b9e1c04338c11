#pragma once

// What a program says about itself.

#include "cli/args/invocation.hpp"
#include "cli/io/output.hpp"

namespace backtrack::cli::detail {

/// For the whole program, or for `command` if it is not null.
void print_help(const Application& application, const Command* command, Output& output);

/// The version, and on a second line the instruction set of vector search, if a strategy uses that.
void print_version(const Program& program, Output& output);

/// The verb `problems`.
void print_problems(const Application& application, const Invocation& invocation, Output& output);

}  // namespace backtrack::cli::detail
