#include "analysis.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace backtrack::cp::detail {

namespace {

// Reasons about many holes of wide domains can take seconds. After so many ticks the decisions are blamed instead.
constexpr std::uint64_t least_patience = 300'000;
constexpr std::uint64_t ticks_for_each_entry = 20;

/// The value of the fact that says as much as two of one variable and kind.
Value combined(Atom::Kind kind, Value one, Value other) {
    return kind == Atom::Kind::within     ? one & other
           : kind == Atom::Kind::at_least ? std::max(one, other)
                                          : std::min(one, other);
}

}  // namespace

void Analysis::take_out(Moment moment) {
    marks_[moment].is_in_nogood = false;
    open_ -= journal_[moment].level == level_ ? 1 : 0;
    if (journal_[moment].kind != Atom::Kind::not_equal) {
        latest_of(fact_at(moment)) = 0;
    }
}

void Analysis::add(Atom fact) {
    const Moment moment = journal_.moment_of(store_, fact);
    if (journal_.is_root(moment)) {
        return;
    }
    if (fact.kind() != Atom::Kind::not_equal) {
        if (const Moment latest = latest_of(fact); latest != 0) {
            fact.value = combined(fact.kind(), fact.value, marks_[latest].needed);
            if (moment <= latest) {
                marks_[latest].needed = fact.value;
                return;
            }
            take_out(latest);
        }
        latest_of(fact) = moment;
    } else if (marks_[moment].is_in_nogood) {
        return;
    }
    marks_[moment].needed = fact.value;
    marks_[moment].is_in_nogood = true;
    involved_.push_back(fact);
    if (journal_[moment].level == level_) {
        ++open_;
    } else {
        earlier_.push_back(moment);
    }
}

/// Puts the decisions so far in the place of all the facts up to `last`.
void Analysis::blame_decisions(Moment last, std::span<const Atom> decisions) {
    for (Moment at = journal_.first_change(); at <= last; ++at) {
        if (marks_[at].is_in_nogood) {
            take_out(at);
        }
    }
    facts_.assign(decisions.begin(), decisions.begin() + level_);
}

bool Analysis::analyze(Cause failed, std::uint32_t conflict, std::span<const Atom> decisions) {
    conflict_ = conflict;
    marks_.resize(std::max<std::size_t>(marks_.size(), journal_.now()));
    facts_.clear();
    earlier_.clear();
    involved_.clear();
    reasons_.of_failure(failed, facts_);
    Moment moment = 0;
    for (Atom& fact : facts_) {
        moment = std::max(moment, journal_.moment_of(store_, fact));
    }
    if (journal_.is_root(moment)) {
        return false;
    }
    level_ = journal_[moment].level;
    last_tick_ = reasons_.ticks + least_patience + ticks_for_each_entry * (journal_.now() - journal_.first_change());
    open_ = 0;
    for (Cause cause = failed;;) {
        if (!cause.is_propagator() && !cause.is_decision()) {
            clauses_.note_use(cause.place(), conflict);
        }
        reasons_.ticks += 2 * facts_.size();
        for (const Atom& fact : facts_) {
            add(fact);
        }
        while (!marks_[moment].is_in_nogood) {
            --moment;
        }
        if (open_ == 1) {
            break;
        }
        facts_.clear();
        if (reasons_.ticks > last_tick_) {
            blame_decisions(moment, decisions);
            cause = {};
            continue;
        }
        reasons_.of_change(moment, fact_at(moment), facts_);
        take_out(moment);
        cause = journal_[moment].cause;
    }
    make_clause(moment);
    return true;
}

