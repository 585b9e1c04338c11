#pragma once

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <cstring>

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/tables/memory.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION std::byte* ZeroedMemory::allocate(std::size_t bytes) {
#ifdef __linux__
    if (bytes >= least_mapped) {
        // A huge page must be aligned, so more is asked for, and the ends are given back.
        void* const mapped =
            ::mmap(nullptr, mapped_size(bytes) + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (mapped == MAP_FAILED) {
            return nullptr;
        }
        const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page;
        std::byte* const block = static_cast<std::byte*>(mapped) + skipped;
        ::munmap(mapped, skipped);
        ::munmap(block + mapped_size(bytes), huge_page - skipped);
        ::madvise(block, bytes, MADV_HUGEPAGE);
        return block;
    }
#endif
    void* const block = ::operator new(bytes, std::align_val_t{alignment}, std::nothrow);
    return static_cast<std::byte*>(block != nullptr ? std::memset(block, 0, bytes) : block);
}

BACKTRACK_DEFINITION void ZeroedMemory::free(std::byte* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    if (bytes >= least_mapped) {
        ::munmap(block, mapped_size(bytes));
        return;
    }
#endif
    ::operator delete(block, std::align_val_t{alignment});
}

}  // namespace backtrack::detail
