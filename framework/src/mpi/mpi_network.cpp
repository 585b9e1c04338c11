// The only file that calls MPI.

#include <mpi.h>

#include <climits>
#include <list>
#include <stdexcept>
#include <utility>

#include "backtrack/mpi/detail/network.hpp"

namespace backtrack::detail {
namespace {

// MPI's default handler ends the job on any error, so no result is checked.
class MpiNetwork final : public Network {
public:
    MpiNetwork() {
        int initialized = 0;
        int support = 0;
        MPI_Initialized(&initialized);
        finalizes_ = initialized == 0;
        if (finalizes_) {
            MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &support);
        } else {
            MPI_Query_thread(&support);
        }
        if (support < MPI_THREAD_SERIALIZED) {
            throw std::runtime_error("MPI must be initialised with at least MPI_THREAD_SERIALIZED");
        }
        MPI_Comm_dup(MPI_COMM_WORLD, &world_);
        MPI_Comm_rank(world_, &rank_);
        MPI_Comm_size(world_, &size_);
    }
    MpiNetwork(const MpiNetwork&) = delete;
    MpiNetwork& operator=(const MpiNetwork&) = delete;

    ~MpiNetwork() override {
        for (Parcel& parcel : on_their_way_) {
            MPI_Wait(&parcel.request, MPI_STATUS_IGNORE);  // NOLINT(clang-analyzer-optin.mpi.MPI-Checker)
        }
        MPI_Comm_free(&world_);
        if (finalizes_) {
            MPI_Finalize();
        }
    }

    int rank() const override { return rank_; }
    int size() const override { return size_; }

    // NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): the request is waited for later
    void send(int receiver, std::string bytes) override {
        if (bytes.size() > INT_MAX) {
            throw std::length_error("a message is too long for MPI");
        }
        Parcel& parcel = on_their_way_.emplace_back(Parcel{std::move(bytes)});
        MPI_Isend(parcel.bytes.data(), static_cast<int>(parcel.bytes.size()), MPI_BYTE, receiver, 0, world_,
                  &parcel.request);
    }
    // NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

    std::optional<Letter> receive() override {
        for (int delivered = 1; delivered != 0 && !on_their_way_.empty();) {
            MPI_Test(&on_their_way_.front().request, &delivered, MPI_STATUS_IGNORE);
            if (delivered != 0) {
                on_their_way_.pop_front();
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
        Letter letter{status.MPI_SOURCE, std::string(static_cast<std::size_t>(length), '\0')};
        MPI_Recv(letter.bytes.data(), length, MPI_BYTE, letter.sender, 0, world_, MPI_STATUS_IGNORE);
        return letter;
    }

private:
    struct Parcel {
        std::string bytes;
        MPI_Request request = MPI_REQUEST_NULL;
    };

    MPI_Comm world_ = MPI_COMM_NULL;
    int rank_ = 0;
    int size_ = 1;
    bool finalizes_ = false;
    std::list<Parcel> on_their_way_;
};

}  // namespace
}  // namespace backtrack::detail

backtrack::detail::Network* backtrack_mpi_network() { return new backtrack::detail::MpiNetwork; }
