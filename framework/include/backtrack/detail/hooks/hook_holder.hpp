#pragma once

// A hook as a search holds it. run_hook.hpp has what one needs in order to take part in a run.

#include <memory>
#include <utility>

#include "backtrack/detail/model/settings.hpp"

namespace backtrack::detail {

class HookSession;
struct Round;

class RunHook {
public:
    virtual ~RunHook() = default;

    /// May change where the round starts. Null if the hook has nothing to do while it runs.
    virtual std::unique_ptr<HookSession> join(Round& round) = 0;

    virtual bool is_shard() const { return false; }

    /// Whether it is a checkpoint that was begun before rounds had a state. Its searches must be made as they were
    /// then.
    virtual bool lacks_states() { return false; }

    /// Empty unless it is a checkpoint that holds the next round.
    virtual std::optional<bool> next_round_has_state() { return std::nullopt; }
};

/// The base of a public class that holds the hook for one place of `Hooks`, such as `Checkpoint`. Through it the core
/// takes such an object without naming its type.
template <std::shared_ptr<RunHook> Hooks::* Place>
class HookHolder {
protected:
    explicit HookHolder(std::shared_ptr<RunHook> hook) : hook_(std::move(hook)) {}

private:
    friend const std::shared_ptr<RunHook>& hook_of(const HookHolder& holder) { return holder.hook_; }

    std::shared_ptr<RunHook> hook_;
};

using CheckpointHolder = HookHolder<&Hooks::checkpoint>;
using ClusterHolder = HookHolder<&Hooks::cluster>;

}  // namespace backtrack::detail
