#pragma once

// From a failure to a clause that would have prevented it. Facts of the last level are replaced by their reasons, the
// latest first, until one is left: the first unique implication point (Marques-Silva and Sakallah, 1999).

#include <cstdint>
#include <span>
#include <vector>

#include "reasons.hpp"

namespace backtrack::cp::detail {

class Analysis {
public:
    /// All must outlive it.
    Analysis(const Store& store, const Journal& journal, ClauseDatabase& clauses, Reasons& reasons)
        : store_(store), journal_(journal), clauses_(clauses), reasons_(reasons), latest_(2 * store.size()) {}

    /// `conflict` is the number of this failure, and `decisions` are by level, from 1. False if it follows from the
    /// root alone.
    bool analyze(Cause failed, std::uint32_t conflict, std::span<const Atom> decisions);

    /// The first atom is open after going back to `jump_level`, and the second is of that level.
    std::span<const Atom> clause() const { return clause_; }
    std::uint32_t jump_level() const { return jump_level_; }
    std::uint16_t glue() const { return glue_; }

    /// The levels whose decisions imply `fact`, which is true and not of the kind `equal`. They rise.
    std::vector<std::uint32_t> levels_behind(const Atom& fact);

    /// The facts that took part, perhaps several of one variable.
    std::span<const Atom> involved() const { return involved_; }

private:
    enum class Verdict : std::uint8_t { unknown, implied, not_implied };

    /// Of one entry of the journal.
    struct Mark {
        Value needed = 0;  ///< the value or the mask of the fact, which may be weaker than the entry
        bool is_in_nogood = false;
        Verdict verdict = Verdict::unknown;  ///< whether the nogood's earlier facts imply the whole entry
    };

    Moment& latest_of(const Atom& fact) {
        return latest_[2 * fact.variable() + (fact.kind() == Atom::Kind::at_most ? 1 : 0)];
    }
    Atom fact_at(Moment moment) const {
        return {journal_[moment].variable, journal_[moment].kind, marks_[moment].needed};
    }

    void add(Atom fact);
    void take_out(Moment moment);
    bool follows_from_nogood(Moment moment, const Atom& claim, int depth);
    void blame_decisions(Moment last, std::span<const Atom> decisions);
    void make_clause(Moment last);

    const Store& store_;
    const Journal& journal_;
    ClauseDatabase& clauses_;
    Reasons& reasons_;

    std::vector<Mark> marks_;
    std::vector<Moment> latest_;   ///< for each variable, and each side of a wide one: its fact in the nogood, or 0
    std::vector<Moment> earlier_;  ///< the facts of lower levels, some of which have been taken out since
    std::vector<Moment> judged_;
    std::vector<std::uint32_t> level_seen_in_;  ///< the last conflict whose nogood had a fact of each level
    std::vector<Atom> facts_;
    std::vector<Atom> clause_;
    std::vector<Atom> involved_;
    std::uint64_t last_tick_ = 0;  ///< of `reasons_`, after which this analysis asks for no more
    std::uint32_t conflict_ = 0;
    std::uint32_t level_ = 0;  ///< of the failure
    std::uint32_t open_ = 0;   ///< facts of that level
    std::uint32_t jump_level_ = 0;
    std::uint16_t glue_ = 0;
};

}  // namespace backtrack::cp::detail
