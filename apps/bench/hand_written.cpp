#include "hand_written.hpp"

#include <array>
#include <bit>

namespace backtrack::bench::hand_written {

namespace {

std::uint64_t place_queens(std::uint32_t free, std::uint32_t left, std::uint32_t right) {
    if (free == 0) {
        return 1;
    }
    std::uint64_t count = 0;
    for (std::uint32_t open = free & ~(left | right); open != 0; open &= open - 1) {
        const std::uint32_t queen = open & -open;
        count += place_queens(free ^ queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return count;
}

std::uint64_t place_pairs(std::uint32_t free, int pair) {
    if (pair == 0) {
        return 1;
    }
    std::uint64_t count = 0;
    for (std::uint32_t open = free & free >> (pair + 1); open != 0; open &= open - 1) {
        const std::uint32_t place = open & -open;
        count += place_pairs(free ^ place ^ place << (pair + 1), pair - 1);
    }
    return count;
}

struct CostasArrays {
    std::array<int, 32> values{};
    std::array<std::array<std::uint64_t, 33>, 33> differences{};

    std::uint64_t count(int size, std::uint32_t unused, std::uint32_t open) {
        if (unused == 0) {
            return 1;
        }
        std::uint64_t found = 0;
        for (; open != 0; open &= open - 1) {
            const int value = values[size] = std::countr_zero(open);
            std::uint64_t repeats = 0;
            for (int gap = 1, nearer = value; gap <= size; ++gap) {
                const int other = values[size - gap];
                const std::uint64_t seen = differences[size][gap] | std::uint64_t{1} << (31 + value - other);
                differences[size + 1][gap] = seen;
                repeats |= seen >> (31 - nearer);
                nearer = other;
            }
            const std::uint32_t left = unused ^ 1U << value;
            found += count(size + 1, left, left & ~static_cast<std::uint32_t>(repeats));
        }
        return found;
    }
};

struct Lattice {
    int n;
    int width;
    int* visited;
    std::uint64_t* tally;

    void extend(int at, int length) const {
        ++tally[length];
        if (length == n) {
            return;
        }
        visited[at] = 1;
        for (const int next : {at + 1, at - 1, at + width, at - width}) {
            if (visited[next] == 0) {
                extend(next, length + 1);
            }
        }
        visited[at] = 0;
    }
};

}  // namespace

std::uint64_t queens(int n) { return place_queens((1U << n) - 1, 0, 0); }

std::uint64_t langford(int n) { return place_pairs((1U << 2 * n) - 1, n); }

std::uint64_t costas(int n) { return CostasArrays().count(0, (1U << n) - 1, (1U << n) - 1); }

std::vector<std::uint64_t> walks(int n) {
    const int width = 2 * n + 1;
    std::vector<int> visited(static_cast<std::size_t>(width) * width);
    std::vector<std::uint64_t> tally(n + 1);
    Lattice{n, width, visited.data(), tally.data()}.extend(n * width + n, 0);
    return tally;
}

}  // namespace backtrack::bench::hand_written
