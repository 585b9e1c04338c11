// Runs a block's threads as fibers. A warp goes on alone until it reaches a barrier, and the warps' order is reversed
// after each, so a missing barrier tends to give a wrong count.

// The checked `longjmp` refuses to change stacks. `swapcontext` would do, but makes a system call each time.
#undef _FORTIFY_SOURCE

#include <setjmp.h>
#include <ucontext.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <memory>
#include <string_view>

#include "cuda_runtime.h"

alignas(128) thread_local std::uint32_t dynamic_shared[cuda_emulation::most_shared_bytes / sizeof(std::uint32_t)];

std::size_t __cvta_generic_to_shared(const void* pointer) {
    return static_cast<const char*>(pointer) - reinterpret_cast<const char*>(dynamic_shared);
}

void* __cvta_shared_to_generic(std::size_t address) { return reinterpret_cast<char*>(dynamic_shared) + address; }

namespace cuda_emulation {

namespace {

constexpr unsigned warp_size = 32;

enum class Stop { at_start, for_warp, for_block, at_end };

struct Fiber {
    jmp_buf place;
    Stop stop;
    unsigned exchanges;
    std::array<char, std::size_t{64} << 10> stack;
};

struct Block {
    std::array<Fiber, most_threads> fibers;
    jmp_buf scheduler;
    const std::function<void()>* kernel;

    /// Two sets in turn, since a lane may offer its next value before another has read the last.
    std::array<std::array<std::uint64_t, most_threads>, 2> offered;
};

thread_local std::unique_ptr<Block> block;
std::atomic<long> kernels_started = 0;

void require(bool holds, const char* fault) {
    if (!holds) {
        std::fprintf(stderr, "CUDA emulation: %s\n", fault);
        std::abort();
    }
}

[[gnu::noinline]] void pause(Stop stop) {
    Fiber& fiber = block->fibers[threadIdx.x];
    fiber.stop = stop;
    if (_setjmp(fiber.place) == 0) {
        _longjmp(block->scheduler, 1);
    }
}

void run_fiber() {
    (*block->kernel)();
    pause(Stop::at_end);
}

[[gnu::noinline]] void enter(Fiber& fiber) {
    if (fiber.stop != Stop::at_start) {
        _longjmp(fiber.place, 1);
    }
    thread_local ucontext_t context;
    require(getcontext(&context) == 0, "no context for a fiber");
    context.uc_stack.ss_sp = fiber.stack.data();
    context.uc_stack.ss_size = fiber.stack.size();
    makecontext(&context, run_fiber, 0);
    setcontext(&context);
    require(false, "a fiber did not start");
}

[[gnu::noinline]] Stop resume(unsigned thread) {
    threadIdx.x = thread;
    if (_setjmp(block->scheduler) == 0) {
        enter(block->fibers[threadIdx.x]);
    }
    return block->fibers[threadIdx.x].stop;
}

Stop run_warp(unsigned warp) {
    Stop stop = Stop::for_warp;
    while (stop == Stop::for_warp) {
        stop = resume(warp * warp_size);
        for (unsigned lane = 1; lane < warp_size; ++lane) {
            require(resume(warp * warp_size + lane) == stop, "the lanes of a warp wait in different places");
        }
    }
    return stop;
}

void run_block(unsigned warps) {
    for (Fiber& fiber : block->fibers) {
        fiber.stop = Stop::at_start;
        fiber.exchanges = 0;
    }
    Stop stop = Stop::for_block;
    for (bool backwards = false; stop == Stop::for_block; backwards = !backwards) {
        stop = run_warp(backwards ? warps - 1 : 0);
        for (unsigned turn = 1; turn < warps; ++turn) {
            require(run_warp(backwards ? warps - 1 - turn : turn) == stop, "a warp ended while another waits for it");
        }
    }
}

}  // namespace

void run_grid(unsigned blocks, unsigned threads, std::size_t shared_bytes, const std::function<void()>& kernel) {
    if (!block) {
        block = std::make_unique_for_overwrite<Block>();
    }
    ++kernels_started;
    block->kernel = &kernel;
    blockDim.x = threads;
    const std::span shared(reinterpret_cast<unsigned char*>(dynamic_shared), most_shared_bytes);
    // The first block to run takes all the work, so let that be the one with the last share of each array.
    for (blockIdx.x = blocks; blockIdx.x-- != 0;) {
        std::ranges::fill(shared, garbage);
        run_block(threads / warp_size);
        require(std::ranges::all_of(shared.subspan(shared_bytes), [](int byte) { return byte == garbage; }),
                "a block wrote past its shared memory");
    }
}

bool has_fault(std::string_view kind) {
    static const char* const fault = std::getenv("CUDA_EMULATION_FAULT");  // NOLINT(concurrency-mt-unsafe)
    return fault != nullptr && std::string_view(fault).starts_with(kind) &&
           kernels_started >= std::strtol(fault + kind.size(), nullptr, 10);
}

void wait_for_block() { pause(Stop::for_block); }

std::span<const std::uint64_t, 32> exchange_in_warp(unsigned mask, std::uint64_t value) {
    require(mask == 0xFFFFFFFF, "only whole warps can vote or shuffle");
    auto& offered = block->offered[block->fibers[threadIdx.x].exchanges++ % 2];
    offered[threadIdx.x] = value;
    pause(Stop::for_warp);
    return std::span(offered).subspan(std::size_t{threadIdx.x} / warp_size * warp_size).first<warp_size>();
}

}  // namespace cuda_emulation
