#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/parallel/round.hpp"
#include "backtrack/detail/tables/revisit_hook.hpp"
#include "backtrack/detail/walk/walk_worker.hpp"

namespace backtrack::detail {

/// Makes a goal's workers, with the model's table of role `R` if it has one that is on.
template <class M, Role R, bool = M::has(R)>
class WorkerFactory {
public:
    WorkerFactory(const M& /*model*/, const Settings& /*settings*/, Revisits /*revisits*/) {}

    bool has_table() const { return false; }
    void start_round() {}
    void add_statistics(RunResult& /*result*/) const {}

    template <class IsWanted>
    void check_cuts(const M& /*model*/, const Settings& /*settings*/, const CostWindow& /*costs*/,
                    const RunResult& /*result*/, const IsWanted& /*is_wanted*/) {}

    template <class Collector>
    std::unique_ptr<Worker> make(const M& model, const Settings& settings, Collector collector) {
        return make_walk_worker(model, settings, std::move(collector));
    }
};

template <class M, Role R>
class WorkerFactory<M, R, true> {
public:
    WorkerFactory(const M& model, const Settings& settings, Revisits revisits)
        : labels_(model.labels), rule_(model, settings) {
        if (rule_.is_on()) {
            table_.emplace(settings, revisits);
        }
    }

    bool has_table() const { return table_.has_value(); }

    void start_round() {
        if (table_) {
            table_->order.start_round();
            table_->cut_samples.clear();
        }
    }

    [[gnu::cold]] void add_statistics(RunResult& result) const {
        if (table_) {
            result.statistics.table =
                table_->entries.statistics(labels_[rule_.rule()].name, result.counters.cuts[rule_.rule()]);
        }
    }

    /// After a round with this `result`; see `CutSamples::check`.
    template <class IsWanted>
    [[gnu::cold]] void check_cuts(const M& model, const Settings& settings, const CostWindow& costs,
                                  const RunResult& result, const IsWanted& is_wanted) {
        if (table_ && is_exhausted(result.status) && settings.discrepancy_limit == unlimited) {
            table_->cut_samples.check(model, settings, costs, result.statistics, is_wanted);
        }
    }

    template <class Collector>
    std::unique_ptr<Worker> make(const M& model, const Settings& settings, Collector collector) {
        if (table_) {
            return make_walk_worker(model, settings, std::move(collector), RevisitHook<M, R>(model, settings, *table_));
        }
        return make_walk_worker(model, settings, std::move(collector));
    }

private:
    const std::vector<Label>& labels_;
    TableRule<M, R> rule_;
    std::optional<RevisitTable<M, R>> table_;
};

}  // namespace backtrack::detail
