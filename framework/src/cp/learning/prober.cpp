#include "prober.hpp"

#include <algorithm>

namespace backtrack::cp::detail {

namespace {

struct Narrowed {
    Index variable;
    Range bounds;
    Word bits;
};

}  // namespace

void Prober::probe(Learner& learner, const Atom& half, std::uint64_t until) {
    const Store& store = learner.store();
    const Journal& journal = learner.journal();
    const auto holds_with = [&](const Atom& atom) {
        learner.go_back_to(0);
        learner.decide(atom);
        return learner.propagate(until) == Learner::End::settled;
    };
    if (!holds_with(half)) {
        return;
    }
    std::vector<Narrowed> first;
    for (Moment at = journal.first_change(); at != journal.now(); ++at) {
        const Variable& v = store[journal[at].variable];
        if (journal.is_root(journal[at].previous)) {
            first.push_back({journal[at].variable, {v.min, v.max}, v.bits});
        }
    }
    if (!holds_with(!half)) {
        return;
    }
    std::vector<Atom> common;
    for (const auto& [x, bounds, bits] : first) {
        const Variable& v = store[x];
        if (v.is_small() && (bits | v.bits) != journal[x].bits) {
            common.emplace_back(Literal{x, bits | v.bits});
        }
        if (!v.is_small() && std::min(bounds.min, v.min) != journal[x].min) {
            common.emplace_back(x, Atom::Kind::at_least, std::min(bounds.min, v.min));
        }
        if (!v.is_small() && std::max(bounds.max, v.max) != journal[x].max) {
            common.emplace_back(x, Atom::Kind::at_most, std::max(bounds.max, v.max));
        }
    }
    std::ranges::for_each(common, [&](const Atom& atom) { learner.require({&atom, 1}, 1); });
}

void Prober::run(Learner& learner, std::uint64_t until) {
    const std::vector<Value> last_values = learner.last_values;
    const std::uint64_t first_tick = learner.ticks();
    learner.add_ticks(last_values.size() / 4);
    while (!is_done()) {
        learner.go_back_to(0);
        if (learner.propagate(until) != Learner::End::settled) {
            break;
        }
        const Index x = next_++;
        const Variable& v = learner.store()[x];
        if (v.is_small() && !v.is_fixed()) {
            probe(learner, Atom::of(learner.store(), x, Atom::Kind::at_most, v.min + (v.max - v.min) / 2), until);
        }
    }
    learner.go_back_to(0);
    learner.last_values = last_values;
    ticks += learner.ticks() - first_tick;
}

}  // namespace backtrack::cp::detail
