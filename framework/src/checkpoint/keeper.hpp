#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "backtrack/detail/watch.hpp"
#include "guarded_file.hpp"
#include "ledger.hpp"

namespace backtrack::detail {

/// Starts each round where the ledger says, and saves the ledger as the round goes.
class Keeper final : public Companion {
public:
    struct Saving {
        std::filesystem::path file;
        std::chrono::duration<double> every;
        std::function<void(const CheckpointError&)> on_failure;
    };

    /// `wanted` has no rounds. The file must agree with it.
    Keeper(Ledger wanted, Saving saving) : ledger_(std::move(wanted)), saving_(std::move(saving)) {}

    /// One that saves nothing.
    explicit Keeper(Ledger ledger) : ledger_(std::move(ledger)) {}

    /// Locks, reads and saves the file, unless that has been done.
    void open();

    /// Removes a file that `open` made and no round has used.
    void discard_if_unused();

    std::unique_ptr<Attendant> join(Round& round) override;
    bool is_shard() const override { return ledger_.shard.has_value(); }

private:
    class Scribe;

    void save();

    Ledger ledger_;
    std::optional<Saving> saving_;
    std::optional<GuardedFile> file_;
    std::size_t next_round_ = 0;
    bool made_file_ = false;
    Stopwatch since_saved_;
};

/// Throws CheckpointError unless the files are all the shards of one search, and finished.
Ledger merge_ledgers(const std::vector<std::filesystem::path>& files);

}  // namespace backtrack::detail
