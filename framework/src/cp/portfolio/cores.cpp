#include "cores.hpp"

#include <algorithm>

#include "cp/store/sorting.hpp"
#include "tuning.hpp"

namespace backtrack::cp::detail {

namespace {

/// The least value of a term's sign times its variable.
Value least_of(const Store& store, const ObjectiveTerms::Term& term) {
    return term.sign > 0 ? store[term.variable].min : -store[term.variable].max;
}

/// Assumes `atoms` in their order, with no other decisions. Gives those that cannot hold together, if it finds any.
std::optional<std::vector<Atom>> core_among(Learner& learner, std::span<const Atom> atoms, std::uint64_t until) {
    learner.go_back_to(0);
    for (;;) {
        const Learner::End end = learner.propagate(until);
        const auto next = std::ranges::find_if(atoms, [&](const Atom& atom) { return !atom.is_true(learner.store()); });
        if (end == Learner::End::paused || end == Learner::End::refuted || next == atoms.end()) {
            return std::nullopt;
        }
        learner.add_ticks(atoms.size() / 4);
        if (end == Learner::End::settled && next->is_false(learner.store())) {
            return learner.decisions_against(*next);
        }
        if (end == Learner::End::settled) {
            learner.decide(*next);
        }
    }
}

/// Each member in turn is assumed last, which shows whether propagation needs it.
std::vector<Atom> smaller_core(Learner& learner, std::vector<Atom> core) {
    const std::uint64_t until = learner.ticks() + tuning::ticks_of_shrinking_core;
    std::ranges::reverse(core);
    for (std::size_t tries = 0; tries < core.size() && core.size() > 1 && learner.ticks() < until; ++tries) {
        if (auto found = core_among(learner, core, until); found && found->size() < core.size()) {
            core = std::move(*found);
        } else {
            std::ranges::rotate(core, core.begin() + 1);
        }
    }
    return core;
}

}  // namespace

Cores::Cores(ObjectiveTerms terms, View objective, Value sign)
    : cost_(std::move(terms)), objective_(objective), sign_(sign), assumed_count_(cost_.terms.size()) {
    for (const Term& term : cost_.terms) {
        least_weight_ = std::max(least_weight_, term.weight / 2 + 1);
    }
}

std::size_t Cores::spare_variables_for(const ObjectiveTerms& terms) {
    constexpr std::size_t for_each_term = 4;
    constexpr std::size_t most = 20'000;
    return terms.terms.size() < 2 ? 0 : std::min(for_each_term * (terms.terms.size() + 16), most);
}

void Cores::widen() {
    if (std::exchange(assumed_count_, cost_.terms.size()) != cost_.terms.size()) {
        return;
    }
    Wide next = 0;
    for (const Term& term : cost_.terms) {
        next = term.weight < least_weight_ ? std::max(next, term.weight) : next;
    }
    least_weight_ = next / 2 + 1;
}

std::vector<Atom> Cores::assumptions(const Store& store) {
    std::vector<Term> assumed;
    for (;; widen()) {
        std::ranges::copy_if(
            std::span(cost_.terms).first(assumed_count_), std::back_inserter(assumed),
            [&](const Term& term) { return term.weight >= least_weight_ && !store[term.variable].is_fixed(); });
        if (!assumed.empty() || (least_weight_ == 1 && assumed_count_ == cost_.terms.size())) {
            break;
        }
    }
    sort_by(assumed, [](const Term& term) { return -term.weight; });
    std::vector<Atom> atoms;
    atoms.reserve(assumed.size());
    for (const Term& term : assumed) {
        atoms.push_back(Atom::of(store, term.variable, term.sign > 0 ? Atom::Kind::at_most : Atom::Kind::at_least,
                                 term.sign * least_of(store, term)));
    }
    assumed_.assign(store.size(), {});
    std::ranges::for_each(atoms, [&](const Atom& atom) { assumed_[atom.variable()] = atom; });
    return atoms;
}

std::optional<Atom> Cores::refused(const Learner& learner) const {
    const Journal& journal = learner.journal();
    std::optional<Atom> earliest;
    for (Moment at = journal.now() - 1; !journal.is_root(at) && journal[at].level == learner.level(); --at) {
        const std::optional<Atom>& atom = assumed_[journal[at].variable];
        earliest = atom && atom->is_false(learner.store()) ? atom : earliest;
    }
    return earliest;
}

void Cores::take_core(Learner& learner, const Atom& refused) {
    std::vector<Atom> core = smaller_core(learner, learner.decisions_against(refused));
    learner.go_back_to(0);
    std::vector<Atom> clause;
    std::ranges::transform(core, std::back_inserter(clause), [](const Atom& atom) { return !atom; });
    learner.require(clause, 1);
    // A large core often says only that the best solution is hard to beat. The waiting terms may have better ones.
    if (core.size() > tuning::largest_early_core && assumed_count_ != cost_.terms.size()) {
        return widen();
    }
    std::erase_if(core, [&](const Atom& atom) { return atom.is_true(learner.store()); });
    // If one is false at the root, its own term has already raised the bound.
    if (core.size() > 1 &&
        std::ranges::none_of(core, [&](const Atom& atom) { return atom.is_false(learner.store()); })) {
        add_sum(learner, core);
    }
}

/// Each atom of `core` is open, and says that a term has its least value.
void Cores::add_sum(Learner& learner, std::span<const Atom> core) {
    const Store& store = learner.store();
    std::vector<Index> variables;
    std::ranges::transform(core, std::back_inserter(variables), &Atom::variable);
    std::ranges::sort(variables);
    std::vector<Term*> members;
    Wide weight = 0;
    Wide span = 0;
    for (Term& term : cost_.terms) {
        if (std::ranges::binary_search(variables, term.variable)) {
            members.push_back(&term);
            weight = members.size() == 1 ? term.weight : std::min(weight, term.weight);
            span += store[term.variable].max - store[term.variable].min;
        }
    }
    const std::optional<Index> total =
        span <= value_limit ? learner.take_spare({1, static_cast<Value>(span)}) : std::nullopt;
    is_used_up_ = !total;
    if (!total) {
        return;
    }
    DerivedSum definition;
    for (Term* const term : members) {
        definition.add(term->variable, term->sign);
        definition.limit += least_of(store, *term);
        term->weight -= weight;
    }
    definition.add(*total, -1);
    cost_.constant += weight * definition.limit;
    cost_.terms.push_back({*total, 1, weight});
    learner.add_lasting(std::move(definition));
    post_objective(learner);
}

void Cores::post_objective(Learner& learner) {
    DerivedSum sum;
    Wide own = -sign_;
    for (const Term& term : cost_.terms) {
        if (term.variable == objective_.variable) {
            own += term.sign * term.weight;
        } else if (term.weight != 0) {
            sum.add(term.variable, term.sign * term.weight);
        }
    }
    if (own != 0) {
        sum.add(objective_.variable, own);
    }
    sum.limit = Wide{sign_} * objective_.offset - cost_.constant;
    objective_sum_ = learner.add_lasting(std::move(sum), objective_sum_);
}

}  // namespace backtrack::cp::detail
