// Counts a division's boards on the processor: it lists the keys of both halves, and joins the lists.

#include <array>
#include <variant>

#include "disjoint_pairs.hpp"
#include "division.hpp"
#include "half_boards.hpp"
#include "plan.hpp"

namespace backtrack::queens::detail {

namespace {

/// One half of a plan, as if it were the top one.
HalfBoard half_of(const Plan& plan, int side) {
    HalfBoard half{plan.n, plan.columns[side], plan.free_rows[side], plan.key_bits};
    for (int bit = 0; bit < plan.key_bits; ++bit) {
        const auto [way, sum] = plan.key_diagonals[bit];
        (way == side ? half.rising[bit / 8][sum] : half.falling[bit / 8][2 * plan.n - 2 - sum]) =
            static_cast<std::uint8_t>(1U << bit % 8);
    }
    if (plan.ranks) {
        half.ranks = {plan.ranks->left_in_band[side], plan.ranks->lesser, plan.ranks->greater};
    }
    return half;
}

/// The lists of a division's halves. They last until the thread lists others.
struct Lists {
    explicit Lists(const Plan& plan) : bits(plan.key_bits) {
        thread_local std::array<KeyStore, 2> stores;
        tops = list_half_boards(half_of(plan, 0), stores[0]);
        if (tops.below_greater().size + tops.at_greater.size != 0) {
            bottoms = list_half_boards(half_of(plan, 1), stores[1]);
        }
    }

    std::uint64_t join_copies(const Keys& some, const Keys& others) const {
        thread_local std::array<KeyStore, 2> copies;
        return some.size == 0 || others.size == 0
                   ? 0
                   : count_disjoint_pairs(copies[0].copy_of(some, bits), copies[1].copy_of(others, bits), bits);
    }

    /// It overwrites the lists.
    std::uint64_t join_below_greater() const {
        return count_disjoint_pairs(tops.below_greater(), bottoms.below_greater(), bits);
    }

    int bits;
    HalfBoards tops, bottoms;
};

std::uint64_t count_ranked(const Plan& plan) {
    const Lists lists(plan);
    const bool are_ranks_equal = plan.ranks->lesser == plan.ranks->greater;
    // The halves at the greater limit count twice with those below the lesser. Where those are most of their list, it
    // is quicker to take them into the main join, and to subtract their pairs with the others.
    const std::array<const HalfBoards*, 2> sides{&lists.tops, &lists.bottoms};
    std::array<Keys, 2> joined{};
    std::uint64_t boards = 0;
    std::uint64_t taken_in = 0;
    for (std::size_t own = 0; own < 2; ++own) {
        const HalfBoards& one = *sides[own];
        const HalfBoards& other = *sides[1 - own];
        const std::uint64_t ties = lists.join_copies(one.at_greater, other.at_lesser);
        joined[own] = one.below_greater();
        if (other.between.size + other.below_greater().size / 8 < other.below_lesser.size) {
            joined[own].size += one.at_greater.size;
            boards -= 2 * lists.join_copies(one.at_greater, other.between) + ties;
            ++taken_in;
        } else {
            boards += 2 * lists.join_copies(one.at_greater, other.below_lesser) + ties;
        }
    }
    if (are_ranks_equal || taken_in == 2) {
        const std::uint64_t both = lists.join_copies(lists.tops.at_greater, lists.bottoms.at_greater);
        boards += (are_ranks_equal ? both : 0) - (taken_in == 2 ? 2 * both : 0);
    }
    return boards + 2 * count_disjoint_pairs(joined[0], joined[1], lists.bits);
}

}  // namespace

std::uint64_t count_boards(const Division& division) {
    const std::variant<Plan, std::uint64_t> planned = plan_of(division);
    const Plan* const plan = std::get_if<Plan>(&planned);
    return plan == nullptr ? std::get<std::uint64_t>(planned)
                           : division.weight * (plan->ranks ? count_ranked(*plan) : Lists(*plan).join_below_greater());
}

}  // namespace backtrack::queens::detail
