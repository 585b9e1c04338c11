// What the driver needs of a cluster beyond its public interface. The sources in mpi/ implement it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "backtrack/mpi/detail/network.hpp"

namespace backtrack::detail {

/// One process's end of a cluster. It shares each round between the processes; rank 0 leads, and the others follow.
class ClusterHook : public RunHook {
public:
    virtual int rank() const = 0;
    virtual int size() const = 0;
    bool leads() const { return rank() == 0; }

    /// Every rank calls it. The leader gets each rank's texts, by rank, and the followers get nothing.
    virtual std::vector<std::vector<std::string>> gather(std::vector<std::string> texts) = 0;

    /// The leader's texts, on every rank. Nothing if the leader ended without them.
    virtual std::optional<std::vector<std::string>> share(std::vector<std::string> texts) = 0;
};

std::shared_ptr<ClusterHook> make_cluster_hook(std::unique_ptr<Network> network);

}  // namespace backtrack::detail
