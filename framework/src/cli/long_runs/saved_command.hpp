#pragma once

// From a checkpoint back to the command line that goes on with it.

#include "checkpoint/checkpoint_hook.hpp"
#include "cli/args/invocation.hpp"

namespace backtrack::cli::detail {

using backtrack::detail::CheckpointData;

/// What `resume` carries over unless it is told otherwise. The other limits are budgets for one run.
backtrack::detail::Texts notes_of(const Invocation& invocation);

/// The command that saved `data`, with the options of the `resume` or `merge` that names it.
Invocation saved_command(const Application& application, const CheckpointData& data, const Invocation& asked);

/// If `invocation`, whose input is held, asks for the search that `saved` is of, makes it go on with that: by its
/// strategy, whatever `auto` would choose by now, and with its input migrated. Otherwise returns how the two differ.
std::optional<std::string> go_on_with(const Application& application, const CheckpointData& saved,
                                      Invocation& invocation);

}  // namespace backtrack::cli::detail
