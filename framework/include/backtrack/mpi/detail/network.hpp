#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "backtrack/detail/hooks/run_hook.hpp"

namespace backtrack::detail {

/// Processes that send each other bytes. Packets between two of them keep their order. No member blocks, and only one
/// thread at a time calls any.
class Network {
public:
    struct Packet {
        int sender;
        std::string bytes;
    };

    virtual ~Network() = default;

    virtual int rank() const = 0;
    virtual int size() const = 0;

    /// The bytes are shared, so that a large packet to many is in memory once.
    virtual void send(int receiver, std::shared_ptr<const std::string> bytes) = 0;
    virtual std::optional<Packet> receive() = 0;

    /// Called, while packets still travel, if the program shuts the network down before this object is destroyed.
    std::function<void()> before_shutdown;
};

/// The hook that shares each round between the processes.
std::shared_ptr<RunHook> link_over(std::unique_ptr<Network> network);

}  // namespace backtrack::detail

/// All of MPI_COMM_WORLD; the caller owns it. It has a C name so that a program can load it only when it is needed.
extern "C" backtrack::detail::Network* backtrack_mpi_network();
