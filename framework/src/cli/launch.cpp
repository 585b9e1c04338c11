#include "launch.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <string>

#include "backtrack/cli/errors.hpp"

namespace backtrack::cli::detail {

namespace {

/// 0 if the variable is not set to a number.
unsigned number_in(const char* variable) {
    unsigned number = 0;
    if (const char* const text = std::getenv(variable)) {  // NOLINT(concurrency-mt-unsafe): nothing sets any
        std::from_chars(text, text + std::strlen(text), number);
    }
    return number;
}

/// As Open MPI, MPICH and Slurm with PMIx say it.
unsigned ranks() {
    const bool has_pmix = std::getenv("PMIX_RANK") != nullptr;  // NOLINT(concurrency-mt-unsafe)
    return std::max(
        {number_in("OMPI_COMM_WORLD_SIZE"), number_in("PMI_SIZE"), has_pmix ? number_in("SLURM_STEP_NUM_TASKS") : 0});
}

}  // namespace

std::unique_ptr<backtrack::detail::Network> network_of_launcher() {
    if (ranks() < 2) {
        return nullptr;
    }
    // Open MPI's own modules need its symbols to be global.
    void* const library = ::dlopen(BACKTRACK_MPI_LIBRARY, RTLD_NOW | RTLD_GLOBAL);
    void* const connect = library != nullptr ? ::dlsym(library, "backtrack_mpi_network") : nullptr;
    if (connect == nullptr) {
        throw UsageError(std::string("it was started as one of several MPI ranks, but its MPI part is missing: ") +
                         ::dlerror());  // NOLINT(concurrency-mt-unsafe): no thread has started
    }
    std::unique_ptr<backtrack::detail::Network> network(reinterpret_cast<decltype(&backtrack_mpi_network)>(connect)());
    if (network->size() == 1) {
        throw UsageError("it was started as one of several MPI ranks, but by another MPI than it was built with");
    }
    return network;
}

unsigned ranks_here() { return std::max({number_in("OMPI_COMM_WORLD_LOCAL_SIZE"), number_in("MPI_LOCALNRANKS"), 1U}); }

}  // namespace backtrack::cli::detail
