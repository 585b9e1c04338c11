#pragma once

// A search as words, so that a checkpoint or another rank can ask for the same one.

#include <string>
#include <vector>

#include "checkpoint/checkpoint_hook.hpp"
#include "cli/args/invocation.hpp"

namespace backtrack::cli::detail {

using backtrack::detail::Texts;

/// All that shapes the tree or the answer, but for the input, whose name is `-`. Options go by their names.
Texts identity_of(const Invocation& invocation);

/// The other options that a rank needs to take the same course as rank 0.
Texts run_options_of(const Invocation& invocation);

/// A command line for `application`. Throws UsageError if the identity is not of one of its problems.
std::vector<std::string> words_for(const Application& application, Texts identity);

/// Appends each option once for each of its values.
void add_options(std::vector<std::string>& words, const Texts& options);

}  // namespace backtrack::cli::detail
