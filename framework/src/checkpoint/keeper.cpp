#include "keeper.hpp"

#include <stdexcept>

#include "dealing.hpp"
#include "fingerprint.hpp"

namespace backtrack {

namespace detail {

namespace {

std::string name_of(const std::optional<Shard>& shard) {
    return shard ? "shard " + std::to_string(shard->index) + "/" + std::to_string(shard->count) : "a whole search";
}

Standing start_of(const SavedRound& saved, const Round& round) {
    Standing start = saved.standing;
    for (std::size_t part = 0; part < round.labels.size(); ++part) {
        if (const auto cuts = saved.cuts.find(round.labels[part].name);
            cuts != saved.cuts.end() && is_pruner(round.labels[part].role)) {
            Tally::add(start.tally.cuts, part, cuts->second);
        }
    }
    return start;
}

}  // namespace

class Keeper::Scribe final : public Attendant {
public:
    Scribe(Keeper& keeper, std::size_t round, const std::vector<Label>& labels, bool is_new)
        : keeper_(keeper), round_(round), labels_(labels), unsaved_(is_new) {}

    double attend(Run& run) override {
        if (!keeper_.saving_) {
            return std::numeric_limits<double>::infinity();
        }
        const double every = keeper_.saving_->every.count();
        if (keeper_.since_saved_.seconds() >= every) {
            record(run);
            keeper_.since_saved_ = {};
        }
        return every - keeper_.since_saved_.seconds();
    }

    Status finish(Run& run, Status status) override {
        record(run);
        return keeper_.is_shard() && keeper_.ledger_.rounds[round_].finished() ? Status::shard_complete : status;
    }

private:
    void record(Run& run) {
        std::optional<Standing> now = run.standing();
        SavedRound& saved = keeper_.ledger_.rounds[round_];
        if (!now || (!unsaved_ && now->open == saved.standing.open && now->solutions == saved.standing.solutions)) {
            return;
        }
        const std::vector<std::uint64_t> cuts = std::exchange(now->tally.cuts, {});
        for (std::size_t part = 0; part < cuts.size(); ++part) {
            if (cuts[part] != 0) {
                saved.cuts[labels_[part].name] = cuts[part];
            }
        }
        saved.standing = std::move(*now);
        unsaved_ = !keeper_.save_or_report();
    }

