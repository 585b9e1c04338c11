#pragma once

// Why a change in the journal was made, or why a propagator failed. Reasons are worked out only when they are asked
// for.

#include <functional>
#include <span>
#include <vector>

#include "clause_database.hpp"
#include "cp/store/network.hpp"
#include "cp/store/past.hpp"
#include "derived_sum.hpp"

namespace backtrack::cp::detail {

/// That the propagator in `slot` allows no solution in which all of `facts` hold. They were true before `moment`, but
/// for those about a `supposed` variable.
struct Refutation {
    std::uint32_t slot;
    std::span<const Atom> facts;
    Moment moment;
    Index supposed;  ///< 0 for a failure
    bool is_default;
};

/// For tests: it is shown each reason that a propagator of the network gives.
using ReasonChecker = std::function<void(const Network&, const Store&, const Journal&, const Refutation&)>;

/// Its members add to `facts` atoms that were true, none of the kind `equal`.
class Reasons {
public:
    /// All must outlive it.
    Reasons(const Network& network, const Store& store, const Journal& journal, const ClauseDatabase& clauses,
            const ReasonChecker& checker)
        : network_(network), store_(store), journal_(journal), clauses_(clauses), checker_(checker) {}

    /// Facts from before `moment` that imply `claim`, which became true then and not by a decision.
    void of_change(Moment moment, const Atom& claim, std::vector<Atom>& facts);

    /// Facts that cannot all hold, since the propagator or the clause has just failed. With no cause, `given`.
    void of_failure(Cause cause, std::vector<Atom>& facts);

    /// Whether `of_change` is quick for it.
    bool is_cheap(Cause cause) const {
        constexpr std::uint32_t most_variables = 12;
        return !cause.is_propagator() ||
               (!is_derived(cause.place()) && network_.scope_size(cause.place()) <= most_variables);
    }

    bool is_derived(std::uint32_t slot) const { return slot >= network_.propagators.size(); }

    std::vector<DerivedSum> derived;  ///< their slots follow those of the network
    std::vector<Atom> given;
    std::uint64_t ticks = 0;

private:
    void of_clause(Moment moment, const Atom& claim, std::vector<Atom>& facts) const;
    Word refute_values(Moment moment, Word values, std::vector<Atom>& facts);
    void refute_wide(Moment moment, const Atom& claim, std::vector<Atom>& facts);
    bool refute(std::uint32_t slot, Past& past, bool must_succeed, Refutation shown, const std::vector<Atom>& facts);

    const Network& network_;
    const Store& store_;
    const Journal& journal_;
    const ClauseDatabase& clauses_;
    const ReasonChecker& checker_;
};

}  // namespace backtrack::cp::detail
