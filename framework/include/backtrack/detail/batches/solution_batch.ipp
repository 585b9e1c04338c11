#pragma once

#include "backtrack/detail/batches/solution_batch.hpp"
#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/discredit.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION std::optional<std::vector<Count>> SolutionBatch::count_on_accelerator(
    const std::function<bool()>& gives_up) {
    std::optional<std::vector<Count>> counts = size() != 0 ? ask_accelerator(gives_up) : std::vector<Count>();
    if (counts && counts->size() != size()) {
        throw DeviceError(accelerator_name() + " gave " + std::to_string(counts->size()) + " counts for a batch of " +
                          std::to_string(size()));
    }
    return counts;
}

BACKTRACK_DEFINITION void SolutionBatch::require_same(Count by_accelerator, Count by_processor) const {
    if (by_accelerator != by_processor) {
        throw Discrediting<DeviceError>(accelerator_name() + " cannot be trusted: it counted " +
                                        to_string(by_accelerator) + " where the processor counts " +
                                        to_string(by_processor));
    }
}

BACKTRACK_DEFINITION SolutionBatches open_accelerators(const Settings& settings) {
    SolutionBatches batches;
    if (settings.accelerators && settings.device != Device::cpu) {
        batches = settings.accelerators->open(settings.device);
    }
    if (batches.empty() && settings.device == Device::gpu) {
        throw DeviceError("a GPU was asked for, but this search has no accelerator");
    }
    return batches;
}

}  // namespace backtrack::detail
