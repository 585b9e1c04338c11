// The only file that calls MPI.

#include <mpi.h>

#include <climits>
#include <cstdlib>
#include <list>
#include <stdexcept>
#include <utility>

#include "backtrack/mpi/detail/network.hpp"

namespace backtrack::detail {
namespace {

/// Networks that have not been shut down. MPI's own state is global, so this is too.
int open_networks = 0;

bool is_finalized() {
    int finalized = 0;
    MPI_Finalized(&finalized);
    return finalized != 0;
}

// MPI cannot be started a second time, so it stays until the process ends. One that exits in the middle of a search
// does not finalise, so that the launcher ends the other ranks.
void finalize_at_exit() {
    if (open_networks == 0 && !is_finalized()) {
        MPI_Finalize();
    }
}

void start_mpi() {
    if (is_finalized()) {
        throw std::logic_error("a cluster cannot be made after MPI_Finalize");
    }
    int initialized = 0;
    int support = 0;
    MPI_Initialized(&initialized);
    if (initialized == 0) {
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &support);
        std::atexit(finalize_at_exit);
    } else {
        MPI_Query_thread(&support);
    }
    if (support < MPI_THREAD_SERIALIZED) {
        throw std::runtime_error("MPI must be initialised with at least MPI_THREAD_SERIALIZED");
    }
}

// MPI's default handler ends the job on any error, so no result is checked.
class MpiNetwork final : public Network {
public:
    MpiNetwork() {
        start_mpi();
        MPI_Comm_dup(MPI_COMM_WORLD, &world_);
        MPI_Comm_rank(world_, &rank_);
        MPI_Comm_size(world_, &size_);
        // MPI_Finalize first deletes the attributes of MPI_COMM_SELF, and all of MPI still works in their callbacks.
        const auto on_delete = [](MPI_Comm, int, void* network, void*) {
            static_cast<MpiNetwork*>(network)->shut_down();
            return MPI_SUCCESS;
        };
        MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_delete, &attribute_, nullptr);
        MPI_Comm_set_attr(MPI_COMM_SELF, attribute_, this);
        ++open_networks;
    }
    MpiNetwork(const MpiNetwork&) = delete;
    MpiNetwork& operator=(const MpiNetwork&) = delete;

    ~MpiNetwork() override {
        if (world_ != MPI_COMM_NULL) {
            MPI_Comm_delete_attr(MPI_COMM_SELF, attribute_);
            MPI_Comm_free_keyval(&attribute_);
        }
    }

    int rank() const override { return rank_; }
    int size() const override { return size_; }

    // NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): the request is waited for later
    void send(int receiver, std::shared_ptr<const std::string> bytes) override {
        if (bytes->size() > INT_MAX) {
            throw std::length_error("a message is too long for MPI");
        }
        PendingSend& pending = pending_.emplace_back(PendingSend{std::move(bytes)});
        MPI_Isend(pending.bytes->data(), static_cast<int>(pending.bytes->size()), MPI_BYTE, receiver, 0, world_,
                  &pending.request);
    }
    // NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

    std::optional<Packet> receive() override {
        for (int delivered = 1; delivered != 0 && !pending_.empty();) {
            MPI_Test(&pending_.front().request, &delivered, MPI_STATUS_IGNORE);
            if (delivered != 0) {
                pending_.pop_front();
            }
        }
        int waiting = 0;
        MPI_Status status;
        // The first probe may only make MPI notice what has come.
        for (int probe = 0; probe < 2 && waiting == 0; ++probe) {
            MPI_Iprobe(MPI_ANY_SOURCE, 0, world_, &waiting, &status);
        }
        if (waiting == 0) {
            return std::nullopt;
        }
        int length = 0;
        MPI_Get_count(&status, MPI_BYTE, &length);
        Packet packet{status.MPI_SOURCE, std::string(static_cast<std::size_t>(length), '\0')};
        MPI_Recv(packet.bytes.data(), length, MPI_BYTE, packet.sender, 0, world_, MPI_STATUS_IGNORE);
        return packet;
    }

private:
    struct PendingSend {
        std::shared_ptr<const std::string> bytes;
        MPI_Request request = MPI_REQUEST_NULL;
    };

    void shut_down() {
        if (before_shutdown) {
            before_shutdown();
        }
        for (PendingSend& pending : pending_) {
            MPI_Wait(&pending.request, MPI_STATUS_IGNORE);  // NOLINT(clang-analyzer-optin.mpi.MPI-Checker)
        }
        MPI_Comm_free(&world_);
        --open_networks;
    }

    MPI_Comm world_ = MPI_COMM_NULL;
    int rank_ = 0;
    int size_ = 1;
    int attribute_ = MPI_KEYVAL_INVALID;
    std::list<PendingSend> pending_;
};

}  // namespace
}  // namespace backtrack::detail

backtrack::detail::Network* backtrack_mpi_network() { return new backtrack::detail::MpiNetwork; }
