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

namespace backtrack::detail {

using Texts = std::map<std::string, std::string>;

struct SavedRound {
    Aim aim = Aim::count;
    std::uint64_t fingerprint = 0;
    std::uint64_t dealing = 0;  ///< a hash of how the tree was dealt to shards
    Standing standing{};        ///< without its cuts, whose places depend on the program
    std::map<std::string, std::uint64_t> cuts{};

    bool finished() const { return standing.open.empty() || (aim == Aim::first && !standing.solutions.empty()); }
};

struct Ledger {
    Texts identity{};
    Texts notes{};  ///< these may change from run to run
    std::string instance{};
    std::optional<Shard> shard{};
    std::vector<SavedRound> rounds{};
};

/// What two ledgers disagree on, as "strategy vector, not halves", shards and rounds aside.
std::optional<std::string> difference(const Ledger& saved, const Ledger& wanted);

/// The file, in pieces.
std::string header_for(std::string_view record, std::string_view instance);
std::string record_of(const Ledger& ledger);

/// Both throw CheckpointError.
Ledger read_ledger(std::istream& bytes, const std::string& name);
Ledger read_ledger(const std::filesystem::path& file);

}  // namespace backtrack::detail
