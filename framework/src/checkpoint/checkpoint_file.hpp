#pragma once

// What a checkpoint holds, and its form in a file. docs/file-formats.md describes the form.

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/checkpoint/checkpoint.hpp"
#include "descriptor.hpp"

namespace backtrack::detail {

using Texts = std::map<std::string, std::string>;

struct SavedRound {
    GoalKind goal_kind = GoalKind::count;
    std::uint64_t fingerprint = 0;
    std::uint64_t dealing = 0;  ///< a hash of how the tree was dealt to shards
    Snapshot snapshot{};        ///< without its cuts, whose places depend on the program
    std::map<std::string, std::uint64_t> cuts{};

    bool finished() const { return snapshot.open.empty() || (goal_kind == GoalKind::first && !snapshot.solutions.empty()); }
};

struct CheckpointData {
    Texts identity{};
    Texts notes{};  ///< these may change from run to run
    std::string instance{};
    std::optional<Shard> shard{};
    std::vector<SavedRound> rounds{};

    /// Of a shard: a search has begun whose part has not been dealt yet, and so is not among the rounds.
    bool undealt = false;
    int dealing_version = latest_dealing;  ///< of a shard

    /// The driver's --max-solutions, if that is what stopped the last round.
    std::optional<std::uint64_t> reached_solution_limit() const;
};

/// What two ledgers disagree on, as `its N is "9", not "10"`, shards and rounds aside.
std::optional<std::string> difference(const CheckpointData& saved, const CheckpointData& wanted);

/// The file, in pieces.
std::string header_for(std::string_view record, std::string_view instance);
std::string record_of(const CheckpointData& data);

/// All throw CheckpointError.
CheckpointData read_checkpoint(std::istream& bytes, const std::string& name);
CheckpointData read_checkpoint(const Descriptor& file, const std::string& name);
CheckpointData read_checkpoint(const std::filesystem::path& file);

}  // namespace backtrack::detail
