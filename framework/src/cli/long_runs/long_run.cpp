#include "long_run.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <iostream>

#include "backtrack/cli/errors.hpp"
#include "checkpoint/checkpoint_hook.hpp"
#include "cli/args/names.hpp"
#include "cli/io/held_input.hpp"
#include "cli/io/output.hpp"
#include "cli/io/streams.hpp"
#include "cli/verbs/exit_status.hpp"
#include "cli/verbs/handler.hpp"
#include "identity.hpp"
#include "saved_command.hpp"
#include "subtotals.hpp"

namespace backtrack::cli::detail {

namespace {

using backtrack::detail::CheckpointHook;
using backtrack::detail::SavedRound;

std::uint64_t nodes_in(const CheckpointData& data) {
    std::uint64_t nodes = 0;
    for (const SavedRound& round : data.rounds) {
        nodes += round.snapshot.counters.nodes;
    }
    return nodes;
}

class LongRun {
public:
    LongRun(const Application& application, Invocation invocation, std::shared_ptr<ClusterHook> cluster)
        : application_(application), invocation_(std::move(invocation)), cluster_(std::move(cluster)) {}

    int lead() {
        const std::vector<std::filesystem::path> files(invocation_.files.begin(), invocation_.files.end());
        if (invocation_.verb == Verb::merge && invocation_.request.format == Format::csv) {
            return list_subtotals(files);
        }
        // Each run has all of --max-nodes to spend, and the engine's limit includes the earlier runs.
        const std::uint64_t done = take_over_saved_work(files);
        if (std::optional<std::uint64_t>& limit = invocation_.request.node_limit) {
            *limit += std::min(done, backtrack::detail::unlimited - *limit);
        }
        if (cluster_) {
            std::vector<std::string> texts = words_for(application_, identity_of(invocation_));
            Texts options = run_options_of(invocation_);
            std::erase_if(options, [identity = identity_of(invocation_)](const auto& each) {
                return identity.contains(each.first);
            });
            add_options(texts, options);
            texts.push_back(input_extension(invocation_));
            texts.push_back(invocation_.input->bytes);
            cluster_->share(std::move(texts));
        }
        try {
            const int status = search();
            if (checkpointer_ && (status == exit_done || status == exit_no_solution)) {
                checkpointer_->finish_without_search();
            }
            return graver(status, failed_to_save_ ? exit_error : exit_done);
        } catch (...) {
            if (checkpointer_) {
                checkpointer_->restore_if_unused();
            }
            throw;
        }
    }

    int search() {
        const auto handler = search_handler(name(), invocation_, [this](Request& request, const std::string& strategy) {
            if (invocation_.checkpoint) {
                open_checkpoint(strategy);
            } else if (invocation_.merges) {
                checkpointer_ = make_checkpoint_hook(wanted_search(strategy));
            }
            request.hooks.checkpoint = checkpointer_;
            request.hooks.cluster = cluster_;
        });
        return run_batch(name(), invocation_, *handler, cluster_ != nullptr);
    }

private:
    const std::string& name() const { return application_.program.name; }

    int list_subtotals(const std::vector<std::filesystem::path>& files) const {
        const std::string table = subtotals_as_csv(files);
        Output output(invocation_.host, invocation_.output, name());
        output.write(table);
        output.close();
        return exit_done;
    }

