#include "states_by_hand.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <vector>

#include "examples/dominoes.hpp"
#include "examples/peg_solitaire.hpp"

namespace backtrack::bench::hand_written {

namespace {

/// Linear probing on huge pages. An entry whose key is 0 is empty.
template <class Entry>
class FixedTable {
public:
    explicit FixedTable(int bits) : bits_(bits) {
        void* const memory = mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED) {
            throw std::bad_alloc();
        }
        madvise(memory, bytes(), MADV_HUGEPAGE);
        entries_ = static_cast<Entry*>(memory);
    }
    FixedTable(const FixedTable&) = delete;
    FixedTable& operator=(const FixedTable&) = delete;
    ~FixedTable() { munmap(entries_, bytes()); }

    void prefetch(std::uint64_t key) const { __builtin_prefetch(&entries_[home(key)]); }

    /// The key's entry, or the empty one where it belongs.
    Entry& operator[](std::uint64_t key) {
        std::size_t slot = home(key);
        while (entries_[slot].key != key && entries_[slot].key != 0) {
            slot = (slot + 1) & ((std::size_t{1} << bits_) - 1);
        }
        return entries_[slot];
    }

private:
    std::size_t bytes() const { return sizeof(Entry) << bits_; }
    std::size_t home(std::uint64_t key) const { return (key ^ key >> 29) * 0x9e3779b97f4a7c15 >> (64 - bits_); }

    int bits_;
    Entry* entries_;
};

struct [[gnu::packed]] WideCount {
    std::uint64_t key;
    __uint128_t count;
};

// NOLINTNEXTLINE(misc-no-recursion)
__uint128_t count_tilings(const Dominoes& board, const Dominoes::State& s, FixedTable<WideCount>& table) {
    if (board.is_solution(s)) {
        return 1;
    }
    const std::uint32_t partners = board.partners[s.cell] & ~s.covered;
    if (partners == 0) {
        return 0;
    }
    const std::uint64_t key = std::uint64_t{s.cell + 1} << 32 | s.covered;
    WideCount& entry = table[key];
    if (entry.key == 0) {
        entry.key = key;
        __uint128_t count = 0;
        for (const std::uint32_t partner : set_bits(partners)) {
            count += count_tilings(board, board.child(s, partner), table);
        }
        entry.count = count;
    }
    return entry.count;
}

struct NarrowCount {
    std::uint64_t key;
    std::uint64_t count;
};

/// The children's entries are fetched together, before the first is needed.
// NOLINTNEXTLINE(misc-no-recursion)
std::uint64_t count_games(std::uint64_t pegs, FixedTable<NarrowCount>& table) {
    std::array<std::uint64_t, 40> children;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::size_t size = 0;
    PegSolitaire{}.for_each_move(
        pegs, [&](std::uint64_t jump) { table.prefetch(children[size++] = PegSolitaire::least_image(pegs ^ jump)); });
    std::uint64_t count = pegs == PegSolitaire::centre ? 1 : 0;
    for (std::size_t child = 0; child < size; ++child) {
        NarrowCount& entry = table[children[child]];
        if (entry.key == 0) {
            entry.key = children[child];
            entry.count = count_games(children[child], table);
        }
        count += entry.count;
    }
    return count;
}

// NOLINTNEXTLINE(misc-no-recursion)
bool extend_chain(std::array<int, 32>& chain, int last, int left, int target) {
    if (chain[last] == target || left == 0) {
        return chain[last] == target;
    }
    const int least = std::max(chain[last] + 1, ((target - 1) >> (left - 1)) + 1);
    for (int one = last; one >= 0 && 2 * chain[one] >= least; --one) {
        for (int other = one; other >= 0 && chain[one] + chain[other] >= least; --other) {
            chain[last + 1] = chain[one] + chain[other];
            if (chain[last + 1] <= target && extend_chain(chain, last + 1, left - 1, target)) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

std::uint64_t dominoes(int side) {
    const Dominoes board(side);
    FixedTable<WideCount> table(side + 6);
    return static_cast<std::uint64_t>(count_tilings(board, board.root(), table) % UINT64_MAX);
}

std::uint64_t dominoes_by_transfer(int side) {
    // By the columns whose next cell is covered.
    std::vector<__uint128_t> ways(std::size_t{1} << side);
    ways[0] = 1;
    for (int cell = 0; cell < side * side; ++cell) {
        const std::size_t bit = std::size_t{1} << cell % side;
        for (std::size_t covered = 0; covered < ways.size(); covered = ((covered | bit) + 1) & ~bit) {
            std::swap(ways[covered], ways[covered | bit]);
        }
        const std::size_t both = bit | bit >> 1;
        for (std::size_t covered = 0; bit != 1 && covered < ways.size(); covered = ((covered | both) + 1) & ~both) {
            ways[covered] += ways[covered | both];
        }
    }
    return static_cast<std::uint64_t>(ways[0] % UINT64_MAX);
}

std::uint64_t peg_solitaire() {
    FixedTable<NarrowCount> table(25);
    return count_games(PegSolitaire{}.root(), table);
}

std::uint64_t eight_puzzle_states() {
    // Four bits for each cell's tile, and then for the blank's cell. Like the framework, it keeps what gives the path.
    struct Seen {
        std::uint64_t key;
    };
    struct Open {
        std::uint64_t board;
        std::size_t parent;
    };
    FixedTable<Seen> seen(19);
    std::vector<Open> queue{{0x876543210, 0}};
    queue.reserve(181'440);
    seen[queue.front().board].key = queue.front().board;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::uint64_t board = queue[next].board;
        const int blank = static_cast<int>(board >> 36);
        constexpr std::array<std::uint32_t, 9> neighbours{0012, 0025, 0042, 0121, 0252, 0424, 0210, 0520, 0240};
        for (const int cell : bit_indices(neighbours[blank])) {
            const std::uint64_t tile = board >> 4 * cell & 15;
            const std::uint64_t child =
                board ^ tile << 4 * cell ^ tile << 4 * blank ^ std::uint64_t(blank ^ cell) << 36;
            if (Seen& entry = seen[child]; entry.key == 0) {
                entry.key = child;
                queue.push_back({child, next});
            }
        }
    }
    return queue.size();
}

std::uint64_t addition_chain(int target) {
    std::array<int, 32> chain{1};
    int length = 0;
    while (!extend_chain(chain, 0, length, target)) {
        ++length;
    }
    return length;
}

}  // namespace backtrack::bench::hand_written
