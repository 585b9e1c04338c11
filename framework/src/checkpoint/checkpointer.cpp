#include "checkpointer.hpp"

#include <stdexcept>

#include "common/fingerprint.hpp"
#include "shard_partitioner.hpp"

namespace backtrack::detail {

namespace {

std::string name_of(const std::optional<Shard>& shard) {
    return shard ? "shard " + std::to_string(shard->index) + "/" + std::to_string(shard->count) : "a whole search";
}

Snapshot start_of(const SavedRound& saved, const Round& round) {
    Snapshot start = saved.snapshot;
    for (std::size_t part = 0; part < round.labels.size(); ++part) {
        if (const auto cuts = saved.cuts.find(round.labels[part].name);
            cuts != saved.cuts.end() && is_pruner(round.labels[part].role)) {
            Counters::add(start.counters.cuts, part, cuts->second);
        }
    }
    return start;
}

}  // namespace

class Checkpointer::PeriodicSaver final : public HookSession {
public:
    PeriodicSaver(Checkpointer& checkpointer, std::size_t place, const Round& round, bool is_new)
        : checkpointer_(checkpointer), place_(place), round_(round), unsaved_(is_new) {}

    double poll(Run& run) override {
        if (!checkpointer_.saving_) {
            return std::numeric_limits<double>::infinity();
        }
        const double every = checkpointer_.saving_->every.count();
        if (checkpointer_.since_saved_.seconds() >= every) {
            record(run);
            checkpointer_.since_saved_ = {};
        }
        return every - checkpointer_.since_saved_.seconds();
    }

    Status finish(Run& run, Status status) override {
        record(run);
        return checkpointer_.is_shard() && checkpointer_.data_.rounds[place_].finished() ? Status::shard_complete
                                                                                         : status;
    }

    void fail(Run& run, Discredit* discredit) noexcept override {
        try {
            if (discredit != nullptr) {
                checkpointer_.withdraw_work(*discredit);
            } else {
                record(run);
            }
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the exception on its way is the first cause
        }
    }

private:
    void record(Run& run) {
        Snapshot now = snapshot_with_best(run, round_);
        SavedRound& saved = checkpointer_.data_.rounds[place_];
        if (!unsaved_ && now.open == saved.snapshot.open && now.solutions == saved.snapshot.solutions) {
            return;
        }
        const std::vector<std::uint64_t> cuts = std::exchange(now.counters.cuts, {});
        for (std::size_t part = 0; part < cuts.size(); ++part) {
            if (cuts[part] != 0) {
                saved.cuts[round_.labels[part].name] = cuts[part];
            }
        }
        saved.snapshot = std::move(now);
        checkpointer_.has_new_work_ = true;
        unsaved_ = !checkpointer_.save_or_report();
    }

