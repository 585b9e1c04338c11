#pragma once

// Stands in for CUDA's header, so that a C++ compiler builds the kernels and the processor runs them. It has only what
// the counter uses. Blocks run one after another, and all work is done by the time that a call returns.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <span>
#include <string_view>
#include <utility>

#define __global__
#define __device__
#define __launch_bounds__(...)

// A block's threads are fibers of one real thread. In a function this implies `static`, and it can follow `extern`.
#define __shared__ thread_local

struct dim3 {
    unsigned x = 1;
};

struct alignas(16) uint4 {
    unsigned x, y, z, w;
};

inline thread_local dim3 threadIdx, blockIdx, blockDim;

namespace cuda_emulation {

/// There are two cards, with much shared memory and with little.
inline constexpr int cards = 2;
inline constexpr std::size_t shared_bytes_of[cards] = {227 << 10, 48 << 10};
inline constexpr std::size_t most_shared_bytes = shared_bytes_of[0];
inline thread_local int current_card = 0;

inline constexpr unsigned most_threads = 512;

/// What new memory is filled with, so that no kernel can rely on zeros.
inline constexpr int garbage = 0xA5;

/// Aborts if the threads of a block wait for each other in different places.
void run_grid(unsigned blocks, unsigned threads, std::size_t shared_bytes, const std::function<void()>& kernel);

void wait_for_block();

/// Whether the environment variable CUDA_EMULATION_FAULT asks for this fault by now. It is "no-driver", "no-card" or
/// "full", or else "crash" or "miscount" with the number of kernels that run well first, as in "crash 20".
bool has_fault(std::string_view kind);

/// Waits for the warp, all of whose lanes must take part, and returns the value of each.
std::span<const std::uint64_t, 32> exchange_in_warp(unsigned mask, std::uint64_t value);

}  // namespace cuda_emulation

// In kernels.

using std::abs;
using std::max;
using std::min;

inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline int __clz(int bits) { return bits == 0 ? 32 : __builtin_clz(static_cast<unsigned>(bits)); }

/// Only for dynamic shared memory.
std::size_t __cvta_generic_to_shared(const void* pointer);
void* __cvta_shared_to_generic(std::size_t address);

inline void __syncthreads() { cuda_emulation::wait_for_block(); }

template <class Value>
Value atomicAdd(Value* sum, Value amount) {
    return std::exchange(*sum, *sum + amount);
}

inline unsigned __ballot_sync(unsigned mask, bool vote) {
    unsigned votes = 0;
    for (const std::uint64_t each : cuda_emulation::exchange_in_warp(mask, vote ? 1U << threadIdx.x % 32 : 0)) {
        votes |= static_cast<unsigned>(each);
    }
    return votes;
}

template <class Value>
Value __shfl_sync(unsigned mask, Value value, unsigned lane) {
    return static_cast<Value>(cuda_emulation::exchange_in_warp(mask, value)[lane % 32]);
}

template <class Value>
Value __shfl_xor_sync(unsigned mask, Value value, unsigned flipped) {
    // Only the weights of boards have 64 bits.
    const bool is_wrong = sizeof(Value) == 8 && cuda_emulation::has_fault("miscount");
    return __shfl_sync(mask, value, threadIdx.x ^ flipped) + (is_wrong ? 2 : 0);
}

template <class Value>
Value __shfl_up_sync(unsigned mask, Value value, unsigned distance) {
    return __shfl_sync(mask, value, threadIdx.x % 32 < distance ? threadIdx.x : threadIdx.x - distance);
}

// On the host.

enum cudaError_t {
    cudaSuccess,
    cudaErrorInvalidValue,
    cudaErrorMemoryAllocation,
    cudaErrorInsufficientDriver,
    cudaErrorNoDevice,
    cudaErrorLaunchFailure
};
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost };
enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize };
inline constexpr unsigned cudaStreamNonBlocking = 1;
inline constexpr unsigned cudaDeviceScheduleBlockingSync = 4;

struct CUstream_st {};
using cudaStream_t = CUstream_st*;

