#pragma once

// The worker of an accelerator. A slice is one batch: it walks until it has gathered enough solutions, has the
// accelerator count them, and recounts a sample on the processor. Only then does the schedule hear of the work.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/batches/solution_batch.hpp"
#include "backtrack/detail/goals/goal.hpp"
#include "backtrack/detail/random.hpp"

namespace backtrack::detail {

class BatchWorker {
public:
    /// Long enough that a card seldom idles, and short enough that progress and checkpoints keep up.
    static constexpr double batch_seconds = 0.25;
    static constexpr std::size_t largest_batch = std::size_t{1} << 18;

    /// One for each accelerator that the settings ask for. Throws DeviceError.
    static std::vector<std::unique_ptr<BatchWorker>> open_all(Goal& goal, const Settings& settings) {
        std::vector<std::unique_ptr<BatchWorker>> workers;
        for (std::unique_ptr<SolutionBatch>& batch : open_accelerators(settings)) {
            workers.push_back(std::make_unique<BatchWorker>(goal, std::move(batch)));
        }
        return workers;
    }

    BatchWorker(Goal& goal, std::unique_ptr<SolutionBatch> batch)
        : batch_(std::move(batch)), gatherer_(goal.make_gatherer(*batch_, weights_)) {}

    /// Throws DeviceError, and what the problem throws.
    Slice work(const Task& task, const Settings& settings, StopSignal& stop_signal) {
        const auto gather = [&](std::size_t most, double seconds) {
            batch_->clear();
            weights_.clear();
            Task part = task;
            part.budget.solutions = most;  // the gatherer counts each solution as 1
            Slice gathered = gatherer_->work(part, settings, stop_signal, seconds);
            if (gathered.error) {
                std::rethrow_exception(gathered.error);
            }
            return gathered;
        };
        Slice slice = gather(size_, batch_seconds);
        const std::optional<std::vector<Count>> counts =
            count_and_confirm([&] { return stop_signal.check(stop_signal.seconds()); });
        if (!counts) {
            return {.rest = task.interval};
        }
        // A slice must end with the very solution that reaches a limit, and only now is it known which that is.
        Count sum;
        for (std::size_t index = 0; index < counts->size() && task.budget.solutions != unlimited; ++index) {
            sum += weights_[index] * (*counts)[index];
            if (sum >= task.budget.solutions) {
                slice = gather(index + 1, std::numeric_limits<double>::infinity());
                break;
            }
        }
        slice.counters.solutions = 0;
        slice.counters.accelerated = batch_->size();
        for (std::size_t index = 0; index < batch_->size(); ++index) {
            const Count count = (*counts)[index];
            slice.counters.add_solutions(BigCount(weights_[index]) * BigCount(count),
                                         !weights_[index].overflowed() && !count.overflowed());
        }
        return slice;
    }

private:
    /// Every count is confirmed until so many were that are not 0.
    static constexpr std::size_t counts_on_probation = 8;
    /// After that, recounts get this share of the time that the accelerator took.
    static constexpr double share_for_recounts = 0.01;

    std::optional<std::vector<Count>> count_and_confirm(const std::function<bool()>& gives_up) {
        const Stopwatch clock;
        std::optional<std::vector<Count>> counts = batch_->count_on_accelerator(gives_up);
        if (!counts || !confirm(*counts, share_for_recounts * clock.seconds(), gives_up)) {
            return std::nullopt;
        }
        // A batch that was not full says only whether it was too long.
        if (const double seconds = clock.seconds(); counts->size() == size_ || seconds > batch_seconds) {
            const double fitting = static_cast<double>(counts->size()) * batch_seconds / seconds;
            size_ = static_cast<std::size_t>(
                std::clamp(fitting, 1.0, static_cast<double>(std::min(2 * size_, largest_batch))));
        }
        return counts;
    }

    /// False if it gave up.
    bool confirm(const std::vector<Count>& counts, double seconds, const std::function<bool()>& gives_up) {
        const auto recount = [&](std::size_t index) {
            batch_->require_same(counts[index], batch_->count_on_processor(index));
            confirmed_ += counts[index] != 0 ? 1 : 0;
            return !gives_up();
        };
        std::size_t first = 0;
        while (first < counts.size() && confirmed_ < counts_on_probation) {
            if (!recount(first++)) {
                return false;
            }
        }
        // A device that broke during the batch has its last count wrong. A 0 may not have come from the device at all.
        std::size_t end = counts.size();
        while (end > first && counts[end - 1] == 0) {
            --end;
        }
        if (end > first && !recount(end - 1)) {
            return false;
        }
        const Stopwatch clock;
        for (std::size_t tries = first; tries < counts.size() && clock.seconds() <= seconds; ++tries) {
            if (!recount(first + random_.below(counts.size() - first))) {
                return false;
            }
        }
        return true;
    }

    std::unique_ptr<SolutionBatch> batch_;
    std::vector<Count> weights_;  ///< of the batch's solutions, by the symmetries
    std::unique_ptr<Worker> gatherer_;
    std::size_t size_ = 1;
    std::size_t confirmed_ = 0;
    /// No result depends on it, and another seed in each run tests other solutions.
    Random random_{static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count())};
};

}  // namespace backtrack::detail
