#include "backtrack/analysis/compare.hpp"

#include <algorithm>
#include <stdexcept>

#include "analysis/estimate/estimator.hpp"
#include "analysis/render/wording.hpp"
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

Result run_row(const Erased& subject, double seconds, bool record_depths) {
    Settings settings = subject.settings;
    settings.seconds = std::min(settings.seconds, seconds);
    settings.record_depths = record_depths;
    return subject.run(settings);
}

/// Whether `other`, which may be partial, cannot be true along with the complete `known`.
bool contradicts(const Erased& subject, const Result& known, const Result& other) {
    if (other.status == Status::complete) {
        return other.count != known.count || other.cost != known.cost;
    }
    return known.count < other.count ||
           (other.cost && known.cost && signed_cost(subject, *other.cost) < signed_cost(subject, *known.cost));
}

/// Flags the rows against the answer that most rows give. If no answer has a lead, it flags all that are in dispute.
void flag_disagreements(const std::vector<Contender>& rows, const std::vector<Result>& results,
                        Comparison& comparison) {
    std::vector<std::ptrdiff_t> support(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        support[row] = std::ranges::count_if(results, [&](const Result& other) {
            return results[row].status == Status::complete && other.status == Status::complete &&
                   !contradicts(detail::erased(rows[row].subject), results[row], other);
        });
    }
    const std::ptrdiff_t most = std::ranges::max(support);
    for (std::size_t leader = 0; leader < rows.size(); ++leader) {
        for (std::size_t row = 0; row < rows.size() && most != 0 && support[leader] == most; ++row) {
            comparison.rows[row].disagrees |=
                contradicts(detail::erased(rows[row].subject), results[leader], results[row]);
        }
    }
}

void set_times(Measurement& row, std::vector<double> seconds) {
    std::ranges::sort(seconds);
    row.repeats = static_cast<int>(seconds.size());
    row.seconds = (seconds[(seconds.size() - 1) / 2] + seconds[seconds.size() / 2]) / 2;
    row.least_seconds = seconds.front();
    row.greatest_seconds = seconds.back();
}

}  // namespace
}  // namespace detail

bool Comparison::has_disagreement() const { return std::ranges::any_of(rows, &Measurement::disagrees); }

Comparison compare(const std::vector<Contender>& rows, const CompareOptions& options) {
    using namespace detail;
    if (options.baseline >= rows.size() || options.repeats < 1) {
        throw std::invalid_argument("a comparison needs its baseline among its rows, and at least one repeat");
    }
    const double budget = options.time_limit.count();
    std::vector<Result> results;
    std::vector<std::vector<double>> seconds(rows.size());
    for (int turn = 0; turn <= options.repeats; ++turn) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const Erased& subject = detail::erased(rows[row].subject);
            if (turn == 0) {
                results.push_back(run_row(subject, budget, false));
                // A short first run mostly times cold caches.
                if (results.back().statistics.seconds > 0.01) {
                    seconds[row].push_back(results.back().statistics.seconds);
                }
            } else if (results[row].status != Status::time_limit && std::ssize(seconds[row]) < options.repeats) {
                // A row that only just fitted must not be cut short by noise.
                const Result again = run_row(subject, 4 * budget, false);
                if (again.status == results[row].status) {
                    seconds[row].push_back(again.statistics.seconds);
                }
            }
        }
    }

    Comparison comparison{options.name, {}, options.baseline};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Erased& subject = detail::erased(rows[row].subject);
        Measurement& measured = comparison.rows.emplace_back();
        measured.strategy = rows[row].strategy;
        measured.variant = rows[row].variant;
        measured.pruners = pruners_in_use(subject);
        measured.ordering = ordering_in_use(subject);
        measured.status = results[row].status;
        measured.answer = answer_of(subject.kind, results[row]);
        measured.statistics = results[row].statistics;
        std::erase_if(measured.statistics.cuts,
                      [&](const PrunerCuts& each) { return std::ranges::count(measured.pruners, each.pruner) == 0; });
        set_times(measured, seconds[row].empty() ? std::vector{measured.statistics.seconds} : seconds[row]);
        if (measured.status == Status::time_limit) {
            measured.estimate = estimate_after(subject, results[row],
                                               {.time_limit = std::min<std::chrono::duration<double>>(
                                                    options.time_limit / 2, std::chrono::seconds(1))},
                                               false);
        } else if (options.record_depths) {
            const Result deep = run_row(subject, cost_of_depths * budget, true);
            if (deep.status == measured.status) {
                measured.statistics.nodes_per_depth = deep.statistics.nodes_per_depth;
            }
        }
    }
    flag_disagreements(rows, results, comparison);
    const double baseline = whole_seconds(comparison.rows[options.baseline]);
    for (Measurement& row : comparison.rows) {
        if (baseline > 0 && row.status != Status::interrupted) {
            row.ratio = whole_seconds(row) / baseline;
        }
    }
    return comparison;
}

}  // namespace backtrack::analysis
