#include "backtrack/analysis/compare.hpp"

#include <algorithm>
#include <stdexcept>

#include "analysis/estimate/estimator.hpp"
#include "analysis/render/wording.hpp"
#include "timing.hpp"
#include "variations.hpp"

namespace backtrack::analysis {

namespace detail {
namespace {

/// Counting by depth slows a search about this much.
constexpr double cost_of_depths = 8;

std::string answer_of(Kind kind, const Result& result) {
    const bool complete = result.status == Status::complete;
    if (kind == Kind::count) {
        return (complete ? "" : ">=") + to_string(result.count);
    }
    if (result.cost) {
        return (complete ? "" : kind == Kind::maximize ? ">=" : "<=") + cost_text(*result.cost);
    }
    return result.count != BigCount() ? "found" : complete ? "none" : "unknown";
}

/// Whether the run answered its question, if only to within a gap.
bool is_answered(const Result& result) {
    return result.status == Status::complete || result.status == Status::gap_limit;
}

/// Whether `other` found a better solution than the answered `known` proves that there is.
bool beats_proof(const Erased& subject, const Result& known, const Result& other) {
    const std::optional<CostValue>& proved = known.status == Status::complete ? known.cost : known.bound;
    return other.cost && proved && signed_cost(subject, *other.cost) < signed_cost(subject, *proved);
}

/// Whether `row`, which may be partial, cannot be true along with the answered `reference`.
bool contradicts(const Erased& subject, const Result& reference, const Result& row) {
    return reference.count < row.count || beats_proof(subject, reference, row) ||
           (is_answered(row) && (row.count != reference.count || beats_proof(subject, row, reference)));
}

/// Flags each row that contradicts an answer which at least as many rows agree with. So if no answer has a lead, it
/// flags all that are in dispute. A partial row is held only against the leading answers.
void flag_disagreements(const std::vector<Contender>& rows, const std::vector<RowTimer>& timers,
                        Comparison& comparison) {
    const auto differ = [&](std::size_t reference, std::size_t row) {
        return contradicts(detail::erased(rows[row].subject), timers[reference].result(), timers[row].result());
    };
    std::vector<int> support(rows.size());  // 0 for a partial row
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t other = 0; other < rows.size() && is_answered(timers[row].result()); ++other) {
            support[row] += is_answered(timers[other].result()) && !differ(row, other) ? 1 : 0;
        }
    }
    const int most = std::max(std::ranges::max(support), 1);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const int needed = support[row] != 0 ? support[row] : most;
        for (std::size_t other = 0; other < rows.size(); ++other) {
            comparison.rows[row].disagrees |= support[other] >= needed && differ(other, row);
        }
    }
}

/// Probes see one depth-first search of the tree. They know nothing of a table, a frontier, a method's rounds or the
/// other searches of a run.
bool can_be_estimated(const Erased& subject) {
    return (subject.method() == Method::depth_first || subject.method() == Method::automatic) && !subject.table() &&
           (subject.caveat.empty() || subject.class_size != 1);
}

Measurement measurement_of(const Contender& contender, const RowTimer& timer, const CompareOptions& options) {
    const Erased& subject = detail::erased(contender.subject);
    const Result& result = timer.result();
    Measurement row;
    row.strategy = contender.strategy;
    row.variant = contender.variant;
    row.pruners = pruners_in_use(subject);
    row.ordering = ordering_in_use(subject);
    row.method = subject.methods.empty() ? std::nullopt : std::optional(subject.method());
    row.status = result.status;
    row.answer = answer_of(subject.kind, result);
    row.statistics = result.statistics;
    std::erase_if(row.statistics.cuts,
                  [&](const PrunerCuts& each) { return std::ranges::count(row.pruners, each.pruner) == 0; });
    timer.report(row);
    if (row.status == Status::time_limit && can_be_estimated(subject)) {
        const auto time = std::min<std::chrono::duration<double>>(options.time_limit / 2, std::chrono::seconds(1));
        row.estimate = estimate_after(subject, result, {.time_limit = time}, false);
        if (constexpr double least_news = 1.2;
            whole_seconds(row) < least_news * row.seconds && !row.estimate->warnings.empty()) {
            row.estimate.reset();  // it only echoes the time limit
        }
    } else if ((options.record_depths || subject.settings.depth_limit != unlimited) && !lacked_resources(row.status)) {
        Settings settings = subject.settings;
        settings.seconds = std::min(settings.seconds, cost_of_depths * options.time_limit.count());
        settings.record_depths = true;
        if (const Result deep = subject.run(settings); deep.status == row.status) {
            const std::vector<std::uint64_t>& levels = row.statistics.nodes_per_depth = deep.statistics.nodes_per_depth;
            if (settings.depth_limit != unlimited && ran_out(deep)) {
                row.last_level = settings.depth_limit < levels.size() ? levels[settings.depth_limit] : 0;
            }
        }
    }
    return row;
}

void set_ratios(Comparison& comparison) {
    const Measurement& baseline = comparison.rows[comparison.baseline];
    if (baseline.is_lower_bound() || whole_seconds(baseline) <= 0) {
        return;
    }
    for (Measurement& row : comparison.rows) {
        if (row.status != Status::interrupted && !row.is_lower_bound()) {
            row.ratio = whole_seconds(row) / whole_seconds(baseline);
        }
    }
}

}  // namespace
}  // namespace detail

bool Measurement::is_lower_bound() const { return detail::lacked_resources(status) && !estimate; }

bool Comparison::has_disagreement() const { return std::ranges::any_of(rows, &Measurement::disagrees); }

Comparison compare(const std::vector<Contender>& rows, const CompareOptions& options) {
    using namespace detail;
    if (options.baseline >= rows.size() || options.repeats < 1) {
        throw std::invalid_argument("a comparison needs its baseline among its rows, and at least one repeat");
    }
    // Rows take turns, so that a change in the machine's speed falls on all of them.
    std::vector<RowTimer> timers;
    timers.reserve(rows.size());
    for (const Contender& row : rows) {
        timers.emplace_back(detail::erased(row.subject), options.time_limit.count());
    }
    for (int turn = 0; turn < options.repeats; ++turn) {
        for (RowTimer& timer : timers) {
            timer.add_sample(options.repeats);
        }
    }
    for (int turn = 0; turn < RowTimer::most_extra_runs; ++turn) {
        for (RowTimer& timer : timers) {
            timer.steady();
        }
    }

    Comparison comparison{options.name, {}, options.baseline};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        comparison.rows.push_back(measurement_of(rows[row], timers[row], options));
    }
    const auto limit_of = [](const Contender& row) { return detail::erased(row.subject).settings.depth_limit; };
    if (limit_of(rows[0]) != unlimited && std::ranges::count(rows, limit_of(rows[0]), limit_of) == std::ssize(rows)) {
        comparison.depth_limit = limit_of(rows[0]);
    }
    flag_disagreements(rows, timers, comparison);
    set_ratios(comparison);
    return comparison;
}

}  // namespace backtrack::analysis
