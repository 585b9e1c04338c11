// A count that reports its progress, survives being killed, and spreads over the ranks of mpirun.

#include <backtrack/checkpoint/checkpoint.hpp>
#include <backtrack/mpi/cluster.hpp>
#include <backtrack/problems/queens/bitboard.hpp>
#include <iostream>
#include <string>

int main(int argc, char** argv) try {
    if (argc != 3) {
        throw std::invalid_argument("usage: long_run N FILE");
    }
    const int n = std::stoi(argv[1]);

    const backtrack::mpi::Cluster cluster;
    const backtrack::Checkpoint file(argv[2], {.identity = {{"n", std::to_string(n)}}});
    const auto count = backtrack::search(backtrack::queens::Bitboard(n))
                           .on_progress([](const backtrack::Progress& now) {
                               std::cerr << now.seconds_left.value_or(0) << " s left\n";
                           })
                           .checkpoint(file)
                           .cluster(cluster)
                           .count();
    if (cluster.rank() == 0) {
        std::cout << count << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
