#include "decider.hpp"

#include <algorithm>
#include <array>

#include "cp/search/choice.hpp"

namespace backtrack::cp::detail {

namespace {

bool prefers_high(ValueChoice choice) { return choice == max_value || choice == upper_half || choice == not_min_value; }

}  // namespace

Decider::Decider(const Brief& brief, const Network& network, std::uint64_t seed)
    : brief_(brief),
      network_(network),
      is_seeded_(seed != 0),
      random_(seed),
      stages_(make_stages(brief.walk.recipe(), network, {.projects = false})) {
    std::vector<bool> is_in_phase(network.root.size());
    for (const Phase& phase : brief.walk.recipe().phases) {
        std::ranges::for_each(phase.variables,
                              [&](IntVar each) { is_in_phase[network.views[each.index].variable] = true; });
    }
    phase_stages_ = std::ranges::find_if(*stages_,
                                         [&](const Stage& stage) {
                                             return !stage.brancher && !is_in_phase[stage.candidates[0].variable];
                                         }) -
                    stages_->begin();
    objective_ = brief.model().objective ? network.views[brief.model().objective->variable].variable : 0;
}

std::vector<Index> Decider::main_variables() const {
    std::vector<Index> found;
    for (std::size_t stage = 0; stage < stages_->size() && (stage < phase_stages_ || found.size() <= 1); ++stage) {
        for (const Candidate& each : (*stages_)[stage].candidates) {
            if (each.variable != objective_) {
                found.push_back(each.variable);
            }
        }
    }
    return found;
}

std::vector<double> Decider::first_activities() {
    constexpr double greatest = 1e-3;  // so that one conflict counts for more
    std::vector<double> activities(network_.root.size());
    auto rank = static_cast<double>(activities.size());
    for (const Stage& stage : *stages_) {
        for (const Candidate& each : stage.candidates) {
            const double noise = is_seeded_ ? static_cast<double>(random_.below(stage.candidates.size())) : 0;
            activities[each.variable] =
                each.variable == objective_ ? 0 : greatest * (rank-- + noise) / static_cast<double>(activities.size());
        }
    }
    return activities;
}

void Decider::set_first_values(Learner& learner, const ObjectiveTerms& cost) {
    const Store& root = network_.root;
    std::vector<Value>& values = learner.last_values;
    for (Index x = 0; x < root.size(); ++x) {
        values[x] = root[x].is_small() ? root[x].min : std::clamp<Value>(0, root[x].min, root[x].max);
    }
    const auto set_end = [&](Index x, bool is_high) { values[x] = is_high ? root[x].max : root[x].min; };
    for (const ObjectiveTerms::Term& term : cost.terms) {
        set_end(term.variable, term.sign < 0);
    }
    constexpr Value widest_random = 1 << 20;
    for (const Stage& stage : *stages_) {
        for (const Candidate& each : stage.candidates) {
            const Variable& v = root[each.variable];
            if (is_seeded_ && v.max - v.min < widest_random && (objective_ == 0 || random_.below(4) == 0)) {
                values[each.variable] = v.min + static_cast<Value>(random_.below(v.max - v.min + 1));
            } else if (each.value_choice != automatic) {
                set_end(each.variable, prefers_high(each.value_choice));
            }
        }
    }
    for (const auto& [variable, value] : brief_.model().hints) {
        values[network_.views[variable].variable] = value - network_.views[variable].offset;
    }
}

std::optional<Atom> Decider::towards(const Store& store, Index x, Value value) {
    const Variable& v = store[x];
    if (v.is_fixed() || !store.contains(x, value)) {
        return std::nullopt;
    }
    return v.is_small() ? Atom::of(store, x, Atom::Kind::equal, value)
                        : Atom(x, value < v.max ? Atom::Kind::at_most : Atom::Kind::at_least, value);
}

std::optional<Atom> Decider::by_model(Learner& learner, StagePosition& at, bool only_phases) {
    Store& store = learner.store();
    for (; at.stage < (only_phases ? phase_stages_ : stages_->size()); at = {at.stage + 1, 0}) {
        const Stage& stage = (*stages_)[at.stage];
        std::optional<Decision> decision = stage.brancher ? ask(stage.brancher, store, network_.views) : std::nullopt;
        while (at.position < stage.candidates.size() && store[stage.candidates[at.position].variable].is_fixed()) {
            ++at.position;
        }
        if (const auto rest = std::span(stage.candidates).subspan(at.position); !decision && !rest.empty()) {
            const auto weight = [&](const Candidate& each) {
                const Variable& v = store[each.variable];
                return v.is_fixed() ? -1
                                    : (learner.order.activity(each.variable) + 1 / each.lightness) /
                                          static_cast<double>(v.size());
            };
            const Candidate& chosen =
                stage.variable_choice == domain_over_weight && rest.size() <= longest_weighed_stage
                    ? *std::ranges::max_element(rest, {}, weight)
                    : choose_variable(store, network_.views, stage, rest);
            learner.add_ticks(stage.variable_choice == in_order ? 1 : std::min(rest.size(), longest_weighed_stage) / 2);
            const Domain x(store, network_.views[chosen.name.index]);
            const bool has_failed = learner.last_facts[chosen.variable].variable() != 0;
            decision = enforceable(choose_value(chosen.name, x, chosen.value_choice, random_.next(), has_failed), x);
        }
        if (decision) {
            const View view = network_.views[decision->variable.index];
            const Value value = clamped(decision->value) - view.offset;
            constexpr std::array kinds{Atom::Kind::equal, Atom::Kind::not_equal, Atom::Kind::at_most,
                                       Atom::Kind::at_least};
            return Atom::of(store, view.variable, kinds.at(static_cast<std::size_t>(decision->relation)), value);
        }
    }
    return std::nullopt;
}

std::optional<Atom> Decider::by_activity(Learner& learner) {
    const Store& store = learner.store();
    const Index x = learner.most_active();
    if (x == 0) {
        return std::nullopt;
    }
    const Variable& v = store[x];
    Value target = x == objective_ ? -brief_.sign() * value_limit : learner.last_values[x];
    target = target >= v.max ? v.max : store.next(x, target);
    const Atom& fact = learner.last_facts[x];
    if (v.is_small()) {
        const Word own = bit(target - v.base);
        const bool splits = fact.variable() == x && fact.is_open(store) && !is_single(v.bits & ~own);
        return Literal{x, !splits ? own : (fact.mask() & own) != 0 ? fact.mask() : ~fact.mask()};
    }
    if (fact.variable() == x && fact.kind() != Atom::Kind::not_equal && fact.is_open(store)) {
        const bool agrees = fact.kind() == Atom::Kind::at_least ? target >= fact.value : target <= fact.value;
        return agrees ? fact : !fact;
    }
    // A very wide domain whose values have begun to fail is halved, so that they are not tried one by one.
    constexpr Value very_wide = 1 << 16;
    if (const Value middle = v.min + (v.max - v.min) / 2; fact.variable() == x && v.max - v.min > very_wide) {
        return target <= middle ? Atom(x, Atom::Kind::at_most, middle) : Atom(x, Atom::Kind::at_least, middle + 1);
    }
    return towards(store, x, target);
}

}  // namespace backtrack::cp::detail
