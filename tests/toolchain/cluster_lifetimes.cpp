// Under mpirun: clusters that outlive MPI, or that come one after another or one inside another.

#include <mpi.h>

#include <optional>
#include <ranges>
#include <string_view>

#include "backtrack/mpi/cluster.hpp"

namespace {

using backtrack::mpi::Cluster;

struct BitStrings {
    static int root() { return 18; }
    static bool is_solution(int left) { return left == 0; }
    static auto moves(int left) { return std::views::iota(0, left > 0 ? 2 : 0); }
    static int child(int left, int /*bit*/) { return left - 1; }
};

bool counts(const Cluster& cluster) {
    return cluster.size() == 2 && backtrack::search(BitStrings{}).cluster(cluster).count().value() == 1 << 18;
}

bool outlives_mpi() {
    int support = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &support);
    const Cluster cluster;
    const bool right = counts(cluster);
    MPI_Finalize();
    try {
        counts(cluster);
        return false;
    } catch (const std::logic_error&) {
        return right;
    }
}

bool overlap() {
    std::optional<Cluster> first(std::in_place);
    const Cluster second;
    const bool right = counts(*first) && counts(second);
    first.reset();
    return right && counts(second);
}

}  // namespace

int main(int /*argc*/, char** argv) {
    const std::string_view which = argv[1];
    if (which == "successive") {
        const bool first = counts(Cluster());
        return first && counts(Cluster()) ? 0 : 1;
    }
    return (which == "finalize" ? outlives_mpi() : overlap()) ? 0 : 1;
}
