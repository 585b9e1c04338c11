#pragma once

// One search on many machines. Link with backtrack::mpi.

#include <memory>
#include <utility>

#include "backtrack/mpi/detail/network.hpp"
#include "backtrack/search.hpp"

namespace backtrack::mpi {

/// The processes that `mpirun` started, for `Search::cluster`. Each makes one, and then the same searches in the same
/// order, and each gets the same outcomes. Rank 0 hands out the work and does its share; only its limits, checkpoint
/// and progress have effect. A program may make several, at once or one after another.
///
/// The first initialises MPI, which is then finalised at exit, unless the program has initialised it, with at least
/// MPI_THREAD_SERIALIZED. The program may call MPI_Finalize while one lives; a search on it then throws
/// std::logic_error.
class Cluster {
public:
    Cluster() : Cluster(std::unique_ptr<detail::Network>(backtrack_mpi_network())) {}

    int rank() const { return rank_; }
    int size() const { return size_; }

private:
    template <Problem, class...>
    friend class backtrack::Search;

    explicit Cluster(std::unique_ptr<detail::Network> network)
        : rank_(network->rank()), size_(network->size()), hook_(detail::link_over(std::move(network))) {}

    int rank_;
    int size_;
    std::shared_ptr<detail::RunHook> hook_;
};

}  // namespace backtrack::mpi
