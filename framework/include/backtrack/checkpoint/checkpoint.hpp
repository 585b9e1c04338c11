#pragma once

// Saving a search, going on with it, and dividing it into shards. Link with backtrack::checkpoint.

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/search.hpp"

namespace backtrack {

/// A checkpoint that cannot be read, written or used for this search. The message names the file and the cause.
class CheckpointError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One of `count` parts of a search, which need not talk to each other.
struct Shard {
    static constexpr unsigned max_count = 65536;

    unsigned index = 0;  ///< from 0
    unsigned count = 1;

    bool operator==(const Shard&) const = default;
};

struct CheckpointOptions {
    std::chrono::duration<double> every = std::chrono::seconds(60);
    std::optional<Shard> shard{};

    /// What is searched, such as {{"problem", "langford"}, {"n", "16"}}. A file that says otherwise is refused. So is
    /// one whose tree or costs are seen to differ, but that takes only a sample.
    std::map<std::string, std::string> identity{};

    /// Told of a save that failed, while the search goes on. Without it such a save ends the search with the error.
    std::function<void(const CheckpointError&)> on_failed_save{};
};

/// A file for `Search::checkpoint`. The first search opens it, or makes it if there is none, and locks it until the
/// last copy of this object is gone. It is saved periodically, and whenever a search ends, also by an exception. If the
/// exception shows that the run's results may be wrong, the file is put back to where the run began, and what the run
/// had saved is kept as FILE.suspect.
///
/// Several searches may use it, one after another, and a program that resumes must make them in the same order. Those
/// that were finished give their outcome at once. Node and solution limits include the work of earlier runs.
class Checkpoint : public detail::CheckpointHolder {
public:
    /// Throws std::invalid_argument for options that make no sense. The searches throw CheckpointError.
    explicit Checkpoint(const std::filesystem::path& file, CheckpointOptions options = {});

    /// All the finished shards of a search as one, in memory: the search gives its whole outcome with it. Throws
    /// CheckpointError if some are missing, unfinished, repeated or of another search.
    static Checkpoint merge(const std::vector<std::filesystem::path>& shards);

    /// The same, saved to `file`, along with any searches that follow those of the shards. The identity is the shards',
    /// so `options` must have none, and no shard.
    static Checkpoint merge(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& file,
                            const CheckpointOptions& options = {});

    /// The identity that `file` was made with. Throws CheckpointError.
    static std::map<std::string, std::string> identity_of(const std::filesystem::path& file);

private:
    explicit Checkpoint(std::shared_ptr<detail::RunHook> hook) : HookHolder(std::move(hook)) {}
};

}  // namespace backtrack
