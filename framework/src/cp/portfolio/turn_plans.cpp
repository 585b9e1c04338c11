// What each part's turn assumes and keeps fixed, how long it lasts, and what the part is worth.

#include <algorithm>
#include <cmath>

#include "cp/solve/luby.hpp"
#include "tuning.hpp"
#include "turns.hpp"

namespace backtrack::cp::detail {

namespace {

/// Falls from 1, but slowly enough that the part still gets a share of a long run.
double patience_after(std::uint64_t ticks) {
    constexpr double least = 0.1;
    return least + (1 - least) / (1 + static_cast<double>(ticks) / tuning::ticks_of_patience);
}

}  // namespace

double LearningTurns::worth_of(Part part) const {
    if (part == Part::prober) {
        return prober_.is_done() ? 0 : patience_after(prober_.ticks);
    }
    if (part == Part::local_search && local_search_) {
        return local_search_->is_done() ? 0
                                        : (local_search_->ignored != 0 ? tuning::worth_of_partial_local_search : 1) *
                                              patience_after(local_search_->ticks_since_best());
    }
    if (part == Part::relaxation) {
        return relaxation_ ? relaxation_->worth(learner.journal()) : tuning::first_worth_of_relaxation;
    }
    if (part == Part::cores) {
        return cost_terms.terms.size() < 2 || (cores_ && cores_->is_used_up()) ? 0 : 1;
    }
    return 1;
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

/// These take turns: a descent that rounds, one towards the best solution, and one that keeps what that solution and
/// the relaxation's optimum agree on. Gives the turn's conflicts.
std::uint64_t LearningTurns::plan_relaxed_turn(std::uint64_t turn) {
    if (relaxation_) {
        relaxation_->begin_turn();
    }
    follows_best_ = turn % 3 == 2 || !brief_.is_free();
    if (follows_best_) {
        return tuning::conflicts_of_relaxed_proof * luby(1 + turn / 3);
    }
    if (turn % 3 == 0 && best_ && !relaxed_values_.empty()) {
        std::ranges::copy_if(decider.main_variables(), std::back_inserter(kept_), [&](Index x) {
            return relaxed_values_[x] == best_values_[x] && random_.below(tuning::one_in_so_many_freed) != 0;
        });
    }
    return tuning::conflicts_of_relaxed_descent;
}

void LearningTurns::begin(Part part, const Findings& findings) {
    learner.go_back_to(0);
    adopt(findings);
    part_ = part;
    is_over_ = false;
    first_tick_ = learner.ticks();
    first_conflict_ = learner.conflicts();
    short_end_ = first_tick_ + tuning::ticks_of_short_turn + first_tick_ / tuning::short_turns_in_all_time;
    last_tick_ = part == Part::relaxation || part == Part::prober ? short_end_ : UINT64_MAX;
    assumptions_.clear();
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
        assumptions_ = {cost_at_most(
            least + static_cast<Value>(probed_share_ * static_cast<double>(std::max<Value>(limit_ - 1 - least, 0))))};
        conflicts = tuning::conflicts_of_probe * luby(turn);
    } else if (part == Part::cores) {
        if (!cores_) {
            cores_.emplace(cost_terms, network.views[brief_.model().objective->variable], brief_.sign());
        }
        assumptions_ = cores_->assumptions(learner.store());
        learner.add_ticks(4 * assumptions_.size());
        conflicts = tuning::conflicts_of_probe * luby(1 + fruitless_core_turns_);
    } else if (part == Part::relaxation) {
        conflicts = plan_relaxed_turn(turn);
    }
    if (step_ > 1 && part <= Part::neighborhoods && brief_.is_free()) {
        assumptions_ = {cost_at_most(std::max(limit_ - step_, least_cost() + (limit_ - 1 - least_cost()) / 2))};
    }
    last_conflict_ = learner.conflicts() + conflicts;
}

}  // namespace backtrack::cp::detail
