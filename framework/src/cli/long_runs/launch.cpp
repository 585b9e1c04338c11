#include "launch.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string>

#include "backtrack/cli/errors.hpp"
#include "cli/args/names.hpp"
#include "cli/args/options.hpp"

namespace backtrack::cli::detail {

namespace {

/// The value of an environment variable, or 0 if that is no number. Nothing if it is not set.
std::optional<unsigned> number_in(const char* variable) {
    const char* const text = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets any
    if (text == nullptr) {
        return std::nullopt;
    }
    unsigned number = 0;
    std::from_chars(text, text + std::strlen(text), number);
    return number;
}

enum class Ranks { one, unknown, several };

/// The innermost launcher is believed: mpirun inside a step of Slurm inherits the step's variables.
Ranks ranks_by_launcher() {
    const auto of_size = [](unsigned size) { return size > 1 ? Ranks::several : Ranks::one; };
    // Open MPI, and then MPICH, Intel MPI and Slurm's PMI-2.
    for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
        if (const std::optional<unsigned> size = number_in(variable)) {
            return of_size(*size);
        }
    }
    // MPICH's -pmi-port tells only MPI itself how many there are.
    if (number_in("PMI_PORT")) {
        return number_in("PMI_ID") > 0U || number_in("MPI_LOCALNRANKS") > 1U ? Ranks::several : Ranks::unknown;
    }
    if (const std::optional<unsigned> rank = number_in("PMIX_RANK")) {
        const std::optional<unsigned> tasks = number_in("SLURM_STEP_NUM_TASKS");
        return tasks ? of_size(*tasks) : *rank > 0 ? Ranks::several : Ranks::unknown;
    }
    return Ranks::one;
}

}  // namespace

std::unique_ptr<backtrack::detail::Network> network_of_launcher(const Program& program,
                                                                const std::vector<std::string>& arguments) {
    const auto given = [&](std::string_view option) {
        return contains(arguments, option) && contains(names_of(common_options_of(program)), option);
    };
    const bool demanded = given("--mpi");
    if (demanded && given("--no-mpi")) {
        throw UsageError("--mpi and --no-mpi contradict each other");
    }
    const Ranks ranks = given("--no-mpi") ? Ranks::one : ranks_by_launcher();
    if (ranks == Ranks::one && !demanded) {
        return nullptr;
    }
    const std::string refusal = "it was started as one of several MPI ranks, but ";
    const std::string way_out = demanded ? "" : "; for separate runs, give --no-mpi";
    // Open MPI's own modules need its symbols to be global.
    void* const library = ::dlopen(BACKTRACK_MPI_LIBRARY, RTLD_NOW | RTLD_GLOBAL);
    void* const connect = library != nullptr ? ::dlsym(library, "backtrack_mpi_network") : nullptr;
    if (connect == nullptr) {
        if (ranks == Ranks::unknown && !demanded) {
            return nullptr;
        }
        // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread has started
        throw UsageError(refusal + "its MPI part is missing: " + ::dlerror() + way_out);
    }
    std::unique_ptr<backtrack::detail::Network> network(reinterpret_cast<decltype(&backtrack_mpi_network)>(connect)());
    if (network->size() == 1 && ranks == Ranks::several) {
        throw UsageError(refusal + "by another MPI than it was built with" + way_out);
    }
    return network->size() == 1 ? nullptr : std::move(network);
}

}  // namespace backtrack::cli::detail
