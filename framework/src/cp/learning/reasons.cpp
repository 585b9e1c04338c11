#include "reasons.hpp"

#include <algorithm>

namespace backtrack::cp::detail {

namespace {

void add_negation(const Atom& atom, std::vector<Atom>& facts) {
    if (atom.kind() == Atom::Kind::not_equal) {
        facts.emplace_back(atom.variable(), Atom::Kind::at_least, atom.value);
        facts.emplace_back(atom.variable(), Atom::Kind::at_most, atom.value);
    } else {
        facts.push_back(!atom);
    }
}

/// Takes out of the facts from `start` on those about `x` for which `is_dropped` is true.
void drop_facts(std::vector<Atom>& facts, std::size_t start, Index x, const auto& is_dropped) {
    facts.erase(std::remove_if(facts.begin() + static_cast<std::ptrdiff_t>(start), facts.end(),
                               [&](const Atom& fact) { return fact.variable() == x && is_dropped(fact); }),
                facts.end());
}

}  // namespace

/// Asks the propagator. If that has no reason of its own and this `must_succeed`, cites the default one.
bool Reasons::refute(std::uint32_t slot, Past& past, bool must_succeed, Refutation shown,
                     const std::vector<Atom>& facts) {
    const std::size_t start = facts.size();
    const DerivedSum* const sum = is_derived(slot) ? &derived[slot - network_.propagators.size()] : nullptr;
    const Propagator& propagator = sum != nullptr ? *sum : *network_.propagators[slot];
    ticks += 2 * (sum != nullptr ? sum->ticks() : network_.ticks_of_run(slot));
    shown.is_default = !propagator.explain(past);
    if (shown.is_default && !must_succeed) {
        return false;
    }
    if (shown.is_default) {
        for (std::uint32_t at = 0; sum == nullptr && at != network_.scope_size(slot); ++at) {
            past.cite_domain({network_.scopes[network_.scope_starts[slot] + at]});
        }
        past.cite_domain({shown.supposed});
        propagator.cite_unwatched(past);
        if (const std::set<Index>* used = journal_.uses_of(slot)) {
            std::ranges::for_each(*used, [&](Index x) { past.cite_domain({x}); });
        }
    }
    ticks += (facts.size() - start) / 2;
    if (checker_ && sum == nullptr) {
        shown.facts = std::span(facts).subspan(start);
        checker_(network_, store_, journal_, shown);
    }
    return true;
}

void Reasons::of_failure(Cause cause, std::vector<Atom>& facts) {
    if (cause.is_propagator()) {
        Past past(store_, journal_, journal_.now(), facts);
        refute(cause.place(), past, true, {cause.place(), {}, journal_.now(), 0, false}, facts);
    } else if (cause.is_decision()) {
        facts.insert(facts.end(), given.begin(), given.end());
    } else {
        std::ranges::for_each(clauses_.atoms(cause.place()), [&](const Atom& atom) { add_negation(atom, facts); });
    }
}

/// Shows that a small variable can have none of `values`. Gives all the values that the facts rule out.
// NOLINTNEXTLINE(misc-no-recursion): each call has fewer values
Word Reasons::refute_values(Moment moment, Word values, std::vector<Atom>& facts) {
    const Journal::Entry& entry = journal_[moment];
    const Index x = entry.variable;
    const std::size_t start = facts.size();
    Past past(store_, journal_, moment, facts);
    past.suppose(x, {store_[x].base + lowest(values), store_[x].base + highest(values)}, values);
    if (refute(entry.cause.place(), past, is_single(values), {entry.cause.place(), {}, moment, x, false}, facts)) {
        Word ruled_out = all_bits;
        drop_facts(facts, start, x, [&](const Atom& fact) {
            ruled_out &= fact.mask();
            return true;
        });
        return ruled_out;
    }
    // Those below what is left may have one reason, and those above another.
    const Word below = values & (bit(lowest(entry.bits)) - 1);
    const Word above = values & ~bits_between(0, highest(entry.bits));
    const Word some = below != 0 && below != values   ? below
                      : above != 0 && above != values ? above
                      : below != 0                    ? bit(highest(values))
                                                      : bit(lowest(values));
    const Word ruled_out = refute_values(moment, some, facts);
    return (values & ~ruled_out) == 0 ? ruled_out : ruled_out | refute_values(moment, values & ~ruled_out, facts);
}

void Reasons::refute_wide(Moment moment, const Atom& claim, std::vector<Atom>& facts) {
    const Journal::Entry& entry = journal_[moment];
    const Journal::Entry& was = journal_[entry.previous];
    const Index x = entry.variable;
    const Value step = claim.kind() == Atom::Kind::at_least ? -1 : claim.kind() == Atom::Kind::at_most ? 1 : 0;
    Value nearest = claim.value + step;  // of the values that were there, and that the claim rules out
    for (; step != 0 && journal_.had_hole(store_, x, nearest, moment); nearest += step) {
        facts.emplace_back(x, Atom::Kind::not_equal, nearest);
    }
    const std::size_t start = facts.size();
    Past past(store_, journal_, moment, facts);
    past.suppose(x, {step < 0 ? was.min : nearest, step > 0 ? was.max : nearest}, 0);
    refute(entry.cause.place(), past, true, {entry.cause.place(), {}, moment, x, false}, facts);
    drop_facts(facts, start, x, [&](const Atom& fact) {
        return step == 0 || fact.kind() == (step < 0 ? Atom::Kind::at_most : Atom::Kind::at_least) ||
               (fact.kind() == Atom::Kind::not_equal && (fact.value - nearest) * step < 0);
    });
}

void Reasons::of_clause(Moment moment, const Atom& claim, std::vector<Atom>& facts) const {
    const Journal::Entry& entry = journal_[moment];
    const std::span<const Atom> atoms = clauses_.atoms(entry.cause.place());
    const Index x = entry.variable;
    // Of the two atoms that it watches, the other is false.
    const std::size_t own = atoms[0].variable() == x && !atoms[0].is_false(store_) ? 0 : 1;
    for (std::size_t at = 0; at < atoms.size(); ++at) {
        if (at != own) {
            add_negation(atoms[at], facts);
        }
    }
    const Atom& made_true = atoms[own];
    if (claim.kind() == Atom::Kind::within) {
        if ((made_true.mask() & ~claim.mask() & journal_[x].bits) != 0) {
            facts.emplace_back(Literal{x, claim.mask() | ~made_true.mask()});
        }
    } else if (claim.kind() != Atom::Kind::not_equal && made_true.kind() != Atom::Kind::equal) {
        // The bound may have passed over holes, or have moved since the value at it was lost.
        const Value step = claim.kind() == Atom::Kind::at_least ? 1 : -1;
        Value value = made_true.value;
        if (made_true.kind() == Atom::Kind::not_equal) {
            facts.emplace_back(x, claim.kind(), value);
            value += step;
        }
        for (; (claim.value - value) * step > 0; value += step) {
            facts.emplace_back(x, Atom::Kind::not_equal, value);
        }
    }
}

void Reasons::of_change(Moment moment, const Atom& claim, std::vector<Atom>& facts) {
    const Journal::Entry& entry = journal_[moment];
    ticks += 3;
    if (!entry.cause.is_propagator()) {
        of_clause(moment, claim, facts);
    } else if (claim.kind() == Atom::Kind::within) {
        const Word ruled_out = refute_values(moment, journal_[entry.previous].bits & ~claim.mask(), facts);
        facts.emplace_back(Literal{entry.variable, claim.mask() | ruled_out});
    } else {
        refute_wide(moment, claim, facts);
    }
}

}  // namespace backtrack::cp::detail
