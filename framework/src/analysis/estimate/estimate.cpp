#include "backtrack/analysis/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "accelerator_timer.hpp"
#include "analysis/trial.hpp"
#include "backtrack/detail/hooks/probe.hpp"
#include "backtrack/detail/random.hpp"
#include "estimator.hpp"

namespace backtrack::analysis {

namespace detail {
namespace {

using backtrack::detail::ProbeResult;

constexpr std::size_t max_width = 1024;
constexpr std::size_t fixed_width = 32;
constexpr double probes_wanted = 100;

/// The guesses of all probes at one quantity.
class Samples {
public:
    void add(double value) { values_.push_back(value); }
    std::size_t size() const { return values_.size(); }

    /// The interval is taken on a log scale, since a tree's size is skewed: it errs on the high side and stays above 0.
    Figure figure() const {
        const double factor = std::exp(student() * relative_error());
        return {mean(), mean() / factor, mean() * factor};
    }

    /// Whether the mean hangs on a few rare probes, which suggests that still rarer ones were missed.
    bool lopsided() const {
        const double share = std::ranges::max(values_) / mean() / static_cast<double>(size());
        return relative_error() > 0.15 || share > 0.1 + 2 / static_cast<double>(size());
    }

private:
    double mean() const {
        const auto count = static_cast<double>(size());
        return std::accumulate(values_.begin(), values_.end(), 0.0,
                               [&](double sum, double value) { return sum + value / count; });
    }

    double relative_error() const {
        const double average = mean();
        if (size() < 2 || average == 0 || !std::isfinite(average)) {
            return 0;
        }
        double squares = 0;
        for (const double value : values_) {
            squares += (value / average - 1) * (value / average - 1);
        }
        return std::sqrt(squares / static_cast<double>(size() * (size() - 1)));
    }

    /// Student's t at 97.5%, by the first terms of its expansion.
    double student() const {
        const double freedom = std::max(static_cast<double>(size()) - 1, 1.0);
        return 1.96 + 2.37 / freedom + 2.82 / (freedom * freedom);
    }

    std::vector<double> values_;
};

Figure exactly(double value) { return {value, value, value}; }

Figure divided(const Figure& figure, double divisor) {
    return {figure.value / divisor, figure.low / divisor, figure.high / divisor};
}

class Estimator {
public:
    Estimator(const Erased& subject, const EstimateOptions& options, bool counts_solutions)
        : subject_(subject),
          options_(options),
          counts_solutions_(counts_solutions),
          random_(options.seed),
          settings_(subject.goal_settings()),
          accelerators_(settings_) {
        estimate_.name = options.name;
        // The order of moves does not change the size of a tree, and a seed must give the same figures under any.
        settings_.lists_moves = settings_.reorders();
        settings_.ordering.reset();
        settings_.seed.reset();
    }

    Estimate run(const Result& trial) {
        if (!subject_.caveat.empty()) {
            estimate_.warnings.push_back(subject_.caveat);
        }
        const auto trial_nodes = static_cast<double>(trial.statistics.nodes);
        if (ran_out(trial)) {
            estimate_.exact = true;
            estimate_.nodes = exactly(trial_nodes);
            estimate_.seconds = exactly(trial.statistics.seconds);
            if (subject_.kind == Kind::count) {
                estimate_.solutions = exactly(trial.count.as<double>() / subject_.class_size);
            }
            return estimate_;
        }
        if (subject_.uses_frontier()) {
            warn("this is the tree of a depth-first search; probes cannot foresee what a frontier does with it");
        } else if (subject_.table()) {
            warn("this is the tree without its table; probes cannot foresee what that saves, which may be nearly all");
        }
        take_bounds(trial);
        make_probes();
        summarize();
        for (double* figure : {&estimate_.nodes.value, &estimate_.nodes.low, &estimate_.nodes.high}) {
            *figure = std::max(*figure, trial_nodes);
        }
        if (subject_.has_multiplicity && trial_nodes != 0 && seconds_.size() != 0) {
            // Such solutions take nearly all the time, and the trial's are no fair sample of them.
            const double threads =
                settings_.threads + accelerators_.threads_worth([this] { return subject_.cancelled(); });
            estimate_.seconds = divided(seconds_.figure(), threads);
        } else if (trial_nodes != 0) {
            const double pace = trial.statistics.seconds / trial_nodes;
            estimate_.seconds = {estimate_.nodes.value * pace, estimate_.nodes.low * pace, estimate_.nodes.high * pace};
        }
        return estimate_;
    }

private:
    void warn(const char* warning) { estimate_.warnings.emplace_back(warning); }

