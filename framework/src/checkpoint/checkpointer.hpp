#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "backtrack/detail/parallel/stop_signal.hpp"
#include "locked_file.hpp"
#include "checkpoint_file.hpp"

namespace backtrack::detail {

/// Starts each round where the data says, and saves the data as the round goes.
class Checkpointer final : public RunHook {
public:
    struct Saving {
        std::filesystem::path file;
        std::chrono::duration<double> every;
        std::function<void(const CheckpointError&)> on_failure;
        std::optional<int> dealing_version{};  ///< that the user asked for
    };

    /// The file must agree with `wanted`, which has rounds only if it is the sum of shards.
    Checkpointer(CheckpointData wanted, Saving saving);

    /// One that saves nothing.
    explicit Checkpointer(CheckpointData data) : data_(std::move(data)) {}

    /// Locks, reads and saves the file, unless that has been done.
    void open();

    /// Removes a file that `open` made and no round has used.
    void discard_if_unused();

    /// Records that the question had its answer without a search, so that a shard is not left waiting to be dealt.
    void finish_without_search();

    std::unique_ptr<HookSession> join(Round& round) override;
    bool is_shard() const override { return data_.shard.has_value(); }

private:
    class PeriodicSaver;

    void take_over(CheckpointData saved);
    bool deal_round(Round& round, SavedRound& fresh);
    void save();
    bool save_or_report();

    CheckpointData data_;
    std::optional<Saving> saving_;
    std::optional<LockedFile> file_;
    std::size_t next_round_ = 0;
    bool made_file_ = false;
    Stopwatch since_saved_;
};

/// Throws CheckpointError unless the files are all the shards of one search, and each is finished or has reached
/// its solution limit.
CheckpointData merge_shards(const std::vector<std::filesystem::path>& files);

}  // namespace backtrack::detail
