#include "backtrack/checkpoint/checkpoint.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include "checkpoint/checkpoint_hook.hpp"

namespace backtrack {

namespace {

detail::SaveOptions saving_to(const std::filesystem::path& file, const CheckpointOptions& options) {
    if (!(options.every.count() > 0)) {
        throw std::invalid_argument("the time between checkpoints must be above 0");
    }
    return {file, options.every, options.on_failed_save};
}

std::shared_ptr<detail::RunHook> hook_for(const std::filesystem::path& file, CheckpointOptions options) {
    if (options.shard && (options.shard->index >= options.shard->count || options.shard->count > Shard::max_count)) {
        throw std::invalid_argument("a shard's index must be below its count, and that at most 65536");
    }
    const detail::SaveOptions saving = saving_to(file, options);
    return detail::make_checkpoint_hook({.identity = std::move(options.identity), .shard = options.shard}, saving);
}

}  // namespace

Checkpoint::Checkpoint(const std::filesystem::path& file, CheckpointOptions options)
    : Checkpoint(hook_for(file, std::move(options))) {}

std::map<std::string, std::string> Checkpoint::identity_of(const std::filesystem::path& file) {
    return detail::read_checkpoint(file).identity;
}

Checkpoint Checkpoint::merge(const std::vector<std::filesystem::path>& shards) {
    return Checkpoint(detail::make_checkpoint_hook(detail::merge_shards(shards)));
}

Checkpoint Checkpoint::merge(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& file,
                             const CheckpointOptions& options) {
    if (options.shard || !options.identity.empty()) {
        throw std::invalid_argument("merged shards are a whole search, with the identity that they have");
    }
    return Checkpoint(detail::make_checkpoint_hook(detail::merge_shards(shards), saving_to(file, options)));
}

}  // namespace backtrack
