#include "learner.hpp"

#include <algorithm>
#include <utility>

namespace backtrack::cp::detail {

namespace {

constexpr std::size_t first_most_learnt = 4000;  // clauses
constexpr std::size_t more_learnt_each_time = 400;

/// Other threads are sent a clause that has at most so many atoms, or so low a glue.
constexpr std::size_t shared_size = 8;
constexpr std::uint16_t shared_glue = 3;
constexpr std::size_t longest_shared = 40;

Store with_spares(const Store& root, std::size_t count) {
    Store store(root, std::pmr::new_delete_resource());
    for (; count != 0; --count) {
        store.add_variable({0, value_limit}, false);
    }
    return store;
}

}  // namespace

Learner::Learner(const Network& network, std::vector<double> activities, const ReasonChecker& checker,
                 std::size_t spare_count)
    : order(std::move(activities)),
      last_values(network.root.size() + spare_count),
      last_facts(last_values.size()),
      network_(network),
      store_(with_spares(network.root, spare_count)),
      journal_(store_),
      clauses_(store_, journal_),
      reasons_(network, store_, journal_, clauses_, checker),
      analysis_(store_, journal_, clauses_, reasons_),
      next_spare_(static_cast<Index>(network.root.size())),
      bumped_in_(store_.size()),
      next_(journal_.now()),
      is_refuted_(network.root_failure.has_value()),
      most_learnt_(first_most_learnt) {
    store_.journal = &journal_;
    const std::span<const Atom> atoms = network.clauses;
    clauses_.reserve(atoms.size() + std::ranges::count_if(atoms, [](const Atom& atom) { return atom.tag != 0; }));
    for (std::size_t start = 0, end = 0; end < atoms.size() && !is_refuted_; ++end) {
        if (const std::uint32_t tag = atoms[end].tag; tag != 0) {
            is_refuted_ = !clauses_.add_at_root(atoms.subspan(start, end + 1 - start),
                                                tag == Network::no_group ? tag : tag - 1, 0, 0);
            start = end + 1;
        }
    }
    if (!network.is_root_settled) {
        network.wake_all(store_);
    }
}

Learner::End Learner::propagate(std::uint64_t until, bool keeps_changes) {
    for (Wake next{}; !is_refuted_;) {
        if (const std::optional<ClauseDatabase::Place> failed = clauses_.propagate(next_)) {
            store_.agenda.clear();
            return learn(Cause::clause(*failed));
        }
        if (ticks() >= until || !store_.agenda.next(next)) {
            lasting_.follow(journal_);
            if (const std::optional<std::uint32_t> sum = ticks() < until ? lasting_.take_waiting() : std::nullopt) {
                if (!run_derived(*sum)) {
                    return learn(journal_.cause);
                }
                continue;
            }
            if (level() == 0 && (!keeps_changes || ticks() < until)) {
                journal_.make_root(store_);
                lasting_.undo_to(journal_.now());
                store_.forget_trail();
                next_ = journal_.now();
            }
            is_paused_ = ticks() >= until;
            return is_paused_ ? End::paused : End::settled;
        }
        const std::uint32_t slot = Network::slot_of(next);
        ticks_ += network_.ticks_of_run(slot);
        journal_.cause = Cause::propagator(slot);
        if (!network_.run(store_, next)) {
            return learn(journal_.cause);
        }
    }
    return End::refuted;
}

/// False if it fails; no propagator waits then.
bool Learner::run_derived(std::uint32_t number) {
    const DerivedSum& sum = reasons_.derived[number];
    ticks_ += sum.ticks();
    journal_.cause = Cause::propagator(static_cast<std::uint32_t>(network_.propagators.size()) + number);
    const bool holds = sum.run(store_) != Result::failed;
    if (!holds) {
        store_.agenda.clear();
    }
    return holds;
}

Learner::End Learner::refute(std::span<const Atom> facts) {
    store_.agenda.clear();
    reasons_.given.assign(facts.begin(), facts.end());
    return learn(Cause());
}

Learner::End Learner::enforce(DerivedSum sum) {
    const Moment before = journal_.now();
    reasons_.derived.push_back(std::move(sum));
    derived_levels_.push_back(level());
    if (!run_derived(static_cast<std::uint32_t>(reasons_.derived.size() - 1))) {
        return learn(journal_.cause);
    }
    if (level() == 0 || journal_.now() == before) {
        reasons_.derived.pop_back();
        derived_levels_.pop_back();
    }
    return End::settled;
}

std::uint32_t Learner::add_lasting(DerivedSum sum, std::optional<std::uint32_t> replaced) {
    const std::uint32_t number = replaced.value_or(static_cast<std::uint32_t>(lasting_.size()));
    lasting_.add(number, sum);
    ticks_ += sum.ticks();
    reasons_.derived.resize(lasting_.size());
    reasons_.derived[number] = std::move(sum);
    return number;
}

std::optional<Index> Learner::take_spare(Range bounds) {
    if (next_spare_ == store_.size() || is_refuted_) {
        return std::nullopt;
    }
    journal_.cause = {};
    store_.keep_range(next_spare_, bounds.min, bounds.max);
    return next_spare_++;
}

std::vector<Atom> Learner::decisions_against(const Atom& atom) {
    std::vector<Atom> found;
    for (const std::uint32_t each : analysis_.levels_behind(!atom)) {
        found.push_back(decisions_[each - 1]);
    }
    found.push_back(atom);
    return found;
}

bool Learner::is_of_network(std::span<const Atom> clause) const {
    return std::ranges::all_of(clause, [&](const Atom& atom) { return atom.variable() < network_.root.size(); });
}

std::uint32_t Learner::group_of(Cause failed) const {
    if (failed.is_propagator()) {
        return reasons_.is_derived(failed.place()) ? Network::no_group : network_.groups[failed.place()];
    }
    const bool is_of_model = !failed.is_decision() && clauses_.header(failed.place()).glue == 0;
    return is_of_model ? clauses_.header(failed.place()).group : Network::no_group;
}

Learner::End Learner::learn(Cause failed) {
    const auto conflict = static_cast<std::uint32_t>(++conflicts_);
    ++failures_by_group[std::min<std::size_t>(group_of(failed), failures_by_group.size() - 1)];
    if (level() == 0 || !analysis_.analyze(failed, conflict, decisions_)) {
        is_refuted_ = true;
        return End::refuted;
    }
    for (const Atom& fact : analysis_.involved()) {
        if (std::exchange(bumped_in_[fact.variable()], conflict) != conflict && is_of_network({&fact, 1})) {
            order.bump(fact.variable(), fact.kind() == Atom::Kind::within ? 1 : share_of_wide);
        }
        last_facts[fact.variable()] = fact;
    }
    ticks_ += 2 * analysis_.involved().size();
    order.fade(memory_of_activity);
    const std::span<const Atom> clause = analysis_.clause();
    if (shares && is_of_network(clause) &&
        (clause.size() <= shared_size || (analysis_.glue() <= shared_glue && clause.size() <= longest_shared))) {
        news.add(clause, analysis_.glue());
    }
    if (clause.size() == 1) {
        require(clause, 1);
    } else {
        go_back_to(analysis_.jump_level());
        clauses_.add_and_enforce(clause, analysis_.glue(), conflict);
    }
    return End::learnt;
}

void Learner::decide(const Atom& atom) {
    level_starts_.push_back(journal_.now());
    decisions_.push_back(atom);
    was_paused_.push_back(is_paused_);
    store_.descend();
    journal_.cause = {};
    atom.make_true(store_);
    ticks_ += 4;
}

void Learner::go_back_to(std::uint32_t target) {
    if (target >= level()) {
        return;
    }
    store_.agenda.clear();
    next_ = level_starts_[target];
    for (Moment at = next_; at != journal_.now(); ++at) {
        if (const Journal::Entry& entry = journal_[at];
            entry.min == entry.max && entry.variable < network_.root.size()) {
            last_values[entry.variable] = entry.min;
            order.put_back(entry.variable);
        }
    }
    ticks_ += journal_.now() - next_;
    journal_.undo_to(next_);
    store_.undo_to(target);
    level_starts_.resize(target);
    decisions_.resize(target);
    if (was_paused_[target]) {
        network_.wake_all(store_);
    }
    was_paused_.resize(target);
    lasting_.undo_to(next_);
    for (; !derived_levels_.empty() && derived_levels_.back() > target; derived_levels_.pop_back()) {
        reasons_.derived.pop_back();
    }
}

void Learner::require(std::span<const Atom> clause, std::uint16_t glue) {
    go_back_to(0);
    is_refuted_ =
        is_refuted_ || !clauses_.add_at_root(clause, Network::no_group, glue, static_cast<std::uint32_t>(conflicts_));
}

bool Learner::should_forget() const {
    constexpr std::uint64_t ticks_for_each_atom = 60;  // so that forgetting, which reads all clauses, takes little time
    return clauses_.learnt_count() > most_learnt_ &&
           ticks() - ticks_at_forgetting_ > ticks_for_each_atom * clauses_.size_in_atoms();
}

void Learner::forget() {
    clauses_.tidy(static_cast<std::uint32_t>(conflicts_));
    most_learnt_ = std::max(most_learnt_, clauses_.learnt_count()) + more_learnt_each_time;
    ticks_at_forgetting_ = ticks();
}

Nogoods Learner::knowledge(std::size_t most_atoms) const {
    Nogoods known;
    const auto add = [&](const Atom& atom) { known.add({&atom, 1}, 1); };
    for (Index x = 0; x < network_.root.size(); ++x) {
        const Variable& first = network_.root[x];
        const Journal::Entry& root = journal_.before(x, level() == 0 ? journal_.now() : level_starts_[0]);
        if (first.is_small() && root.bits != first.bits) {
            add(Literal{x, root.bits});
        }
        if (!first.is_small() && root.min != first.min) {
            add({x, Atom::Kind::at_least, root.min});
        }
        if (!first.is_small() && root.max != first.max) {
            add({x, Atom::Kind::at_most, root.max});
        }
    }
    std::vector<std::pair<std::uint16_t, std::span<const Atom>>> learnt;
    clauses_.for_each_learnt(
        [&](std::span<const Atom> atoms, std::uint16_t glue) { learnt.emplace_back(glue, atoms); });
    std::ranges::sort(learnt, {}, [](const auto& each) { return std::pair(each.first, each.second.data()); });
    for (const auto& [glue, atoms] : learnt) {
        if (atoms.size() <= most_atoms && is_of_network(atoms)) {
            most_atoms -= atoms.size();
            known.add(atoms, glue);
        }
    }
    return known;
}

}  // namespace backtrack::cp::detail
