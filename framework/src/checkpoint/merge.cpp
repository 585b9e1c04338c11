#include <algorithm>
#include <string>

#include "checkpoint/checkpoint_hook.hpp"

namespace backtrack::detail {

namespace {

std::string quoted(const std::filesystem::path& file) { return "'" + file.string() + "'"; }

/// Such as "2, 5-9".
std::string gaps_in(const std::vector<const std::filesystem::path*>& files) {
    std::string text;
    for (std::size_t first = 0; first < files.size(); ++first) {
        if (files[first] == nullptr) {
            text += (text.empty() ? "" : ", ") + std::to_string(first);
            const std::size_t start = first;
            while (first + 1 < files.size() && files[first + 1] == nullptr) {
                ++first;
            }
            text += first == start ? "" : (first == start + 1 ? ", " : "-") + std::to_string(first);
        }
    }
    return text;
}

std::optional<std::string> mismatch(const CheckpointData& shard, const CheckpointData& first) {
    if (std::optional<std::string> cause = difference(shard, first)) {
        return cause;
    }
    if (shard.shard->count != first.shard->count) {
        return "it is one of " + std::to_string(shard.shard->count) + " shards, not of " +
               std::to_string(first.shard->count);
    }
    for (std::size_t round = 0; round < std::min(shard.rounds.size(), first.rounds.size()); ++round) {
        const SavedRound& one = shard.rounds[round];
        const SavedRound& other = first.rounds[round];
        const bool same_tree = one.goal_kind == other.goal_kind && one.fingerprint == other.fingerprint;
        if (same_tree && one.dealing != other.dealing && shard.shard_scheme != first.shard_scheme) {
            return "its shard scheme is " + std::to_string(shard.shard_scheme) + ", not " +
                   std::to_string(first.shard_scheme) + "; remove the shards of scheme 1, and run them again";
        }
        if (!same_tree || one.dealing != other.dealing) {
            return "its tree is another";
        }
    }
    return std::nullopt;
}

void add(SavedRound& sum, const SavedRound& part) {
    Snapshot& snapshot = sum.snapshot;
    snapshot.counters += part.snapshot.counters;
    for (const auto& [pruner, cuts] : part.cuts) {
        sum.cuts[pruner] += cuts;
    }
    snapshot.solutions.insert(snapshot.solutions.end(), part.snapshot.solutions.begin(), part.snapshot.solutions.end());
    sum.samples.insert(sum.samples.end(), part.samples.begin(), part.samples.end());
    if (!part.finished()) {
        snapshot.open.insert(snapshot.open.end(), part.snapshot.open.begin(), part.snapshot.open.end());
    }
    if (sum.goal_kind == GoalKind::first && !snapshot.solutions.empty()) {
        snapshot.solutions = {std::ranges::min(snapshot.solutions)};
        snapshot.counters.solutions = 1;
    }
}

}  // namespace

CheckpointData merge_shards(const std::vector<std::filesystem::path>& files) {
    if (files.empty()) {
        throw CheckpointError("there are no shards to merge");
    }
    CheckpointData sum;
    std::vector<const std::filesystem::path*> by_index;
    std::vector<std::size_t> finished_rounds;  // of each file; SIZE_MAX if it is waiting to be dealt
    std::optional<std::uint64_t> solution_limit;
    for (const std::filesystem::path& file : files) {
        const CheckpointData part = read_checkpoint(file);
        if (!part.shard) {
            throw CheckpointError(quoted(file) + " is a whole search, not a shard");
        }
        if (by_index.empty()) {
            sum = {part.identity, part.notes, part.instance, part.shard};
            sum.version = part.version;
            by_index.resize(part.shard->count);
        }
        if (const std::optional<std::string> cause = mismatch(part, sum)) {
            throw CheckpointError(quoted(file) + " is of another search than " + quoted(files.front()) + ": " + *cause);
        }
        if (const auto* const twin = std::exchange(by_index[part.shard->index], &file)) {
            throw CheckpointError("shard " + std::to_string(part.shard->index) + " is given twice: as " +
                                  quoted(*twin) + " and as " + quoted(file));
        }
        for (std::size_t round = 0; round < part.rounds.size(); ++round) {
            const SavedRound& each = part.rounds[round];
            if (round == sum.rounds.size()) {
                sum.shard_scheme = part.shard_scheme;
                sum.rounds.push_back({each.goal_kind, each.fingerprint, each.dealing, {.open = {}}});
            }
            add(sum.rounds[round], each);
        }
        const std::optional<std::uint64_t> reached = part.reached_solution_limit();
        solution_limit = reached ? reached : solution_limit;
        finished_rounds.push_back(
            part.undealt ? SIZE_MAX : std::ranges::count_if(part.rounds, &SavedRound::finished) + (reached ? 1 : 0));
    }
    std::string faults;
    if (const std::string missing = gaps_in(by_index); !missing.empty()) {
        faults = "missing shards of " + std::to_string(by_index.size()) + ": " + missing;
    }
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (finished_rounds[index] != sum.rounds.size()) {
            faults += (faults.empty() ? "" : "; ") + quoted(files[index]) + " is not finished: resume it";
        }
    }
    if (!faults.empty()) {
        throw CheckpointError(faults);
    }
    // The sum then has that many solutions too, so it stops at once, and keeps the work that is left.
    if (solution_limit) {
        sum.notes["--max-solutions"] = std::to_string(*solution_limit);
        std::ranges::sort(sum.rounds.back().snapshot.open, {}, &Interval::next);
    }
    sum.shard.reset();
    return sum;
}

}  // namespace backtrack::detail