std::vector<std::uint32_t> Analysis::levels_behind(const Atom& fact) {
    marks_.resize(std::max<std::size_t>(marks_.size(), journal_.now()));
    std::vector<std::uint32_t> levels;
    add(fact);
    for (Moment moment = journal_.now(); !journal_.is_root(--moment);) {
        if (!marks_[moment].is_in_nogood) {
            continue;
        }
        const Journal::Entry& entry = journal_[moment];
        facts_.clear();
        if (!entry.cause.is_decision()) {
            reasons_.of_change(moment, fact_at(moment), facts_);
        } else if (levels.empty() || levels.back() != entry.level) {
            levels.push_back(entry.level);
        }
        take_out(moment);
        std::ranges::for_each(facts_, [&](const Atom& each) { add(each); });
    }
    reasons_.ticks += (journal_.now() - journal_.first_change()) / 4;
    std::ranges::reverse(levels);
    return levels;
}

/// Whether the reason for `claim`, which became true at `moment`, follows from earlier facts of the nogood.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than `deepest`
bool Analysis::follows_from_nogood(Moment moment, const Atom& claim, int depth) {
    constexpr int deepest = 24;
    const Cause cause = journal_[moment].cause;
    if (cause.is_decision() || depth > deepest || reasons_.ticks > last_tick_ ||
        (depth > 0 && !reasons_.is_cheap(cause))) {
        return false;
    }
    const std::size_t start = facts_.size();
    reasons_.of_change(moment, claim, facts_);
    bool follows = true;
    for (std::size_t at = start; follows && at < facts_.size(); ++at) {
        Atom fact = facts_[at];
        const Moment own = journal_.moment_of(store_, fact);
        ++reasons_.ticks;
        if (journal_.is_root(own)) {
            continue;
        }
        if (fact.kind() == Atom::Kind::not_equal) {
            if (marks_[own].is_in_nogood) {
                continue;
            }
        } else if (const Moment latest = latest_of(fact); latest != 0 && latest < moment) {
            const Word values = journal_[fact.variable()].bits;
            const Value needed = marks_[latest].needed;
            if (fact.kind() == Atom::Kind::within ? (static_cast<Word>(needed) & values & ~fact.mask()) == 0
                                                  : combined(fact.kind(), fact.value, needed) == needed) {
                continue;
            }
        }
        if (marks_[own].verdict == Verdict::unknown) {
            const bool is_implied = level_seen_in_[journal_[own].level] == conflict_ &&
                                    follows_from_nogood(own, journal_[own].atom(), depth + 1);
            marks_[own].verdict = is_implied ? Verdict::implied : Verdict::not_implied;
            judged_.push_back(own);
        }
        follows = marks_[own].verdict == Verdict::implied;
    }
    facts_.resize(start);
    return follows;
}

void Analysis::make_clause(Moment last) {
    std::erase_if(earlier_, [&](Moment moment) { return !marks_[moment].is_in_nogood; });
    std::ranges::sort(earlier_, std::greater());
    earlier_.erase(std::ranges::unique(earlier_).begin(), earlier_.end());
    level_seen_in_.resize(std::max<std::size_t>(level_seen_in_.size(), level_ + 1));
    for (const Moment moment : earlier_) {
        level_seen_in_[journal_[moment].level] = conflict_;
    }
    facts_.clear();
    clause_.assign(1, !fact_at(last));
    jump_level_ = 0;
    std::uint32_t levels = 1;
    std::uint32_t last_level = level_;
    for (const Moment moment : earlier_) {
        if (!follows_from_nogood(moment, fact_at(moment), 0)) {
            clause_.push_back(!fact_at(moment));
            jump_level_ = std::max<std::uint32_t>(jump_level_, journal_[moment].level);
            levels += std::exchange(last_level, journal_[moment].level) != journal_[moment].level ? 1 : 0;
        }
    }
    glue_ = static_cast<std::uint16_t>(std::min<std::uint32_t>(levels, UINT16_MAX));
    take_out(last);
    std::ranges::for_each(earlier_, [&](Moment moment) { take_out(moment); });
    std::ranges::for_each(judged_, [&](Moment moment) { marks_[moment].verdict = Verdict::unknown; });
    judged_.clear();
}

}  // namespace backtrack::cp::detail
