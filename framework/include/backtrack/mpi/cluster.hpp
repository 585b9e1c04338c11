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
class Cluster : public detail::ClusterHolder {
public:
    Cluster() : Cluster(std::unique_ptr<detail::Network>(backtrack_mpi_network())) {}

    int rank() const { return rank_; }
    int size() const { return size_; }

private:
    explicit Cluster(std::unique_ptr<detail::Network> network) : Cluster(network->rank(), network->size(), network) {}

    Cluster(int rank, int size, std::unique_ptr<detail::Network>& network)
        : HookHolder(detail::link_over(std::move(network))), rank_(rank), size_(size) {}

    int rank_;
    int size_;
};

}  // namespace backtrack::mpi
