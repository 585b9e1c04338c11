// The simplex method of COIN-OR's Clp.

#include <ClpEventHandler.hpp>
#include <ClpFactorization.hpp>
#include <ClpSimplex.hpp>
#include <algorithm>
#include <utility>

#include "simplex.hpp"

namespace backtrack::cp::detail {

namespace {

// Clp's headers give these by number.
constexpr int keep_work_areas = 1;
constexpr int reuse_factorization = 2;
constexpr int skip_initialization = 4;
constexpr int stopped_at_cutoff = 1;
constexpr int has_no_superbasic = 8;
constexpr unsigned always_make_ray = 32 | 2097152;
constexpr unsigned skip_matrix_checks = 128;
constexpr unsigned in_branch_and_bound = 1024;
constexpr unsigned refactorize_seldom = 2048;
constexpr unsigned skip_optimality_checks = 4096;

std::pair<std::vector<double>, std::vector<double>> ends_of(std::span<const Simplex::Interval> intervals) {
    std::pair<std::vector<double>, std::vector<double>> ends;
    for (const auto [min, max] : intervals) {
        ends.first.push_back(min);
        ends.second.push_back(max);
    }
    return ends;
}

/// Clp takes it that no variable is "superbasic" if none is between its bounds, and aborts when it meets one that is at
/// a bound. This corrects it before each series of steps.
class SuperbasicWatch final : public ClpEventHandler {
public:
    int event(Event which) override {
        constexpr int go_on = -1;
        for (int at = 0; which == endOfFactorization && at < model_->numberRows() + model_->numberColumns(); ++at) {
            if (const auto status = model_->getStatus(at);
                status == ClpSimplex::superBasic || status == ClpSimplex::isFree) {
                model_->setMoreSpecialOptions(model_->moreSpecialOptions() & ~has_no_superbasic);
            }
        }
        return go_on;
    }

    ClpEventHandler* clone() const override { return new SuperbasicWatch(*this); }
};

class Clp final : public Simplex {
public:
    Clp() {
        const SuperbasicWatch watch;
        model_.passInEventHandler(&watch);
        model_.setLogLevel(0);
        model_.scaling(0);  // the caller does that once, where Clp would do it at each change
        model_.setSpecialOptions(always_make_ray | skip_matrix_checks | in_branch_and_bound | refactorize_seldom |
                                 skip_optimality_checks);
    }

    void add_columns(std::span<const Interval> bounds, std::span<const double> costs) override {
        const auto [least, greatest] = ends_of(bounds);
        const std::vector<int> starts(bounds.size() + 1);
        prepare_change();
        model_.addColumns(static_cast<int>(bounds.size()), least.data(), greatest.data(), costs.data(), starts.data(),
                          nullptr, nullptr);
    }

    void add_rows(const Rows& rows) override {
        const auto [least, greatest] = ends_of(rows.bounds);
        prepare_change();
        model_.addRows(static_cast<int>(least.size()), least.data(), greatest.data(), rows.starts.data(),
                       rows.columns.data(), rows.entries.data());
    }

    void remove_rows(std::span<const int> rows) override {
        prepare_change();
        model_.deleteRows(static_cast<int>(rows.size()), rows.data());
    }

    void set_bounds(int column, Interval bounds) override { model_.setColumnBounds(column, bounds.min, bounds.max); }

    End solve(int most_steps, double cutoff) override {
        model_.setDualObjectiveLimit(cutoff);
        model_.setMaximumIterations(most_steps);
        model_.dual(0, keep_work_areas | (is_prepared_ ? reuse_factorization | skip_initialization : 0));
        is_prepared_ = true;
        return model_.isProvenOptimal() ? End::optimal
               : model_.isProvenPrimalInfeasible() && model_.secondaryStatus() == stopped_at_cutoff &&
                       !model_.rayExists()
                   ? End::cut_off
               : model_.isProvenPrimalInfeasible() ? End::infeasible
                                                   : End::unfinished;
    }

    int steps() const override { return model_.numberIterations(); }
    std::size_t size_of_factors() const override {
        return static_cast<std::size_t>(std::max(model_.factorization()->numberElements(), 0));
    }
    std::span<const double> values() const override {
        return {model_.getColSolution(), static_cast<std::size_t>(model_.numberColumns())};
    }
    bool is_binding(int row) const override { return model_.getRowStatus(row) != ClpSimplex::basic; }
    std::span<const double> duals() const override { return {model_.getRowPrice(), row_count()}; }

    std::vector<double> proof_of_infeasibility() const override {
        const double* const ray = model_.internalRay();
        return ray != nullptr ? std::vector(ray, ray + row_count()) : std::vector<double>();
    }

    std::vector<int> basis() override {
        std::vector<int> basic(model_.rowArray(0) != nullptr ? row_count() : 0);
        if (!basic.empty()) {
            model_.getBasics(basic.data());
        }
        return basic;
    }

    std::vector<double> isolating_multiples(int place) override {
        std::vector<double> multiples(row_count());
        model_.getBInvRow(place, multiples.data());
        return multiples;
    }

private:
    std::size_t row_count() const { return static_cast<std::size_t>(model_.numberRows()); }

    /// The work areas are sized for the matrix as it was.
    void prepare_change() {
        if (std::exchange(is_prepared_, false)) {
            model_.setWhatsChanged(0);
        }
    }

    ClpSimplex model_;
    bool is_prepared_ = false;
};

}  // namespace

const bool has_simplex = true;

std::unique_ptr<Simplex> make_simplex() { return std::make_unique<Clp>(); }

}  // namespace backtrack::cp::detail