    /// Makes the invocation that of the checkpoint or the shards, if there are any. Returns the nodes that they have
    /// done.
    std::uint64_t take_over_saved_work(const std::vector<std::filesystem::path>& files) {
        const std::vector<std::filesystem::path>& shards =
            invocation_.verb == Verb::merge ? files : application_.front_end.shards;
        if (!shards.empty()) {
            saved_ = backtrack::detail::merge_shards(shards);
            merged_ = saved_->rounds;
        } else if (invocation_.verb == Verb::resume) {
            saved_ = backtrack::detail::read_checkpoint(files.front());
        }
        if (!files.empty()) {
            invocation_ = saved_command(application_, *saved_, invocation_);
        } else {
            if (!invocation_.input) {
                invocation_.input = hold_input(invocation_, invocation_.inputs.front());
            }
            invocation_.merges = !shards.empty();
            if (const auto cause = saved_ ? go_on_with(application_, *saved_, invocation_) : std::nullopt) {
                throw UsageError("the shards are of another search: " + *cause);
            }
        }
        std::uint64_t done = saved_ ? nodes_in(*saved_) : 0;
        if (!invocation_.checkpoint) {
            return done;
        }
        std::error_code ignored;
        const auto place = [&](const std::string& path) {
            return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
        };
        if (invocation_.output && place(*invocation_.output) == place(*invocation_.checkpoint)) {
            throw UsageError("--output would overwrite the checkpoint '" + *invocation_.output + "'");
        }
        if ((!saved_ || !shards.empty()) && std::filesystem::is_regular_file(*invocation_.checkpoint, ignored)) {
            CheckpointData in_file = backtrack::detail::read_checkpoint(*invocation_.checkpoint);
            done = std::max(done, nodes_in(in_file));
            // If it is of another search, opening it says so.
            if (!saved_ && !go_on_with(application_, in_file, invocation_)) {
                saved_ = std::move(in_file);
            }
        }
        return done;
    }

    /// The search as its checkpoint names it, which for a migrated one is not as the invocation does.
    CheckpointData wanted_search(const std::string& strategy) {
        CheckpointData wanted{.shard = invocation_.shard, .rounds = std::move(merged_)};
        if (saved_) {
            wanted.identity = std::move(saved_->identity);
            wanted.instance = std::move(saved_->instance);
            wanted.version = saved_->version;
        } else {
            wanted.identity = identity_of(invocation_);
            wanted.identity["--strategy"] = strategy;
            wanted.instance = invocation_.input->bytes;
            wanted.version = application_.program.version;
        }
        return wanted;
    }

    void open_checkpoint(const std::string& strategy) {
        CheckpointData wanted = wanted_search(strategy);
        wanted.notes = notes_of(invocation_);
        if (saved_) {
            wanted.notes.erase("extension");
            wanted.notes.insert(saved_->notes.extract("extension"));
        }
        const auto report = [this](const CheckpointError& error) {
            print_remark(invocation_.host, fmt::format("{}: {}; the last good one is kept\n", name(), error.what()));
            failed_to_save_ = true;
        };
        checkpointer_ = make_checkpoint_hook(
            std::move(wanted),
            backtrack::detail::SaveOptions{*invocation_.checkpoint, invocation_.checkpoint_every, report});
        checkpointer_->open();
    }

    const Application& application_;
    Invocation invocation_;
    std::shared_ptr<ClusterHook> cluster_;
    std::optional<CheckpointData> saved_;  ///< the search that this run goes on with
    std::vector<SavedRound> merged_;       ///< the sum of the shards, if there are any
    std::shared_ptr<CheckpointHook> checkpointer_;
    bool failed_to_save_ = false;
};

}  // namespace

int run_long(const Application& application, Invocation invocation, const std::shared_ptr<ClusterHook>& cluster) {
    return LongRun(application, std::move(invocation), cluster).lead();
}

int run_as_follower(const Application& application, const std::shared_ptr<ClusterHook>& cluster) {
    std::optional<std::vector<std::string>> texts = cluster->share({});
    if (!texts) {
        return exit_done;
    }
    HeldInput input{"", std::move(texts->back())};
    texts->pop_back();
    const std::string extension = texts->back();
    texts->pop_back();
    // Rank 0 meets the same faults and reports them, and it is told of those in this rank's share of the work.
    std::cerr.setstate(std::ios::badbit);
    try {
        Invocation invocation = parse_command_line(application, *texts);
        restore_extension(invocation, extension);
        invocation.input = std::move(input);
        invocation.output = "/dev/null";
        invocation.progress = false;
        LongRun(application, std::move(invocation), cluster).search();
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch)
    } catch (const std::logic_error&) {    // NOLINT(bugprone-empty-catch)
    }
    std::cerr.clear();
    return exit_done;
}

}  // namespace backtrack::cli::detail
