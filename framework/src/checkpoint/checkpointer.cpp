#include "checkpointer.hpp"

#include <cmath>
#include <iomanip>
#include <sstream>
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
        : checkpointer_(checkpointer), place_(place), round_(round), sampler_(round), unsaved_(is_new) {
        const Stopwatch clock;
        checkpointer_.require_same_search(saved(), round, sampler_);
        seconds_sampling_ = clock.seconds();
        extend_sample();
    }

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
        extend_sample();
        record(run);
        return checkpointer_.is_shard() && saved().finished() ? Status::shard_complete : status;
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
    SavedRound& saved() { return checkpointer_.data_.rounds[place_]; }

    /// It calls the user's code, so it is not done on the thread that saves.
    void extend_sample() {
        checkpointer_.extend(sampler_, seconds_sampling_);
        saved().samples = {sampler_.sample()};
    }

    void record(Run& run) {
        const std::optional<CostValue> cost = round_.solutions->best_cost();
        Snapshot now = snapshot_with_best(run, round_);
        SavedRound& saved = this->saved();
        if (!unsaved_ && now.open == saved.snapshot.open && now.solutions == saved.snapshot.solutions &&
            now.state == saved.snapshot.state) {
            return;
        }
        saved.best_cost.clear();
        if (cost && cost == round_.solutions->best_cost() && !now.solutions.empty() && round_.cost_of) {
            const std::vector<long double> parts = cost->list();
            const auto is_finite = [](long double part) { return std::isfinite(part); };
            saved.best_cost.assign(parts.begin(), std::ranges::all_of(parts, is_finite) ? parts.end() : parts.begin());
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
    TreeSampler sampler_;
    double seconds_sampling_ = 0;
    bool unsaved_;
};

std::shared_ptr<CheckpointHook> make_checkpoint_hook(CheckpointData wanted, std::optional<SaveOptions> saving) {
    return std::make_shared<Checkpointer>(std::move(wanted), std::move(saving));
}

Checkpointer::Checkpointer(CheckpointData wanted, std::optional<SaveOptions> saving)
    : data_(std::move(wanted)), saving_(std::move(saving)) {
    if (saving_) {
        data_.undealt = is_shard();
        data_.shard_scheme = latest_shard_scheme;
    }
}

void Checkpointer::take_over(CheckpointData saved) {
    std::optional<std::string> cause = difference(saved, data_);
    if (!cause && saved.shard != data_.shard) {
        cause = "it is " + name_of(saved.shard) + ", not " + name_of(data_.shard);
    }
    if (cause) {
        throw CheckpointError("'" + saving_->file.string() + "' is of another search: " + *cause);
    }
    for (std::size_t round = data_.rounds.size(); round < saved.rounds.size(); ++round) {
        data_.rounds.push_back(std::move(saved.rounds[round]));
    }
    notes_as_opened_ = std::move(saved.notes);
    data_.undealt = saved.undealt;
    data_.shard_scheme = saved.shard_scheme;
    data_.version = saved.version;
    data_.lacks_states = saved.lacks_states;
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

void Checkpointer::restore_if_unused() {
    if (file_ && made_file_ && next_round_ == 0) {
        file_->remove();
    } else if (file_ && !made_file_ && !has_new_work_ && data_.notes != notes_as_opened_) {
        data_.notes = notes_as_opened_;
        save_or_report();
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
    std::vector<SavedRound>& rounds = data_.rounds;
    const std::uint64_t print = fingerprint(round);
    const bool is_new =
        next_round_ == rounds.size() || (data_.lacks_states && round.state != nullptr &&
                                         round.make_navigator == nullptr && rounds[next_round_].fingerprint != print);
    if (is_new) {
        SavedRound fresh{round.goal.kind(), print};
        // So that it is known as a count by layers, even if it fails before its first save.
        if (round.state != nullptr && round.goal.kind() == GoalKind::count) {
            fresh.snapshot.state = round.state->save();
        }
        if (data_.shard && !deal_round(round, fresh)) {
            return nullptr;
        }
        rounds.insert(rounds.begin() + static_cast<std::ptrdiff_t>(next_round_), std::move(fresh));
    }
    const SavedRound& saved = rounds[next_round_];
    if (saved.fingerprint != print || saved.goal_kind != round.goal.kind()) {
        refuse("the tree, goal, pruners, ordering, seed or depth limit differ");
    }
    auto session = std::make_unique<PeriodicSaver>(*this, next_round_, round, is_new);
    round.start = start_of(saved, round);
    if (++next_round_ < rounds.size() && !saved.finished()) {
        // Neither a time limit nor a signal may end a series before its later rounds, which have its better solutions.
        round.is_replayed = data_.lacks_states;
        if (saved.snapshot.counters.nodes >= round.settings.node_limit) {
            round.known_status = Status::node_limit;
            return nullptr;
        }
    }
    return session;
}

void Checkpointer::refuse(const std::string& cause) const {
    throw CheckpointError((saving_ ? "'" + saving_->file.string() + "' is" : "the shards are") +
                          " of another search: " + cause);
}

void Checkpointer::require_same_search(const SavedRound& saved, const Round& round, TreeSampler& sampler) const {
    if (const std::vector<Path>& solutions = saved.snapshot.solutions; !solutions.empty()) {
        const std::optional<CostValue> cost = TreeReader(round).solution_cost(solutions.back());
        if (!cost) {
            refuse("the solution that it holds is none under today's rules");
        }
        const CostValue was(std::vector<long double>(saved.best_cost.begin(), saved.best_cost.end()));
        if (was.size != 0 &&
            (round.has_whole_costs ? was.as<double>() != cost->as<double>() : !is_nearly(was, *cost))) {
            std::ostringstream cause;
            cause << std::setprecision(15) << "its best solution cost " << was.parts[0] << ", and now costs "
                  << cost->parts[0];
            refuse(cause.str());
        }
    }
    std::vector<TreeSample> samples = saved.samples;
    std::ranges::sort(samples, {}, &TreeSample::steps);
    if (!std::ranges::all_of(samples, [&](const TreeSample& each) { return sampler.agrees_with(each); })) {
        refuse("a sample of its tree shows that a move, a rule, a solution or a cost has changed since it was saved");
    }
}

/// Each run that resumes takes `seconds_in_round` to look at the sample again.
void Checkpointer::extend(TreeSampler& sampler, double& seconds_in_round) {
    constexpr double most_in_round = 5e-3;
    constexpr double as_a_save_takes = 2e-3;
    const double room = std::min(most_in_round - seconds_in_round,
                                 as_a_save_takes + time_for_self_checks(since_made_.seconds()) - seconds_sampling_);
    const Stopwatch clock;
    while (saving_ && clock.seconds() < room && sampler.sample().steps < most_sample_steps) {
        sampler.step();
    }
    seconds_in_round += clock.seconds();
    seconds_sampling_ += clock.seconds();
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

void Checkpointer::write(LockedFile& file) const { file.replace(CheckpointBytes(data_).pieces()); }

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
