#pragma once

#include "backtrack/analysis/detail/erased.hpp"

namespace backtrack::analysis::detail {

using backtrack::detail::unlimited;

/// The subject's settings for a run of at most `seconds`, with no node or solution limit.
inline Settings trial_settings(const Erased& subject, double seconds) {
    Settings settings = subject.settings;
    settings.seconds = seconds;
    settings.node_limit = settings.solution_limit = unlimited;
    settings.record_depths = false;
    return settings;
}

/// Whether the run saw all that the depth limit allows.
inline bool ran_out(const Result& result) {
    return result.status == Status::complete || result.status == Status::depth_limit;
}

inline backtrack::detail::Sense sense_of(const Erased& subject) {
    return subject.kind == Kind::maximize ? backtrack::detail::Sense::maximize : backtrack::detail::Sense::minimize;
}

/// A result's cost in the form where less is better, or the other way round.
inline CostValue signed_cost(const Erased& subject, const CostValue& cost) { return oriented(sense_of(subject), cost); }

}  // namespace backtrack::analysis::detail
