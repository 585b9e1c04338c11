#include "card.hpp"

#include <cuda_runtime.h>

#include <algorithm>
#include <array>

#include "handles.cuh"
#include "wave_runner.cuh"

namespace backtrack::queens::gpu {

namespace {

constexpr std::size_t default_memory = std::size_t{4} << 30;

/// With less than this a card would be slower than the processor.
constexpr std::size_t least_free_memory = std::size_t{256} << 20;

/// Of what is free, a quarter is left to the driver and to others.
std::size_t memory_to_take() {
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "tell its free memory");
    if (free < least_free_memory) {
        throw DeviceError("is full: it has " + std::to_string(free >> 20) + " MiB free, and " +
                          std::to_string(least_free_memory >> 20) + " are needed");
    }
    return std::min(default_memory, free / 4 * 3);
}

}  // namespace

int count_cards() {
    int cards = 0;
    const cudaError_t error = cudaGetDeviceCount(&cards);
    if (error == cudaErrorInsufficientDriver) {
        throw DeviceError("no GPU can be used: NVIDIA's driver is missing, or older than the CUDA of this build");
    }
    if (error != cudaSuccess || cards == 0) {
        throw DeviceError(std::string("no GPU can be used: ") +
                          cudaGetErrorString(error == cudaSuccess ? cudaErrorNoDevice : error));
    }
    return cards;
}

struct Card::Runners {
    explicit Runners(const Layout& shared) : layout(shared), by_stream{WaveRunner(shared), WaveRunner(shared)} {}

    Layout layout;
    std::array<WaveRunner, streams> by_stream;
};

template <class Action>
auto Card::use(const Action& action) {
    try {
        check(cudaSetDevice(index_), "start");
        return action();
    } catch (const DeviceError& error) {
        throw DeviceError(name_ + " " + error.what());
    }
}

Card::Card(int index, std::optional<std::size_t> memory) : index_(index), name_("card " + std::to_string(index)) {
    use([&] {
        cudaDeviceProp properties{};
        check(cudaGetDeviceProperties(&properties, index), "describe itself");
        name_ += " (" + std::string(properties.name) + ")";
        // By default a thread spins while it waits, on a core that could be counting.
        check(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync), "start");
        runners_ = std::make_unique<Runners>(Layout(properties, (memory ? *memory : memory_to_take()) / streams));
    });
}

Card::~Card() = default;

std::size_t Card::most_jobs() const { return runners_->layout.jobs; }

void Card::start(std::size_t stream, std::span<const Job> jobs) {
    use([&] { runners_->by_stream[stream].start(jobs); });
}

Card::Finished Card::wait(std::size_t stream) {
    return use([&] { return runners_->by_stream[stream].wait(); });
}

}  // namespace backtrack::queens::gpu
