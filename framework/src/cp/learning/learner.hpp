#pragma once

// A store under decisions, which learns a clause from each failure and jumps back. What to decide is its owner's
// affair.

#include <cstdint>
#include <span>
#include <vector>

#include "analysis.hpp"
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
    Learner(const Network& network, std::vector<double> activities, const ReasonChecker& checker);
    Learner(const Learner&) = delete;
    Learner& operator=(const Learner&) = delete;

    /// Propagates until `ticks()` reach `until`, or up to the first failure.
    End propagate(std::uint64_t until);

    /// The store must be settled, and the atom open, and not of the kind `equal`.
    void decide(const Atom& atom);

    void go_back_to(std::uint32_t target);

    /// Goes to the root, where the clause holds from now on.
    void require(std::span<const Atom> clause, std::uint16_t glue);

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

    const Network& network_;
    Store store_;
    Journal journal_;
    ClauseDatabase clauses_;
    Reasons reasons_;
    Analysis analysis_;
    std::vector<Moment> level_starts_;
    std::vector<std::uint32_t> bumped_in_;  ///< by variable: the last conflict that added to its activity
    Moment next_;                           ///< the first entry that the clauses have not seen
    bool is_refuted_ = false;
    std::uint64_t ticks_ = 0;
    std::uint64_t conflicts_ = 0;
    std::uint64_t ticks_at_forgetting_ = 0;
    std::size_t most_learnt_;
};

}  // namespace backtrack::cp::detail