    Keeper& keeper_;
    std::size_t round_;
    const std::vector<Label>& labels_;
    bool unsaved_;
};

Keeper::Keeper(Ledger wanted, Saving saving) : ledger_(std::move(wanted)), saving_(std::move(saving)) {
    ledger_.undealt = is_shard();
    ledger_.dealing_version = saving_->dealing_version.value_or(latest_dealing);
}

void Keeper::take_over(Ledger saved) {
    std::optional<std::string> cause = difference(saved, ledger_);
    if (!cause && saved.shard != ledger_.shard) {
        cause = "it is " + name_of(saved.shard) + ", not " + name_of(ledger_.shard);
    }
    if (!cause && !saved.rounds.empty() &&
        saving_->dealing_version.value_or(saved.dealing_version) != saved.dealing_version) {
        cause = "its dealing is " + std::to_string(saved.dealing_version) + ", not " +
                std::to_string(ledger_.dealing_version);
    }
    if (cause) {
        throw CheckpointError("'" + saving_->file.string() + "' is of another search: " + *cause);
    }
    for (std::size_t round = ledger_.rounds.size(); round < saved.rounds.size(); ++round) {
        ledger_.rounds.push_back(std::move(saved.rounds[round]));
    }
    ledger_.undealt = saved.undealt;
    ledger_.dealing_version = saving_->dealing_version.value_or(saved.dealing_version);
}

void Keeper::open() {
    if (file_ || !saving_) {
        return;
    }
    GuardedFile file(saving_->file);
    if (file.exists()) {
        take_over(read_ledger(file.descriptor(), saving_->file.string()));
    }
    made_file_ = !file.exists();
    file_ = std::move(file);
    try {
        save();
    } catch (const CheckpointError&) {
        file_.reset();
        throw;
    }
}

void Keeper::discard_if_unused() {
    if (file_ && made_file_ && next_round_ == 0) {
        file_->remove();
    }
}

void Keeper::finish_without_search() {
    if (ledger_.rounds.empty() && std::exchange(ledger_.undealt, false)) {
        save_or_report();
    }
}

/// False, with the round's verdict set, if a limit came first.
bool Keeper::deal_round(Round& round, SavedRound& fresh) {
    if (!std::exchange(ledger_.undealt, true)) {
        save_or_report();
    }
    Watch watch(round.settings, round.clock);
    std::optional<Hand> hand = deal(round.goal, *ledger_.shard, ledger_.dealing_version, watch);
    if (!hand) {
        round.verdict = watch.reason();
        return false;
    }
    fresh.standing.open = std::move(hand->intervals);
    fresh.dealing = hand->dealing;
    ledger_.undealt = false;
    return true;
}

std::unique_ptr<Attendant> Keeper::join(Round& round) {
    open();
    const std::uint64_t print = fingerprint(round);
    const bool is_new = next_round_ == ledger_.rounds.size();
    if (is_new) {
        SavedRound fresh{round.goal.aim(), print};
        if (ledger_.shard && !deal_round(round, fresh)) {
            return nullptr;
        }
        ledger_.rounds.push_back(std::move(fresh));
    }
    const SavedRound& saved = ledger_.rounds[next_round_];
    if (saved.fingerprint != print || saved.aim != round.goal.aim()) {
        throw CheckpointError((saving_ ? "'" + saving_->file.string() + "' is" : "the shards are") +
                              " of another search: the tree, goal, pruners, ordering, seed or depth limit differ");
    }
    round.start = start_of(saved, round);
    return std::make_unique<Scribe>(*this, next_round_++, round.labels, is_new);
}

void Keeper::save() {
    if (file_) {
        const std::string record = record_of(ledger_);
        file_->replace({header_for(record, ledger_.instance), record, ledger_.instance});
        since_saved_ = {};
    }
}

/// False if the save failed, and the user's function was told.
bool Keeper::save_or_report() {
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

}  // namespace detail

namespace {

detail::Keeper::Saving saving_to(const std::filesystem::path& file, const CheckpointOptions& options) {
    if (!(options.every.count() > 0)) {
        throw std::invalid_argument("the time between checkpoints must be above 0");
    }
    if (options.dealing && (!options.shard || *options.dealing < 1 || *options.dealing > latest_dealing)) {
        throw std::invalid_argument("a dealing needs a shard, and must be from 1 to " + std::to_string(latest_dealing));
    }
    return {file, options.every, options.on_failed_save, options.dealing};
}

}  // namespace

Checkpoint::Checkpoint(const std::filesystem::path& file, CheckpointOptions options) {
    if (options.shard && (options.shard->index >= options.shard->count || options.shard->count > Shard::max_count)) {
        throw std::invalid_argument("a shard's index must be below its count, and that at most 65536");
    }
    companion_ = std::make_shared<detail::Keeper>(
        detail::Ledger{.identity = std::move(options.identity), .shard = options.shard}, saving_to(file, options));
}

Checkpoint Checkpoint::merge(const std::vector<std::filesystem::path>& shards) {
    return Checkpoint(std::make_shared<detail::Keeper>(detail::merge_ledgers(shards)));
}

Checkpoint Checkpoint::merge(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& file,
                             const CheckpointOptions& options) {
    if (options.shard || !options.identity.empty()) {
        throw std::invalid_argument("merged shards are a whole search, with the identity that they have");
    }
    return Checkpoint(std::make_shared<detail::Keeper>(detail::merge_ledgers(shards), saving_to(file, options)));
}

}  // namespace backtrack
