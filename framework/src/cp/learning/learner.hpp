#pragma once

// A store under decisions, which learns a clause from each failure and jumps back. What to decide is its owner's
// affair.

#include <cstdint>
#include <span>
#include <vector>

#include "analysis.hpp"
#include "lasting_sums.hpp"
#include "variable_order.hpp"

namespace backtrack::cp::detail {

/// Clauses in a row, each as an atom whose `value` is its size and whose `tag` is its glue, and then its atoms.
class Nogoods {
public:
    void add(std::span<const Atom> atoms, std::uint16_t glue) {
        atoms_.emplace_back(0, Atom::Kind::within, std::ssize(atoms)).tag = glue;
        atoms_.insert(atoms_.end(), atoms.begin(), atoms.end());
    }

    void for_each(const auto& visit) const {
        for (std::size_t at = 0; at < atoms_.size(); at += 1 + atoms_[at].value) {
            visit(std::span(atoms_).subspan(at + 1, atoms_[at].value), static_cast<std::uint16_t>(atoms_[at].tag));
        }
    }

    void append(const Nogoods& more) { atoms_.insert(atoms_.end(), more.atoms_.begin(), more.atoms_.end()); }
    bool empty() const { return atoms_.empty(); }
    void clear() { atoms_.clear(); }

private:
    std::vector<Atom> atoms_;
};

class Learner {
public:
    enum class End {
        settled,
        paused,   ///< its ticks have run out; propagation goes on at the next call
        learnt,   ///< it has failed, and jumped back
        refuted,  ///< there is no solution
    };

    /// `activities` give the first order of the variables. The network and the checker must outlive it.
    /// Its store has `spare_count` more variables than the network's, for `take_spare`.
    Learner(const Network& network, std::vector<double> activities, const ReasonChecker& checker,
            std::size_t spare_count = 0);
    Learner(const Learner&) = delete;
    Learner& operator=(const Learner&) = delete;

    /// Propagates until `ticks()` reach `until`, or up to the first failure. At the root the journal then drops its
    /// changes, unless it has paused and `keeps_changes`: another call must then follow, or `refute`.
    End propagate(std::uint64_t until, bool keeps_changes = false);

    /// The atom must be open, and not of the kind `equal`. `propagate` must have just settled, or paused.
    void decide(const Atom& atom);

    void go_back_to(std::uint32_t target);

    /// Goes to the root, where the clause holds from now on.
    void require(std::span<const Atom> clause, std::uint16_t glue);

    /// Learns from `facts`, which are true, cannot all hold, and are not of the kind `equal`.
    End refute(std::span<const Atom> facts);

    /// Runs `sum` once, on a store that is settled. `propagate` must follow.
    End enforce(DerivedSum sum);

    /// At the root: `sum` holds from now on, in the place of the one whose number is `replaced`. Gives its number.
    std::uint32_t add_lasting(DerivedSum sum, std::optional<std::uint32_t> replaced = {});

    /// At the root: a variable that nothing has used yet, within `bounds`, which start at 0 or more. It is never
    /// branched on by activity, and no clause about it is shared or saved.
    std::optional<Index> take_spare(Range bounds);

    /// `atom`, which is false, and the decisions that make it so.
    std::vector<Atom> decisions_against(const Atom& atom);

    /// Whether there are so many learnt clauses that it should go to the root and `forget`.
    bool should_forget() const;
    void forget();

    /// All that is worth keeping: the domains at the root, and learnt clauses up to `most_atoms`.
    Nogoods knowledge(std::size_t most_atoms) const;

    const Store& store() const { return store_; }
    Store& store() { return store_; }
    const Journal& journal() const { return journal_; }
    const ClauseDatabase& clauses() const { return clauses_; }
    Reasons& reasons() { return reasons_; }
    std::uint32_t level() const { return store_.depth(); }
    std::uint64_t ticks() const { return ticks_ + clauses_.ticks + reasons_.ticks + journal_.looks() / 2; }
    void add_ticks(std::uint64_t more) { ticks_ += more; }
    std::uint64_t conflicts() const { return conflicts_; }
    std::uint16_t last_glue() const { return analysis_.glue(); }

    Index most_active() { return order.most_active(store_, ticks_); }

    VariableOrder order;
    double memory_of_activity = 0.95;  ///< what is left of a variable's activity after one more conflict
    double share_of_wide = 1;          ///< what a conflict adds to a wide variable's activity, beside a small one's
    std::vector<Value> last_values;    ///< of each variable, when it was last fixed
    std::vector<Atom> last_facts;      ///< of each variable, in the last conflict that it was in
    std::vector<std::uint64_t> failures_by_group;  ///< the last is for learnt clauses, and those with no group

    bool shares = false;  ///< whether short clauses are put in `news`, for other threads
    Nogoods news;

private:
    End learn(Cause failed);
    std::uint32_t group_of(Cause failed) const;
    bool run_derived(std::uint32_t number);
    bool is_of_network(std::span<const Atom> clause) const;

    const Network& network_;
    Store store_;
    Journal journal_;
    ClauseDatabase clauses_;
    Reasons reasons_;
    Analysis analysis_;
    LastingSums lasting_;
    std::vector<std::uint32_t> derived_levels_;  ///< of the derived sums that do not last, which follow those that do
    Index next_spare_;
    std::vector<Moment> level_starts_;
    std::vector<bool> was_paused_;  ///< by level: whether propagation was unfinished when the next level began
    bool is_paused_ = false;
    std::vector<Atom> decisions_;           ///< by level, from 1
    std::vector<std::uint32_t> bumped_in_;  ///< by variable: the last conflict that added to its activity
    Moment next_;                           ///< the first entry that the clauses have not seen
    bool is_refuted_ = false;
    std::uint64_t ticks_ = 0;
    std::uint64_t conflicts_ = 0;
    std::uint64_t ticks_at_forgetting_ = 0;
    std::size_t most_learnt_;
};

}  // namespace backtrack::cp::detail