    void take_bounds(const Result& trial) {
        if (subject_.kind == Kind::shortest) {
            settings_.depth_limit = std::min(settings_.depth_limit, trial.bound.value_or(0).as<std::uint64_t>());
            warn("this is only the round of deepening that the trial run reached; more may follow, each larger");
        } else if (subject_.optimizes()) {
            if (trial.cost) {
                costs_ = {sense_of(subject_), *trial.cost, false};
            }
            warn("the bound is the best cost of the trial run; better solutions will make the tree smaller");
        }
    }

    std::optional<ProbeResult> one_probe(std::size_t width) {
        const backtrack::detail::ProbePlan plan{
            .width = width,
            .most_moves = CheckNavigator::max_moves,
            .random_below = [&](std::uint64_t count, double /*stands_for*/) { return random_.below(count); },
            .gives_up =
                [&] {
                    return subject_.cancelled() || (!options_.probes && clock_.seconds() > options_.time_limit.count());
                },
            .on_solution = std::bind_front(&AcceleratorTimer::add, &accelerators_)};
        const std::unique_ptr<Navigator> root = subject_.navigator(settings_);
        root->set_costs(costs_);
        return backtrack::detail::Probe::run(*root, plan);
    }

    /// As wide as leaves time for enough probes. The probes that find this out are not used: that would bias the mean.
    std::size_t choose_width() {
        const double affordable = (options_.time_limit.count() - clock_.seconds()) / probes_wanted;
        std::size_t width = 1;
        for (; width < max_width; width *= 2) {
            const double start = clock_.seconds();
            if (!one_probe(width) || 2 * (clock_.seconds() - start) > affordable) {
                break;
            }
        }
        return width;
    }

    void make_probes() {
        const std::size_t width = options_.probes ? fixed_width : choose_width();
        while (nodes_.size() < options_.probes.value_or(unlimited)) {
            const std::optional<ProbeResult> found = one_probe(width);
            if (!found) {
                break;
            }
            nodes_.add(found->nodes);
            solutions_.add(settings_.representatives ? found->solutions : found->weighted_solutions);
            seconds_.add(found->seconds);
            saw_all_ = !found->sampled;
            if (saw_all_) {
                break;
            }
        }
        estimate_.probes = nodes_.size();
    }

    void summarize() {
        if (nodes_.size() == 0) {
            return warn(
                "no probe reached the bottom of the tree, which may have none; the figures are only those of the trial "
                "run");
        }
        estimate_.nodes = nodes_.figure();
        if (nodes_.size() < 10 && !saw_all_) {
            warn("there was time for only a few probes");
        }
        if (!std::isfinite(estimate_.nodes.high)) {
            warn("the tree is too large to put a number on");
        } else if (nodes_.lopsided()) {
            warn(
                "the tree is lopsided: a few probes make most of the total, so the truth may be well above the "
                "interval");
        }
        if (subject_.optimizes() || (subject_.kind == Kind::count && !counts_solutions_)) {
            return;
        }
        const Figure solutions = estimate_.solutions.emplace(divided(solutions_.figure(), subject_.class_size));
        if (solutions.value == 0 && !saw_all_) {
            warn("no probe met a solution: there may be none, or too few to sample");
        } else if (solutions.value != 0 && solutions_.lopsided()) {
            warn("few probes met solutions, so their number is rough");
        }
        if (subject_.kind == Kind::first && solutions.value != 0) {
            const Figure all = estimate_.nodes;
            estimate_.nodes = {all.value / (solutions.value + 1), all.low / (solutions.high + 1),
                               all.high / (solutions.low + 1)};
            warn("nodes and time are the mean gap between solutions; they cluster, so the first may be much further");
        }
    }

    const Erased& subject_;
    const EstimateOptions& options_;
    bool counts_solutions_;
    backtrack::detail::Stopwatch clock_;
    backtrack::detail::Random random_;
    Settings settings_;  ///< of the probes
    AcceleratorTimer accelerators_;
    CostWindow costs_;
    Samples nodes_;
    Samples solutions_;
    Samples seconds_;
    bool saw_all_ = false;
    Estimate estimate_;
};

}  // namespace

Estimate estimate_after(const Erased& subject, const Result& trial, const EstimateOptions& options,
                        bool counts_solutions) {
    return Estimator(subject, options, counts_solutions).run(trial);
}

}  // namespace detail

Estimate estimate(const Subject& subject, const EstimateOptions& options) {
    const detail::Erased& inside = detail::erased(subject);
    // That may take a second, which is no part of the trial.
    (void)open_accelerators(inside.settings);
    const detail::Result trial = options.probes ? detail::Result{Status::time_limit}
                                                : inside.run(trial_settings(inside, options.time_limit.count() / 4));
    EstimateOptions rest = options;
    rest.time_limit *= 0.75;
    return estimate_after(inside, trial, rest, true);
}

}  // namespace backtrack::analysis