struct cudaDeviceProp {
    char name[16] = "emulation";
    int multiProcessorCount = 2;
    int maxThreadsPerBlock = cuda_emulation::most_threads;
    std::size_t sharedMemPerBlockOptin = 0;
};

inline const char* cudaGetErrorString(cudaError_t error) {
    return error == cudaErrorMemoryAllocation ? "out of memory"
           : error == cudaErrorNoDevice       ? "no CUDA-capable device is detected"
           : error == cudaErrorLaunchFailure  ? "unspecified launch failure"
                                              : "invalid argument";
}

inline cudaError_t cudaGetDeviceCount(int* count) {
    *count = cuda_emulation::cards;
    return cuda_emulation::has_fault("no-driver") ? cudaErrorInsufficientDriver
           : cuda_emulation::has_fault("no-card") ? cudaErrorNoDevice
                                                  : cudaSuccess;
}

inline cudaError_t cudaSetDeviceFlags(unsigned /*flags*/) { return cudaSuccess; }

inline cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
    *total = std::size_t{1} << 30;
    *free = cuda_emulation::has_fault("full") ? std::size_t{10} << 20 : *total;
    return cudaSuccess;
}

inline cudaError_t cudaSetDevice(int card) {
    if (card < 0 || card >= cuda_emulation::cards) {
        return cudaErrorInvalidValue;
    }
    cuda_emulation::current_card = card;
    return cudaSuccess;
}

inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int card) {
    if (card < 0 || card >= cuda_emulation::cards) {
        return cudaErrorInvalidValue;
    }
    *properties = {.sharedMemPerBlockOptin = cuda_emulation::shared_bytes_of[card]};
    return cudaSuccess;
}

/// Only the start of a large array gets garbage, so that pages which are never used take no memory.
inline cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
    *memory = std::malloc(bytes);
    if (*memory == nullptr) {
        return cudaErrorMemoryAllocation;
    }
    std::memset(*memory, cuda_emulation::garbage, std::min(bytes, std::size_t{16} << 20));
    return cudaSuccess;
}

inline cudaError_t cudaFree(void* memory) {
    std::free(memory);
    return cudaSuccess;
}

inline cudaError_t cudaMallocHost(void** memory, std::size_t bytes) { return cudaMalloc(memory, bytes); }
inline cudaError_t cudaFreeHost(void* memory) { return cudaFree(memory); }

inline cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
    *stream = nullptr;
    return cudaSuccess;
}

inline cudaError_t cudaStreamDestroy(cudaStream_t /*stream*/) { return cudaSuccess; }
inline cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/) {
    return cuda_emulation::has_fault("crash") ? cudaErrorLaunchFailure : cudaSuccess;
}

inline cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind /*kind*/,
                                   cudaStream_t /*stream*/) {
    std::memcpy(to, from, bytes);
    return cudaSuccess;
}

inline cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t bytes, cudaStream_t /*stream*/) {
    std::memset(to, byte, bytes);
    return cudaSuccess;
}

template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* /*kernel*/, cudaFuncAttribute /*attribute*/, int bytes) {
    const std::size_t most = cuda_emulation::shared_bytes_of[cuda_emulation::current_card];
    return std::cmp_less_equal(bytes, most) ? cudaSuccess : cudaErrorInvalidValue;
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel* /*kernel*/, int /*threads*/,
                                                          std::size_t /*shared_bytes*/) {
    *blocks = 1;
    return cudaSuccess;
}

template <class Argument>
cudaError_t cudaLaunchKernel(void (*kernel)(Argument), unsigned blocks, unsigned threads, void** arguments,
                             std::size_t shared_bytes, cudaStream_t /*stream*/) {
    if (blocks == 0 || threads == 0 || threads % 32 != 0 || threads > cuda_emulation::most_threads ||
        shared_bytes > cuda_emulation::shared_bytes_of[cuda_emulation::current_card]) {
        return cudaErrorInvalidValue;
    }
    cuda_emulation::run_grid(blocks, threads, shared_bytes, [&] { kernel(*static_cast<Argument*>(arguments[0])); });
    return cudaSuccess;
}
