#include "turns.hpp"

#include <algorithm>
#include <cmath>

#include "cp/solve/luby.hpp"
#include "tuning.hpp"

namespace backtrack::cp::detail {

LearningTurns::LearningTurns(const Brief& brief, std::uint64_t seed, unsigned number)
    : network(brief.learning.branching->network(brief.gives_up)),
      decider(brief, network, seed),
      learner(network, decider.first_activities(), brief.checker),
      brief_(brief),
      seed_(seed),
      number_(number),
      random_(seed + 1) {
    learner.failures_by_group.resize(brief.model().group_names.size() + 1);
    learner.memory_of_activity = tuning::memory_of_activity.at(number % tuning::memory_of_activity.size());

    decider.set_first_values(learner);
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

std::uint64_t LearningTurns::conflicts_for_own_search() {
    const std::uint64_t turn = turns_[static_cast<std::size_t>(Part::own_search)];
    const std::optional<RestartSchedule>& asked = brief_.portfolio().restarts;
    if (!asked && !brief_.portfolio().neighborhood) {
        return brief_.is_free() ? tuning::conflicts_of_own_search * luby(turn) : tuning::conflicts_of_unbroken_search;
    }
    const RestartSchedule schedule = asked.value_or(RestartSchedule{});
    const double factor = schedule.kind == RestartSchedule::Kind::constant ? 1
                          : schedule.kind == RestartSchedule::Kind::linear ? static_cast<double>(turn)
                          : schedule.kind == RestartSchedule::Kind::luby
                              ? static_cast<double>(luby(turn))
                              : std::pow(schedule.base, static_cast<double>(turn - 1));
    return static_cast<std::uint64_t>(std::min(factor * static_cast<double>(schedule.scale), 1e18));
}

void LearningTurns::begin(Part part, const Findings& findings) {
    learner.go_back_to(0);
    adopt(findings);
    part_ = part;
    is_over_ = false;
    first_tick_ = learner.ticks();
    first_conflict_ = learner.conflicts();
    wanted_cost_.reset();
    second_half_.reset();
    kept_.clear();
    kept_values_ = &best_values_;
    cursors_.assign(1, {});
    learner.share_of_wide = tuning::shares_of_wide.at((first_conflict_ / tuning::conflicts_of_one_share + number_) %
                                                      tuning::shares_of_wide.size());
    const std::uint64_t turn = ++turns_[static_cast<std::size_t>(part)];
    std::uint64_t conflicts = tuning::conflicts_of_activity * luby(turn);
    if (best_ && part != Part::own_search) {
        learner.last_values = best_values_;
        learner.add_ticks(best_values_.size() / 8);
    }
    if (part == Part::hints) {
        hinted_values_ = learner.last_values;
        kept_values_ = &hinted_values_;
        for (const auto& [variable, value] : brief_.model().hints) {
            kept_.push_back(network.views[variable].variable);
        }
        conflicts = tuning::conflicts_of_hints;
    } else if (part == Part::own_search) {
        conflicts = conflicts_for_own_search();
        if (const auto& asked = brief_.portfolio().neighborhood; asked && best_) {
            for (const IntVar each : asked->variables) {
                if (static_cast<double>(random_.below(1 << 20)) < asked->kept_share * (1 << 20)) {
                    kept_.push_back(network.views[each.index].variable);
                }
            }
        }
    } else if (part == Part::neighborhoods) {
        if (!neighborhoods_) {
            neighborhoods_.emplace(network, decider.main_variables(), seed_);
        }
        kept_ = neighborhoods_->next(best_values_);
        learner.add_ticks(2 * kept_.size() + best_values_.size() / 8);
        conflicts = tuning::conflicts_of_neighborhood * luby(1 + turn / tuning::neighborhoods_of_one_length);
    } else if (part == Part::bound_probing) {
        const Value least = least_cost();
        wanted_cost_ = cost_at_most(
            least + static_cast<Value>(probed_share_ * static_cast<double>(std::max<Value>(limit_ - 1 - least, 0))));
        conflicts = tuning::conflicts_of_probe * luby(turn);
    }
    if (step_ > 1 && part != Part::bound_probing && brief_.is_free()) {
        wanted_cost_ = cost_at_most(std::max(limit_ - step_, least_cost() + (limit_ - 1 - least_cost()) / 2));
    }
    last_conflict_ = learner.conflicts() + conflicts;
}

/// Sets `is_refused` if what the turn keeps fixed has proved impossible.
std::optional<Atom> LearningTurns::next_decision(bool& is_refused) {
    const Store& store = learner.store();
    Cursor& cursor = cursors_.back();
    if (const std::optional<Atom> half = std::exchange(second_half_, std::nullopt); half && half->is_open(store)) {
        return half;
    }
    if (wanted_cost_ && !wanted_cost_->is_true(store)) {
        is_refused = wanted_cost_->is_false(store);
        return wanted_cost_;
    }
    for (; cursor.kept < kept_.size(); ++cursor.kept) {
        const Index x = kept_[cursor.kept];
        if (const std::optional<Atom> step = Decider::towards(store, x, (*kept_values_)[x])) {
            return step;
        }
        if (part_ != Part::hints && !store.contains(x, (*kept_values_)[x]) && learner.conflicts() > first_conflict_) {
            is_refused = true;
            return std::nullopt;
        }
    }
    std::optional<Atom> decision;
    if (part_ == Part::own_search || (part_ == Part::hints && !brief_.is_free())) {
        decision = decider.by_model(learner, cursor.stage, brief_.is_free() && !brief_.walk.recipe().phases.empty());
    }
    if (decision && decision->kind() == Atom::Kind::equal) {
        second_half_ = Atom(decision->variable(), Atom::Kind::at_least, decision->value);
        return Decider::towards(store, decision->variable(), decision->value);
    }
    return decision ? decision : decider.by_activity(learner);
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
    if (part_ == Part::neighborhoods) {
        neighborhoods_->report(end, learner.ticks() - first_tick_);
    } else if (part_ == Part::bound_probing && end != End::improved) {
        probed_share_ = std::clamp(end == End::exhausted ? probed_share_ * 1.5 : probed_share_ / 2, 1e-6, 0.5);
    }
    is_over_ = true;
    return true;
}

bool LearningTurns::run(std::uint64_t until, std::uint64_t most_nodes, Findings& findings) {
    using End = Neighborhoods::End;
    while (!is_over_) {
        const Learner::End end = learner.propagate(until);
        if (end == Learner::End::refuted) {
            findings.is_exhausted = true;
            return true;
        }
        if (end == Learner::End::learnt) {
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
        if (end == Learner::End::paused || nodes >= most_nodes) {
            return false;
        }
        if (learner.level() == 0 && learner.should_forget()) {
            learner.forget();
            continue;
        }
        if (learner.conflicts() >= last_conflict_) {
            return end_turn(End::given_up);
        }
        bool is_refused = false;
        const std::optional<Atom> decision = next_decision(is_refused);
        if (is_refused) {
            return end_turn(End::exhausted);
        }
        if (!decision) {
            take_solution(findings);
            return end_turn(End::improved);
        }
        ++nodes;
        cursors_.push_back(cursors_.back());
        learner.decide(*decision);
    }
    return true;
}

}  // namespace backtrack::cp::detail
