#pragma once

// Devices, such as graphics cards, that work out the `multiplicity` of many solutions at once.

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "backtrack/count.hpp"

namespace backtrack {

/// Where a count runs.
enum class Device {
    automatic,  ///< on the processor, and on those accelerators that are known to pay
    cpu,        ///< on the processor alone
    gpu,        ///< on the processor and on every accelerator, of which there must be one
};

/// An accelerator is missing, has failed, or gave a count that the processor does not confirm.
class DeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Does what a problem's `multiplicity` does, for a batch of its solutions. A count gives each accelerator a thread of
/// its own and batches of about a quarter of a second, and recounts a sample of each batch by `multiplicity`.
template <std::copyable State>
class Accelerator {
public:
    virtual ~Accelerator() = default;

    /// For messages.
    virtual std::string name() const = 0;

    /// One count for each state. It should ask `gives_up` several times a second, and return nothing once that is true.
    /// It throws DeviceError if the device fails. It is never called from two threads at once.
    virtual std::optional<std::vector<Count>> multiplicities(std::span<const State> solutions,
                                                             const std::function<bool()>& gives_up) = 0;
};

template <std::copyable State>
using Accelerators = std::vector<std::unique_ptr<Accelerator<State>>>;

/// `Accelerators<State>(Device)`, which is asked about `automatic` or `gpu`. It may throw DeviceError.
template <class F, class State>
concept AcceleratorOpener = std::copy_constructible<F> && requires(const F& open, Device device) {
    { open(device) } -> std::same_as<Accelerators<State>>;
};

}  // namespace backtrack
