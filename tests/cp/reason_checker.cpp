#include "reason_checker.hpp"

#include <algorithm>

#include <array>
#include <string>
#include <typeinfo>
#include "backtrack/detail/random.hpp"
#include "cp/learning/learner.hpp"
#include "cp/search/plan.hpp"
#include "support/catch.hpp"

namespace cp_test {

namespace {

namespace inner = backtrack::cp::detail;
using backtrack::cp::Value;
using backtrack::detail::Random;
using inner::Atom;
using inner::Index;
using inner::Journal;
using inner::Network;
using inner::Store;
using Propagators = std::vector<const inner::Propagator*>;

/// The domains that the journal takes for granted.
Store root_of(const Network& network, const Store& store, const Journal& journal) {
    Store root(network.root, std::pmr::new_delete_resource());
    root.descend();
    for (Index x = 0; x < root.size(); ++x) {
        REQUIRE((root[x].is_small() ? root.keep_bits(x, journal[x].bits)
                                    : root.keep_range(x, journal[x].min, journal[x].max)));
        for (Value value = root[x].min; !root[x].is_small() && root[x].can_have_holes() && value < root[x].max;
             value = root.next(x, value + 1)) {
            if (journal.had_hole(store, x, value, journal.first_change())) {
                root.remove(x, value);
            }
        }
    }
    return root;
}

/// It gives up once it has run out of `nodes`, which happens only in very wide domains.
// NOLINTNEXTLINE(misc-no-recursion): each call has smaller domains
bool has_solution(Store& store, const Propagators& propagators, const std::vector<Index>& scope,
                  std::span<const Atom> facts, int& nodes) {
    if (--nodes < 0) {
        return false;
    }
    for (std::uint32_t changes = store.changes() - 1; std::exchange(changes, store.changes()) != store.changes();) {
        if (!std::ranges::all_of(facts, [&](const Atom& fact) { return fact.make_true(store); }) ||
            std::ranges::any_of(propagators,
                                [&](const auto* each) { return each->run(store) == inner::Result::failed; })) {
            return false;
        }
    }
    const auto open = std::ranges::min_element(scope, {}, [&](Index x) { return store[x].size() - 2; });
    if (open == scope.end() || store[*open].is_fixed()) {
        return true;
    }
    const Value middle = store[*open].min + (store[*open].max - store[*open].min) / 2;
    const std::uint32_t depth = store.depth();
    for (const bool is_lower : {true, false}) {
        store.descend();
        if ((is_lower ? store.set_max(*open, middle) : store.set_min(*open, middle + 1)) &&
            has_solution(store, propagators, scope, facts, nodes)) {
            return true;
        }
        store.undo_to(depth);
    }
    return false;
}

bool is_refuted(const Network& network, Store root, std::optional<std::uint32_t> slot, std::span<const Atom> facts) {
    const auto scope_of = [&](std::uint32_t each) {
        return std::span(network.scopes).subspan(network.scope_starts[each], network.scope_size(each));
    };
    std::vector<Index> scope;
    Propagators propagators;
    // One constraint may have several propagators, which rely on each other.
    for (std::uint32_t each = 0; slot && each < network.propagators.size(); ++each) {
        if (network.propagators[each] && network.groups[each] == network.groups[*slot] &&
            std::ranges::equal(scope_of(each), scope_of(*slot))) {
            propagators.push_back(network.propagators[each].get());
            scope.assign(scope_of(each).begin(), scope_of(each).end());
        }
    }
    std::ranges::transform(facts, std::back_inserter(scope), &Atom::variable);
    int nodes = 5000;
    return !has_solution(root, propagators, scope, facts, nodes);
}

std::string text_of(const Network& network, const inner::Refutation& shown) {
    const inner::Propagator& propagator = *network.propagators[shown.slot];
    std::string text = typeid(propagator).name();
    for (const Atom& fact : shown.facts) {
        const std::array relations{" has the mask ", " >= ", " <= ", " != ", " == "};
        text += "\nx" + std::to_string(fact.variable()) + relations.at(static_cast<std::size_t>(fact.kind())) +
                std::to_string(fact.value);
    }
    return text;
}

bool was_true(Atom fact, const Store& store, const Journal& journal, inner::Moment moment) {
    return fact.is_true(store) && journal.moment_of(store, fact) < moment;
}

/// Nothing if all variables are fixed.
std::optional<Atom> random_decision(const Store& store, Random& random) {
    std::vector<Index> open;
    for (Index x = 0; x < store.size(); ++x) {
        if (!store[x].is_fixed()) {
            open.push_back(x);
        }
    }
    if (open.empty()) {
        return std::nullopt;
    }
    const Index x = open[random.below(open.size())];
    const inner::Variable& v = store[x];
    const Value value = store.previous(x, v.min + static_cast<Value>(random.below(v.max - v.min)));
    const std::uint64_t kind = random.below(v.can_have_holes() ? 3 : 2);
    return kind == 2   ? Atom::of(store, x, Atom::Kind::not_equal, value)
           : kind == 1 ? Atom::of(store, x, Atom::Kind::at_most, value)
                       : !Atom::of(store, x, Atom::Kind::at_most, value);
}

void check_change(const Network& network, const Store& store, const Journal& journal,
                  const inner::ClauseDatabase& clauses, inner::Reasons& reasons, inner::Moment moment) {
    const inner::Cause cause = journal[moment].cause;
    const Atom claim = journal[moment].atom();
    std::vector<Atom> facts;
    reasons.of_change(moment, claim, facts);
    REQUIRE(std::ranges::all_of(facts, [&](const Atom& fact) { return was_true(fact, store, journal, moment); }));
    facts.push_back(!claim);
    if (cause.is_propagator()) {
        REQUIRE(is_refuted(network, root_of(network, store, journal), cause.place(), facts));
        return;
    }
    for (const Atom& part : clauses.atoms(cause.place())) {
        facts.push_back(part);
        REQUIRE(is_refuted(network, root_of(network, store, journal), std::nullopt, facts));
        facts.pop_back();
    }
}

}  // namespace

inner::ReasonChecker reason_checker(std::uint64_t& checked) {
    return
        [&checked](const Network& network, const Store& store, const Journal& journal, const inner::Refutation& shown) {
            REQUIRE(std::ranges::all_of(shown.facts, [&](const Atom& fact) {
                return fact.variable() == shown.supposed || was_true(fact, store, journal, shown.moment);
            }));
            if (!is_refuted(network, root_of(network, store, journal), shown.slot, shown.facts)) {
                FAIL(text_of(network, shown));
            }
            ++checked;
        };
}

void check_reasons_of_changes(const backtrack::cp::Tree& tree, std::uint64_t seed) {
    const auto branching = inner::TreeAccess::plan(tree).branching->for_learning();
    const Network& network = branching->network();
    const inner::ReasonChecker none;
    Random random(seed);
    for (int descent = 0; descent < 4; ++descent) {
        inner::Learner learner(network, std::vector<double>(network.root.size()), none);
        learner.failures_by_group.resize(1);
        while (learner.propagate(UINT64_MAX) == inner::Learner::End::settled) {
            const Journal& journal = learner.journal();
            for (inner::Moment moment = journal.now(); moment-- > journal.first_change();) {
                if (journal[moment].cause.is_decision()) {
                    break;
                }
                check_change(network, learner.store(), journal, learner.clauses(), learner.reasons(), moment);
            }
            const std::optional<Atom> decision = random_decision(learner.store(), random);
            if (!decision) {
                break;
            }
            learner.decide(*decision);
        }
    }
}

std::vector<Value> forbid_solution(inner::Learner& learner, const Network& network,
                                   const backtrack::cp::Variables& variables) {
    std::vector<Atom> another;
    std::vector<Value> values;
    for (const backtrack::cp::IntVar each : variables) {
        const inner::View view = network.views[each.index];
        const Value own = learner.store()[view.variable].min;
        values.push_back(own + view.offset);
        another.push_back(Atom::of(learner.store(), view.variable, Atom::Kind::at_most, own - 1));
        another.push_back(Atom::of(learner.store(), view.variable, Atom::Kind::at_least, own + 1));
    }
    learner.require(another, 0);
    return values;
}

std::vector<std::vector<Value>> solutions_by_learning(const backtrack::cp::Tree& tree,
                                                      const backtrack::cp::Variables& variables, std::uint64_t seed) {
    const auto branching = inner::TreeAccess::plan(tree).branching->for_learning();
    const Network& network = branching->network();
    std::uint64_t checked = 0;
    const inner::ReasonChecker checker = reason_checker(checked);
    inner::Learner learner(network, std::vector<double>(network.root.size()), checker);
    learner.failures_by_group.resize(1);
    Random random(seed);
    std::vector<std::vector<Value>> found;
    for (auto end = inner::Learner::End::learnt; end != inner::Learner::End::refuted;
         end = learner.propagate(UINT64_MAX)) {
        if (end == inner::Learner::End::learnt) {
            continue;
        }
        if (const std::optional<Atom> decision = random_decision(learner.store(), random)) {
            learner.decide(*decision);
            continue;
        }
        found.push_back(forbid_solution(learner, network, variables));
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace cp_test
