#pragma once

// The input in memory, where it must go into a checkpoint or to other ranks.

#include <string>

#include "cli/args/invocation.hpp"

namespace backtrack::cli::detail {

/// The FILE among `values`, if there is one.
const std::string* input_path(const Command& command, const Values& values);

/// Throws UsageError or std::system_error if the file cannot be read, or is also the output.
void check_input(const std::string& path, const std::optional<std::string>& output);

/// That of `values`, translated if the command says so. Empty if the command reads no file. Throws GaveUp.
HeldInput hold_input(const Invocation& invocation, const Values& values, const GivesUp& gives_up = {});

/// The extension of the input file's name, such as ".g6", which may tell its format. Empty unless it is ASCII letters
/// and digits.
std::string input_extension(const Invocation& invocation);

/// Puts that extension on the `-` that stands for a held input.
void restore_extension(Invocation& invocation, const std::string& extension);

}  // namespace backtrack::cli::detail
