#include "turns.hpp"

#include <algorithm>
#include <bit>

#include "cp/relaxation/linearize.hpp"
#include "restrict.hpp"
#include "tuning.hpp"

namespace backtrack::cp::detail {

LearningTurns::LearningTurns(const Brief& brief, std::uint64_t seed, unsigned number)
    : network(brief.learning.branching->network(brief.gives_up)),
      cost_terms(objective_terms(brief, network)),
      decider(brief, network, seed),
      learner(network, decider.first_activities(), brief.checker, Cores::spare_variables_for(cost_terms)),
      brief_(brief),
      seed_(seed),
      number_(number),
      random_(seed + 1),
      cycle_finder_(brief.model(), network.views),
      prober_(network.root.size()) {
    learner.failures_by_group.resize(brief.model().group_names.size() + 1);
    learner.memory_of_activity = tuning::memory_of_activity.at(number % tuning::memory_of_activity.size());

    decider.set_first_values(learner, cost_terms);
    // A hint must stay possible, and a seed must be able to lead to any solution.
    if (brief.portfolio().presolve && brief.model().hints.empty() && (brief.seed == 0 || brief.model().objective)) {
        restrict(learner, brief.learning.branching->restrictions());
    }
}

Atom LearningTurns::cost_at_most(Value cost) const {
    const View objective = network.views[brief_.model().objective->variable];
    return Atom::of(learner.store(), objective.variable, brief_.sign() > 0 ? Atom::Kind::at_most : Atom::Kind::at_least,
                    brief_.sign() * cost - objective.offset);
}

/// At the root.
Value LearningTurns::least_cost() const {
    const View objective = network.views[brief_.model().objective->variable];
    const Journal::Entry& root = learner.journal()[objective.variable];
    return brief_.sign() * ((brief_.sign() > 0 ? root.min : root.max) + objective.offset);
}

void LearningTurns::adopt(const Findings& findings) {
    if (findings.best != best_) {
        best_ = findings.best;
        best_values_ = best_->in_learning;
        if (best_values_.empty()) {
            best_values_ = learner.last_values;
            for (std::size_t variable = 0; variable < network.views.size(); ++variable) {
                best_values_[network.views[variable].variable] =
                    best_->values[variable] - network.views[variable].offset;
            }
        }
    }
    if (findings.limit < limit_) {
        limit_ = findings.limit;
        learner.require(std::array{cost_at_most(limit_ - 1)}, 1);
        is_over_ = true;
    }
    if (brief_.model().objective && findings.bound > least_cost() && learner.level() == 0) {
        learner.require(std::array{!cost_at_most(findings.bound - 1)}, 1);
    }
}

/// Sets `is_refused` if what the turn keeps fixed has proved impossible.
std::optional<Atom> LearningTurns::next_decision(bool& is_refused) {
    const Store& store = learner.store();
    Cursor& cursor = cursors_.back();
    if (const std::optional<Atom> half = std::exchange(second_half_, std::nullopt); half && half->is_open(store)) {
        return half;
    }
    if (const std::optional<Atom> atom = part_ == Part::cores ? cores_->refused(learner) : std::nullopt) {
        is_refused = true;
        return atom;
    }
    for (; cursor.assumed < assumptions_.size(); ++cursor.assumed) {
        if (const Atom& atom = assumptions_[cursor.assumed]; !atom.is_true(store)) {
            is_refused = atom.is_false(store);
            return atom;
        }
    }
    for (; cursor.kept < kept_.size(); ++cursor.kept) {
        const Index x = kept_[cursor.kept];
        if (const std::optional<Atom> step = Decider::towards(store, x, (*kept_values_)[x])) {
            return step;
        }
        if (kept_values_ == &best_values_ && !store.contains(x, (*kept_values_)[x]) &&
            learner.conflicts() > first_conflict_) {
            is_refused = true;
            return std::nullopt;
        }
    }
    std::optional<Atom> decision;
    if (part_ == Part::own_search || !brief_.is_free()) {
        decision = decider.by_model(learner, cursor.stage, brief_.is_free() && !brief_.walk.recipe().phases.empty());
    }
    if (!decision && part_ == Part::relaxation) {
        decision = relaxation_->decide(learner, follows_best_ ? best_values_ : std::span<const Value>());
        decision ? void() : relaxation_->suggest_values(learner.last_values);
    }
    if (decision && decision->kind() == Atom::Kind::equal) {
        second_half_ = Atom(decision->variable(), Atom::Kind::at_least, decision->value);
        return Decider::towards(store, decision->variable(), decision->value);
    }
    return decision ? decision : decider.by_activity(learner);
}

void LearningTurns::decide(const Atom& atom) {
    ++nodes;
    cursors_.push_back(cursors_.back());
    learner.decide(atom);
}

void LearningTurns::take_solution(Findings& findings) {
    const Store& store = learner.store();
    const std::shared_ptr<Assignment> found = assignment_in(brief_, network, store);
    for (Index x = 0; x < store.size(); ++x) {
        found->in_learning.push_back(store[x].min);
    }
    learner.add_ticks(store.size());
    // An objective that improves with little effort is asked for ever larger steps.
    const bool was_easy = best_ && learner.conflicts() - first_conflict_ < tuning::conflicts_of_easy_step;
    step_ = was_easy ? std::min(2 * std::max(step_, (limit_ - found->cost) / 2), value_limit) : 1;
    findings.take(found, brief_.model().objective.has_value());
}

bool LearningTurns::end_turn(Neighborhoods::End end) {
    using End = Neighborhoods::End;
    if (end != End::improved) {
        step_ = std::max<Value>(step_ / 4, 1);
        ++restarts;
    }
    if (part_ == Part::cores && end != End::exhausted) {
        cores_->widen();
        ++fruitless_core_turns_;
    }
    if (part_ == Part::neighborhoods) {
        neighborhoods_->report(end, learner.ticks() - first_tick_);
    } else if (part_ == Part::bound_probing && end != End::improved) {
        probed_share_ = std::clamp(end == End::exhausted ? probed_share_ * 1.5 : probed_share_ / 2, 1e-6, 0.5);
    }
    is_over_ = true;
    return true;
}

/// The root must be settled. Throws GaveUp.
void LearningTurns::begin_relaxation() {
    LinearProgram program =
        linearize(brief_.model(), brief_.learning.branching->strengths(), network, learner.store(), brief_.gives_up);
    learner.add_ticks(tuning::ticks_of_linearizing * (program.term_count + brief_.model().primitives.size()));
    relaxation_.emplace(std::move(program), brief_.sign());
    relaxation_->begin_turn();
}

/// At the root. True if it has a new assignment, which the rest of the turn then tries to make a solution of.
bool LearningTurns::search_locally() {
    const std::uint64_t before = local_search_ ? local_search_->ticks : 0;
    if (!local_search_) {
        local_search_.emplace(brief_.model(), network.views, learner.store(), learner.last_values, seed_);
    }
    const bool has_improved = local_search_->run(local_search_->ticks + tuning::ticks_of_short_turn);
    learner.add_ticks(local_search_->ticks - before);
    if (!has_improved || (!local_search_->is_done() && !std::has_single_bit(++local_improvements_))) {
        return false;
    }
    kept_values_ = &local_search_->best();
    kept_ = decider.main_variables();
    learner.last_values = *kept_values_;
    return true;
}

/// Propagation that goes on for long is searched for a cycle of precedences, ever more seldom.
Learner::End LearningTurns::propagate_and_watch(std::uint64_t until) {
    for (std::uint64_t stretch = tuning::ticks_before_cycle_search;; stretch *= 2) {
        const bool is_last = learner.ticks() + stretch >= until;
        const Learner::End end = learner.propagate(std::min(until, learner.ticks() + stretch), !is_last);
        if (end != Learner::End::paused || is_last) {
            return end;
        }
        std::uint64_t ticks = 0;
        const std::optional<std::vector<Atom>> facts = cycle_finder_.refute(learner.store(), learner.journal(), ticks);
        learner.add_ticks(ticks);
        if (facts) {
            return learner.refute(*facts);
        }
        // The later parts need a root that is settled, and no decisions but their own.
        const std::optional<Atom> open = cycle_finder_.open_condition;
        if (open && stretch >= tuning::ticks_before_early_decision && part_ < Part::prober) {
            if (const Learner::End now = learner.propagate(0); now != Learner::End::paused) {
                return now;
            }
            decide(open->kind() == Atom::Kind::equal ? *Decider::towards(learner.store(), open->variable(), open->value)
                                                     : *open);
            stretch = tuning::ticks_before_cycle_search / 2;
        }
    }
}

/// Like the learner's own, with the relaxation if the turn uses it.
Learner::End LearningTurns::propagate(std::uint64_t until) {
    for (;;) {
        const Learner::End end = propagate_and_watch(until);
        if (end != Learner::End::settled || part_ != Part::relaxation ||
            (learner.level() != 0 && cursors_.back().kept + 1 < kept_.size())) {
            return end;
        }
        if (!relaxation_) {
            begin_relaxation();
        }
        const std::optional<Learner::End> more = relaxation_->propagate(learner);
        if (!more && learner.level() == 0) {
            relaxed_values_.resize(learner.store().size());
            relaxation_->suggest_values(relaxed_values_);
        }
        if (more != Learner::End::settled) {
            return more.value_or(end);
        }
    }
}

bool LearningTurns::run(std::uint64_t until, std::uint64_t most_nodes, Findings& findings) {
    using End = Neighborhoods::End;
    while (!is_over_) {
        const Learner::End end = propagate(std::min(until, last_tick_));
        if (end == Learner::End::refuted) {
            findings.is_exhausted = true;
            return true;
        }
        if (end == Learner::End::learnt) {
            part_ == Part::relaxation&& relaxation_ ? relaxation_->note_conflict() : void();
            second_half_.reset();
            cursors_.resize(learner.level() + 1);
            continue;
        }
        if (learner.level() == 0 && brief_.model().objective) {
            findings.bound = std::max(findings.bound, least_cost());
        }
        // Bounds that creep towards each other for ever would fill the journal.
        if (learner.journal().now() > tuning::most_journal_entries + 32 * learner.store().size()) {
            learner.go_back_to(0);
            return end_turn(End::given_up);
        }
        const bool is_stuck_at_root =
            end == Learner::End::paused && learner.level() == 0 && learner.ticks() >= short_end_;
        if (learner.ticks() >= last_tick_ || is_stuck_at_root) {
            return end_turn(End::given_up);
        }
        if (end == Learner::End::paused || nodes >= most_nodes) {
            return false;
        }
        if (learner.level() == 0 && learner.should_forget()) {
            learner.forget();
            continue;
        }
        if (part_ == Part::prober) {
            prober_.run(learner, last_tick_);
            return end_turn(End::given_up);
        }
        if (learner.conflicts() >= last_conflict_ ||
            (part_ == Part::local_search && kept_values_ == &best_values_ && !search_locally())) {
            return end_turn(End::given_up);
        }
        bool is_refused = false;
        const std::optional<Atom> decision = next_decision(is_refused);
        if (is_refused && part_ == Part::cores) {
            cores_->take_core(learner, *decision);
            learner.propagate(until);
        }
        if (is_refused) {
            return end_turn(End::exhausted);
        }
        if (!decision) {
            take_solution(findings);
            return end_turn(End::improved);
        }
        decide(*decision);
    }
    return true;
}

}  // namespace backtrack::cp::detail