    Checkpointer& checkpointer_;
    std::size_t place_;  ///< of the round, among those of the checkpoint
    const Round& round_;
    bool unsaved_;
};

std::shared_ptr<CheckpointHook> make_checkpoint_hook(CheckpointData wanted, std::optional<SaveOptions> saving) {
    return std::make_shared<Checkpointer>(std::move(wanted), std::move(saving));
}

Checkpointer::Checkpointer(CheckpointData wanted, std::optional<SaveOptions> saving)
    : data_(std::move(wanted)), saving_(std::move(saving)) {
    if (saving_) {
        data_.undealt = is_shard();
        data_.shard_scheme = saving_->shard_scheme.value_or(latest_shard_scheme);
    }
}

void Checkpointer::take_over(CheckpointData saved) {
    std::optional<std::string> cause = difference(saved, data_);
    if (!cause && saved.shard != data_.shard) {
        cause = "it is " + name_of(saved.shard) + ", not " + name_of(data_.shard);
    }
    if (!cause && !saved.rounds.empty() && saving_->shard_scheme.value_or(saved.shard_scheme) != saved.shard_scheme) {
        cause =
            "its shard scheme is " + std::to_string(saved.shard_scheme) + ", not " + std::to_string(data_.shard_scheme);
    }
    if (cause) {
        throw CheckpointError("'" + saving_->file.string() + "' is of another search: " + *cause);
    }
    for (std::size_t round = data_.rounds.size(); round < saved.rounds.size(); ++round) {
        data_.rounds.push_back(std::move(saved.rounds[round]));
    }
    data_.undealt = saved.undealt;
    data_.shard_scheme = saving_->shard_scheme.value_or(saved.shard_scheme);
}

void Checkpointer::open() {
    if (file_ || !saving_) {
        return;
    }
    LockedFile file(saving_->file);
    if (file.exists()) {
        take_over(read_checkpoint(file.descriptor(), saving_->file.string()));
    }
    rounds_as_opened_ = data_.rounds;
    made_file_ = !file.exists();
    file_ = std::move(file);
    try {
        save();
    } catch (const CheckpointError&) {
        file_.reset();
        throw;
    }
}

void Checkpointer::discard_if_unused() {
    if (file_ && made_file_ && next_round_ == 0) {
        file_->remove();
    }
}

void Checkpointer::finish_without_search() {
    if (data_.rounds.empty() && std::exchange(data_.undealt, false)) {
        save_or_report();
    }
}

/// False, with the round's `known_status` set, if a limit came first.
bool Checkpointer::deal_round(Round& round, SavedRound& fresh) {
    if (!std::exchange(data_.undealt, true)) {
        save_or_report();
    }
    StopSignal stop_signal(round.settings, round.clock);
    std::optional<ShardIntervals> own = intervals_of_shard(round, *data_.shard, data_.shard_scheme, stop_signal);
    if (!own) {
        round.known_status = stop_signal.reason();
        return false;
    }
    fresh.snapshot.open = std::move(own->intervals);
    fresh.dealing = own->hash;
    data_.undealt = false;
    return true;
}

std::unique_ptr<HookSession> Checkpointer::join(Round& round) {
    open();
    const std::uint64_t print = fingerprint(round);
    const bool is_new = next_round_ == data_.rounds.size();
    if (is_new) {
        SavedRound fresh{round.goal.kind(), print};
        if (data_.shard && !deal_round(round, fresh)) {
            return nullptr;
        }
        data_.rounds.push_back(std::move(fresh));
    }
    const SavedRound& saved = data_.rounds[next_round_];
    if (saved.fingerprint != print || saved.goal_kind != round.goal.kind()) {
        throw CheckpointError((saving_ ? "'" + saving_->file.string() + "' is" : "the shards are") +
                              " of another search: the tree, goal, pruners, ordering, seed or depth limit differ");
    }
    round.start = start_of(saved, round);
    return std::make_unique<PeriodicSaver>(*this, next_round_++, round, is_new);
}

// The work of this run may be wrong, and nobody knows which part. So it must not be resumed by mistake, but whether to
// give it up is for the user to decide.
void Checkpointer::withdraw_work(Discredit& discredit) {
    if (!file_ || !std::exchange(has_new_work_, false)) {
        return;
    }
    const std::string name = saving_->file.string();
    try {
        LockedFile suspect(name + ".suspect");
        write(suspect);
        discredit.add_consequence("; the work that this run had saved is in '" + name + ".suspect'");
    } catch (const CheckpointError& error) {
        discredit.add_consequence(std::string("; ") + error.what());
    }
    data_.rounds = rounds_as_opened_;
    next_round_ = 0;
    data_.undealt = is_shard() && data_.rounds.empty();
    try {
        save();
        discredit.add_consequence(", and '" + name + "' is as it was when the run began");
    } catch (const CheckpointError& error) {
        discredit.add_consequence("; do not resume '" + name + "', which could not be put back: " + error.what());
    }
}

void Checkpointer::write(LockedFile& file) const {
    const std::string record = record_of(data_);
    file.replace({header_for(record, data_.instance), record, data_.instance});
}

void Checkpointer::save() {
    if (file_) {
        write(*file_);
        since_saved_ = {};
    }
}

/// False if the save failed, and the user's function was told.
bool Checkpointer::save_or_report() {
    try {
        save();
        return true;
    } catch (const CheckpointError& error) {
        if (!saving_->on_failure) {
            throw;
        }
        saving_->on_failure(error);
        return false;
    }
}

}  // namespace backtrack::detail
