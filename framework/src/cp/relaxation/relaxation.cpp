#include "relaxation.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "cp/portfolio/tuning.hpp"
#include "rounding_cuts.hpp"
#include "row_paths.hpp"
#include "subtour_cuts.hpp"

namespace backtrack::cp::detail {

Relaxation::Relaxation(LinearProgram program, Value sign)
    : program_(std::move(program)),
      sign_(sign),
      active_(program_, sign),
      sum_(program_),
      most_terms_(program_.term_count + tuning::most_terms_of_cuts),
      pseudocosts_(program_.columns.size()) {}

double Relaxation::bound() const {
    return program_.objective ? static_cast<double>(sign_) * active_.values[*program_.objective] : 0;
}

/// The least cost that is no longer wanted.
double Relaxation::limit_in(const Store& store) const {
    const Variable& objective = store[program_.objective ? program_.columns[*program_.objective].variable : 0];
    return static_cast<double>(sign_ > 0 ? objective.max : -objective.min) + 1;
}

double Relaxation::worth(const Journal& journal) const {
    if (!root_bound_) {
        return tuning::least_worth_of_relaxation +
               tuning::first_worth_of_relaxation /
                   (1 + static_cast<double>(active_.ticks) / tuning::ticks_of_patience_with_root);
    }
    // How much of the gap it has closed, unless the rest of the search has since closed more.
    double closed = tuning::closed_without_objective;
    if (program_.objective) {
        const Column& column = program_.columns[*program_.objective];
        const Journal::Entry& root = journal[column.variable];
        const auto first = static_cast<double>(sign_ > 0 ? column.bounds.min : -column.bounds.max);
        const auto least = static_cast<double>(sign_ > 0 ? root.min : -root.max);
        const auto limit = static_cast<double>(sign_ > 0 ? root.max : -root.min) + 1;
        const double own = std::min(std::ceil(*root_bound_ - rounding_noise), least);
        closed = std::max(own - first, 0.0) / (limit - first) * std::pow((limit - least) / (limit - own), 4);
    }
    const double share = own_conflicts_ / all_conflicts_;
    return tuning::least_worth_of_relaxation + tuning::most_worth_of_relaxation * share * closed *
                                                   (all_conflicts_ < tuning::conflicts_of_trial ? 1 : closed);
}

void Relaxation::note_conflict() {
    constexpr double memory = 0.995;
    own_conflicts_ = memory * own_conflicts_ + (std::exchange(has_just_failed_, false) ? 1 : 0);
    all_conflicts_ = memory * all_conflicts_ + 1;
}

void Relaxation::begin_turn() {
    active_.remove_idle_rows(tuning::solves_until_idle);
    if (std::has_single_bit(++turns_)) {
        cut_rounds_left_ = std::max(cut_rounds_left_, turns_ == 1 ? tuning::fruitless_rounds_of_cuts : 1U);
    }
    has_checked_ = has_given_up_ = false;
    branch_.reset();
}

/// Keeps those that cut the deepest.
bool Relaxation::add_cuts(std::vector<Row> cuts) {
    std::vector<std::pair<double, std::size_t>> depths;
    for (std::size_t at = 0; at < cuts.size(); ++at) {
        if (const double depth = active_.distance_from(cuts[at]); depth > tuning::least_depth_of_cut) {
            depths.emplace_back(-depth, at);
        }
    }
    std::ranges::sort(depths);
    constexpr double same_depth = 1e-3;
    // Two of about the same depth are nearly always the same cut.
    depths.erase(std::ranges::unique(depths,
                                     [&](auto one, auto other) {
                                         return other.first - one.first < -one.first * same_depth &&
                                                cuts[one.second].terms.size() == cuts[other.second].terms.size() &&
                                                cuts[one.second].terms[0].column == cuts[other.second].terms[0].column;
                                     })
                     .begin(),
                 depths.end());
    depths.resize(std::min(depths.size(), tuning::most_cuts_of_round));
    for (const auto& [depth, at] : depths) {
        program_.add(std::move(cuts[at]));
    }
    return !depths.empty();
}

std::vector<Row> Relaxation::rounding_cuts() {
    std::vector<Multiples> sums = active_.isolating_multiples(tuning::most_cuts_of_round);
    std::ranges::move(row_paths(program_, active_, random_, sum_.ticks), std::back_inserter(sums));
    const std::size_t longest = tuning::terms_of_short_cut + active_.columns().size() / 8;
    std::vector<Row> cuts;
    for (const Multiples& multiples : sums) {
        sum_.assign(multiples);
        for (int side = 0; side < 2; ++side, sum_.negate()) {
            std::optional<Row> cut = rounding_cut(program_, sum_, active_.values, sum_.ticks);
            if (cut && cut->terms.size() <= longest) {
                cuts.push_back(std::move(*cut));
            }
        }
    }
    return cuts;
}

/// False if it finds none that the optimum breaks.
bool Relaxation::add_rows(const Store& store) {
    if (active_.add_broken_rows(store)) {
        return true;
    }
    if (program_.term_count > most_terms_) {
        return false;
    }
    bool has_cuts = false;
    for (const Tour& tour : program_.tours) {
        has_cuts = add_cuts(subtour_cuts(program_, tour, active_.values, sum_.ticks)) || has_cuts;
    }
    if (!has_cuts && store.depth() == 0) {
        const std::optional<double> before = std::exchange(bound_before_cuts_, std::nullopt);
        // Until there is a good solution the gap says little, so what cuts have gained so far counts too.
        first_bound_ = first_bound_.value_or(bound());
        const double scale = std::min(limit_in(store) - bound(), 4 * (bound() - *first_bound_));
        if (before && bound() - *before > tuning::least_gain_of_cuts * scale + rounding_noise) {
            cut_rounds_left_ = tuning::fruitless_rounds_of_cuts;
        }
        if (cut_rounds_left_ != 0) {
            bound_before_cuts_ = bound();
            has_cuts = add_cuts(rounding_cuts());
            cut_rounds_left_ = has_cuts ? cut_rounds_left_ - 1 : 0;
            has_cuts ? active_.remove_idle_rows(tuning::solves_until_idle_at_root) : void();
        }
    }
    return has_cuts && (active_.add_broken_rows(store) || !active_.read_bounds(store));
}

void Relaxation::note_cost_of_branch(const Learner& learner, Simplex::End end) {
    const std::optional<Branch> branch = std::exchange(branch_, std::nullopt);
    if (!branch || branch->level + 1 != learner.level() || !program_.objective || end == Simplex::End::unfinished) {
        return;
    }
    const double usual = usual_cost_.total / std::max(usual_cost_.count, 1.0);
    const double gap = limit_in(learner.store()) - branch->bound;
    const double rise = end == Simplex::End::optimal ? std::min(bound() - branch->bound, gap)
                        : end == Simplex::End::cut_off
                            ? gap
                            : std::min(tuning::cost_of_infeasibility * usual * branch->change, gap);
    for (Pseudocost* cost : {&pseudocosts_[branch->column][branch->is_up ? 1 : 0], &usual_cost_}) {
        cost->total += std::max(rise, 0.0) / branch->change;
        cost->count += 1;
    }
}

/// The simplex says that there is no solution, but not with which sign its proof is to be taken.
Learner::End Relaxation::refute(Learner& learner) {
    sum_.assign(active_.contradicting_multiples());
    DerivedSum sum = sum_.as_constraint(learner.store(), learner.journal());
    if (!sum.is_broken(learner.store())) {
        sum_.negate();
        sum = sum_.as_constraint(learner.store(), learner.journal());
    }
    return learner.enforce(std::move(sum));
}

std::optional<Learner::End> Relaxation::step(Learner& learner) {
    const Store& store = learner.store();
    if (active_.read_bounds(store)) {
        // Reading all the other rows may take no more time than the simplex has had since they were last read.
        const bool is_due = store.depth() == 0 || active_.ticks - ticks_at_check_ >= program_.term_count / 2;
        if (has_checked_ || !is_due) {
            return std::nullopt;
        }
        has_checked_ = !add_rows(store);
        ticks_at_check_ = active_.ticks;
        return has_checked_ ? std::nullopt : std::optional(Learner::End::settled);
    }
    if (has_given_up_) {
        has_given_up_ = false;
        return std::nullopt;
    }
    const Simplex::End solved = active_.solve(tuning::most_ticks_of_solving);
    has_optimum_ = solved == Simplex::End::optimal;
    has_checked_ = false;
    note_cost_of_branch(learner, solved);
    if (has_optimum_ && store.depth() == 0) {
        root_bound_ = std::max(bound(), root_bound_.value_or(bound()));
    }
    Learner::End end = Learner::End::settled;
    if (solved == Simplex::End::infeasible) {
        end = refute(learner);
    } else if (program_.objective) {
        sum_.assign(active_.bounding_multiples());
        end = learner.enforce(sum_.as_constraint(store, learner.journal()));
    }
    has_just_failed_ = end != Learner::End::settled;
    failures += has_just_failed_ ? 1 : 0;
    has_given_up_ = end == Learner::End::settled && !has_optimum_ &&
                    (solved != Simplex::End::unfinished || store.depth() != 0 || active_.is_stuck());
    return end;
}

std::optional<Learner::End> Relaxation::propagate(Learner& learner) {
    const std::optional<Learner::End> end = step(learner);
    learner.add_ticks(std::exchange(sum_.ticks, 0) + active_.ticks - std::exchange(ticks_told_, active_.ticks));
    return end;
}

void Relaxation::suggest_values(std::vector<Value>& values) const {
    for (const ColumnIndex at : has_optimum_ ? std::span(active_.columns()) : std::span<const ColumnIndex>()) {
        const Column& column = program_.columns[at];
        if (column.kind == Column::Kind::number) {
            values[column.variable] = std::llround(active_.values[at]);
        } else if (column.kind == Column::Kind::indicator && active_.values[at] > 0.5) {
            values[column.variable] = column.value;
        }
    }
}

std::optional<Atom> Relaxation::decide(Learner& learner, std::span<const Value> preferred) {
    constexpr double least_cost = 1e-6;
    const Store& store = learner.store();
    const double usual = std::max(usual_cost_.total / std::max(usual_cost_.count, 1.0), least_cost);
    std::optional<ColumnIndex> chosen;
    double best_score = 0;
    for (const ColumnIndex at : has_optimum_ ? std::span(active_.columns()) : std::span<const ColumnIndex>()) {
        const double value = active_.values[at];
        const Column& column = program_.columns[at];
        if (fraction_of(value) <= rounding_noise || column.kind == Column::Kind::auxiliary ||
            at == program_.objective) {
            continue;
        }
        const Range bounds = column.bounds_in(store);
        const auto cost = [&](std::size_t side, double change) {
            const Pseudocost& own = pseudocosts_[at][side];
            return change * std::max((own.total + usual) / (own.count + 1) / usual, tuning::least_relative_cost);
        };
        const double down = value - std::floor(value);
        const double score = cost(0, down) * cost(1, 1 - down) *
                             (1 + tuning::worth_of_activity * learner.order.activity(column.variable)) *
                             (column.bounds.max - column.bounds.min > 1 ? tuning::worth_of_wide_column : 1);
        if (score > best_score && value > static_cast<double>(bounds.min) && value < static_cast<double>(bounds.max)) {
            best_score = score;
            chosen = at;
        }
    }
    learner.add_ticks(active_.columns().size() / 2);
    if (!chosen) {
        return std::nullopt;
    }
    const Column& column = program_.columns[*chosen];
    const Index x = column.variable;
    const double value = active_.values[*chosen];
    const auto below = static_cast<Value>(std::floor(value));
    const bool is_indicator = column.kind == Column::Kind::indicator;
    const bool is_up = preferred.empty() ? value - static_cast<double>(below) >= (is_indicator ? 0 : 0.5)
                       : is_indicator    ? preferred[x] == column.value
                                         : preferred[x] > below;
    branch_ = {*chosen, is_up, std::abs(value - static_cast<double>(below + (is_up ? 1 : 0))), bound(),
               learner.level()};
    const Atom up = is_indicator ? Atom::of(store, x, Atom::Kind::equal, column.value)
                                 : Atom::of(store, x, Atom::Kind::at_least, below + 1);
    const bool can_be_refused = !is_indicator || store[x].can_have_holes();
    return is_up || !can_be_refused ? up : !up;
}

}  // namespace backtrack::cp::detail
