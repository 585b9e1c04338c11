// What the driver needs of checkpoints beyond their public interface. backtrack::checkpoint implements it.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "backtrack/checkpoint/checkpoint.hpp"

namespace backtrack::detail {

using Texts = std::map<std::string, std::string>;

/// The newest of the schemes by which a tree is divided among shards. Scheme 1, which only old files have, differs from
/// scheme 2 with more than 4,096 shards, or at a node with more than 4,096 moves.
inline constexpr int latest_shard_scheme = 2;

/// What a `TreeSampler` has seen after some steps.
struct TreeSample {
    std::uint64_t steps = 0;
    std::uint64_t digest = 0;
    double cost_sum = 0;  ///< of costs that are not whole numbers
};

struct SavedRound {
    GoalKind goal_kind = GoalKind::count;
    std::uint64_t fingerprint = 0;
    std::uint64_t dealing = 0;  ///< a hash of how the tree was dealt to shards
    Snapshot snapshot{};        ///< without its cuts, whose places depend on the program
    std::map<std::string, std::uint64_t> cuts{};
    std::vector<TreeSample> samples{};  ///< several only in a sum of shards
    std::vector<double> best_cost{};    ///< of the last of the snapshot's solutions, if it is known

    bool finished() const {
        return snapshot.open.empty() || (goal_kind == GoalKind::first && !snapshot.solutions.empty());
    }
};

struct CheckpointData {
    Texts identity{};
    Texts notes{};  ///< these may change from run to run
    std::string instance{};
    std::optional<Shard> shard{};
    std::vector<SavedRound> rounds{};

    /// Of a shard: a search has begun whose part has not been dealt yet, and so is not among the rounds.
    bool undealt = false;
    int shard_scheme = latest_shard_scheme;  ///< of a shard
    std::string version{};                   ///< of the driver's program that began it; empty if that is not known
    bool lacks_states = false;  ///< it was begun in format 1, which left out the rounds that have a `RoundState`

    /// The driver's --max-solutions, if that is what stopped the last round.
    std::optional<std::uint64_t> reached_solution_limit() const;
};

/// What two checkpoints disagree on, as `its N is "9", not "10"`, shards and rounds aside.
std::optional<std::string> difference(const CheckpointData& saved, const CheckpointData& wanted);

/// Whether `file` is a plain file that begins as a checkpoint does.
bool is_checkpoint(const std::filesystem::path& file);

/// Throws CheckpointError.
CheckpointData read_checkpoint(const std::filesystem::path& file);

/// Throws CheckpointError unless the files are all the shards of one search, and each is finished or has reached
/// its solution limit.
CheckpointData merge_shards(const std::vector<std::filesystem::path>& files);

struct SaveOptions {
    std::filesystem::path file;
    std::chrono::duration<double> every;
    std::function<void(const CheckpointError&)> on_failure;
};

/// Starts each round where a checkpoint says, and saves the checkpoint as the round goes.
class CheckpointHook : public RunHook {
public:
    /// Locks, reads and saves the file, unless that has been done.
    virtual void open() = 0;

    /// After a run that failed before any work: removes a file that `open` made, or gives an older one its notes back.
    virtual void restore_if_unused() = 0;

    /// Records that the question had its answer without a search, so that a shard is not left waiting to be dealt.
    virtual void finish_without_search() = 0;
};

/// The file must agree with `wanted`, which has rounds only if it is the sum of shards. Without one, nothing is saved.
std::shared_ptr<CheckpointHook> make_checkpoint_hook(CheckpointData wanted, std::optional<SaveOptions> saving = {});

}  // namespace backtrack::detail
