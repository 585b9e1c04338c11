#pragma once

// A search's accelerators with their types erased, so that the code that feeds and tests them is compiled once.

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/accelerator.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/owners.hpp"
#include "backtrack/problem.hpp"

namespace backtrack::detail {

/// Solutions of a problem with `multiplicity` that wait for one accelerator. A `state` points to one of the problem's.
class SolutionBatch {
public:
    virtual ~SolutionBatch() = default;

    virtual std::size_t size() const = 0;
    virtual const void* state(std::size_t index) const = 0;
    virtual void add(const void* state) = 0;
    virtual void clear() = 0;

    virtual std::string accelerator_name() const = 0;
    virtual Count count_on_processor(std::size_t index) const = 0;

    /// The multiplicities of all, or nothing once `gives_up`.
    std::optional<std::vector<Count>> count_on_accelerator(const std::function<bool()>& gives_up);

    /// Throws DeviceError, as a `Discredit`, unless the two agree.
    void require_same(Count by_accelerator, Count by_processor) const;

private:
    virtual std::optional<std::vector<Count>> ask_accelerator(const std::function<bool()>& gives_up) = 0;
};

using SolutionBatches = std::vector<std::unique_ptr<SolutionBatch>>;

/// What `Search::accelerators` was given.
class AcceleratorSource {
public:
    virtual ~AcceleratorSource() = default;

    /// An empty batch for each accelerator. They are opened at the first call, and stay open.
    virtual SolutionBatches open(Device device) = 0;
};

/// A batch for each accelerator that the settings ask for. Throws DeviceError if they ask for one and there is none.
SolutionBatches open_accelerators(const Settings& settings);

template <ProblemWithMultiplicity P, AcceleratorOpener<StateOf<P>> Open>
class TypedAcceleratorSource final : public AcceleratorSource {
public:
    TypedAcceleratorSource(Shared<const P> problem, Open open) : problem_(std::move(problem)), open_(std::move(open)) {}

    SolutionBatches open(Device device) override {
        const std::lock_guard lock(mutex_);
        auto& opened = opened_[device == Device::gpu ? 1 : 0];
        if (!opened) {
            Accelerators<State> accelerators = open_(device);
            opened.emplace(accelerators.size());
            for (std::size_t each = 0; each < accelerators.size(); ++each) {
                (*opened)[each].accelerator = std::move(accelerators[each]);
            }
        }
        SolutionBatches batches;
        for (Opened& each : *opened) {
            batches.push_back(make_unique_as<SolutionBatch, Batch>(*problem_, each));
        }
        return batches;
    }

private:
    using State = StateOf<P>;

    struct Opened {
        std::unique_ptr<Accelerator<State>> accelerator;
        std::mutex in_use;  ///< several searches may share it
    };

    class Batch final : public SolutionBatch {
    public:
        Batch(const P& problem, Opened& opened) : problem_(problem), opened_(opened) {}

        std::size_t size() const override { return states_.size(); }
        const void* state(std::size_t index) const override { return &states_[index]; }
        void add(const void* state) override { states_.push_back(*static_cast<const State*>(state)); }
        void clear() override { states_.clear(); }
        std::string accelerator_name() const override { return opened_.accelerator->name(); }
        Count count_on_processor(std::size_t index) const override { return problem_.multiplicity(states_[index]); }

    private:
        std::optional<std::vector<Count>> ask_accelerator(const std::function<bool()>& gives_up) override {
            const std::lock_guard lock(opened_.in_use);
            return opened_.accelerator->multiplicities(states_, gives_up);
        }

        const P& problem_;
        Opened& opened_;
        std::vector<State> states_;
    };

    Shared<const P> problem_;
    Open open_;
    std::mutex mutex_;                              ///< guards what follows
    std::optional<std::vector<Opened>> opened_[2];  ///< for `automatic`, and for `gpu`
};

}  // namespace backtrack::detail
