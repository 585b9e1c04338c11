#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "backtrack/detail/discredit.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"
#include "checkpoint_file.hpp"
#include "locked_file.hpp"
#include "tree_sampler.hpp"

namespace backtrack::detail {

class Checkpointer final : public CheckpointHook {
public:
    /// See `make_checkpoint_hook`.
    Checkpointer(CheckpointData wanted, std::optional<SaveOptions> saving);

    void open() override;
    void restore_if_unused() override;
    void finish_without_search() override;

    std::unique_ptr<HookSession> join(Round& round) override;
    bool is_shard() const override { return data_.shard.has_value(); }
    bool lacks_states() override {
        open();
        return data_.lacks_states;
    }
    std::optional<bool> next_round_has_state() override {
        open();
        return next_round_ < data_.rounds.size() ? std::optional(!data_.rounds[next_round_].snapshot.state.empty())
                                                 : std::nullopt;
    }

private:
    class PeriodicSaver;

    void take_over(CheckpointData saved);
    bool deal_round(Round& round, SavedRound& fresh);
    [[noreturn]] void refuse(const std::string& cause) const;
    void require_same_search(const SavedRound& saved, const Round& round, TreeSampler& sampler) const;
    void extend(TreeSampler& sampler, double& seconds_in_round);
    void withdraw_work(Discredit& discredit);
    void write(LockedFile& file) const;
    void save();
    bool save_or_report();

    CheckpointData data_;
    std::optional<SaveOptions> saving_;
    std::optional<LockedFile> file_;
    std::size_t next_round_ = 0;
    std::vector<SavedRound> rounds_as_opened_;
    Texts notes_as_opened_;
    bool has_new_work_ = false;  ///< since it was opened
    bool made_file_ = false;
    Stopwatch since_saved_;
    Stopwatch since_made_;
    double seconds_sampling_ = 0;
};

}  // namespace backtrack::detail
