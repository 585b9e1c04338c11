#include "accelerator_timer.hpp"

#include <algorithm>

#include "backtrack/detail/batches/batch_worker.hpp"

namespace backtrack::analysis::detail {

using backtrack::detail::BatchWorker;

AcceleratorTimer::AcceleratorTimer(const backtrack::detail::Settings& settings)
    : batches_(open_accelerators(settings)), states_(open_accelerators(settings)) {}

void AcceleratorTimer::add(const void* state, Count multiplicity, double seconds, double stands_for) {
    if (!states_.empty() && samples_.size() < BatchWorker::largest_batch) {
        states_.front()->add(state);
        samples_.push_back({multiplicity, seconds});
        stand_for_.push_back(stands_for + (stand_for_.empty() ? 0 : stand_for_.back()));
    }
}

double AcceleratorTimer::threads_worth(const std::function<bool()>& gives_up) {
    double threads = 0;
    for (const auto& batch : batches_) {
        threads += samples_.empty() ? 0 : threads_worth(*batch, gives_up);
    }
    return threads;
}

// Samples are drawn in proportion to what they stand for, into batches that double until one is as long as a count's.
double AcceleratorTimer::threads_worth(backtrack::detail::SolutionBatch& batch, const std::function<bool()>& gives_up) {
    std::vector<std::size_t> drawn;
    double on_processor = 0;
    for (std::size_t size = 1;; size *= 2) {
        while (drawn.size() < size) {
            const double place = stand_for_.back() * static_cast<double>(random_.next()) * 0x1p-64;
            drawn.push_back(static_cast<std::size_t>(std::ranges::lower_bound(stand_for_, place) - stand_for_.begin()));
            batch.add(states_.front()->state(drawn.back()));
            on_processor += samples_[drawn.back()].seconds;
        }
        const backtrack::detail::Stopwatch clock;
        const std::optional<std::vector<Count>> counts = batch.count_on_accelerator(gives_up);
        const double seconds = clock.seconds();
        if (!counts) {
            return 0;
        }
        for (std::size_t index = 0; index < size; ++index) {
            batch.require_same((*counts)[index], samples_[drawn[index]].multiplicity);
        }
        if (seconds > 0.75 * BatchWorker::batch_seconds || size == BatchWorker::largest_batch) {
            return on_processor / seconds;
        }
    }
}

}  // namespace backtrack::analysis::detail
